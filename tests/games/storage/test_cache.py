from dataclasses import replace

import pytest

from games.match import commands
from games.storage import cache
from scoring.rules import Rules

pytestmark = pytest.mark.usefixtures("own_runtime")


def learnt():
    cache.learn(table := commands.new_table("Ada", "blue", Rules()))
    return table


def crowd_out():
    for _ in range(cache.REMEMBERED):
        learnt()


def test_a_held_table_outlasts_the_others_until_it_is_released():
    held, other = learnt(), learnt()
    cache.hold(held.id)
    crowd_out()
    assert (cache.remembered(held.id), cache.remembered(other.id)) == (held, None)
    cache.release(held.id)
    assert cache.remembered(held.id) == held
    crowd_out()
    assert cache.remembered(held.id) is None


def test_news_that_was_overtaken_is_not_kept():
    table = learnt()
    for version in (3, 2):
        cache.learn(replace(table, version=version))
    assert cache.remembered(table.id).version == 3


def test_a_held_table_can_be_forgotten():
    table = learnt()
    cache.hold(table.id)
    cache.forget(table.id)
    assert cache.remembered(table.id) is None
