from dataclasses import replace

import pytest

from games.storage import cache
from tests.factories import new_match

pytestmark = pytest.mark.usefixtures("own_runtime")


def learnt():
    cache.learn(state := new_match())
    return state


def crowd_out():
    for _ in range(cache.REMEMBERED):
        learnt()


def test_a_held_state_outlasts_the_others_until_it_is_released():
    held, other = learnt(), learnt()
    cache.hold(held.id)
    crowd_out()
    assert (cache.remembered(held.id), cache.remembered(other.id)) == (held, None)
    cache.release(held.id)
    assert cache.remembered(held.id) == held
    crowd_out()
    assert cache.remembered(held.id) is None


def test_a_state_that_was_overtaken_is_not_kept():
    state = learnt()
    for version in (3, 2):
        cache.learn(replace(state, version=version))
    assert cache.remembered(state.id).version == 3


def test_a_held_state_can_be_forgotten():
    state = learnt()
    cache.hold(state.id)
    cache.forget(state.id)
    assert cache.remembered(state.id) is None
