from dataclasses import replace

import pytest

from scoring.rules import PRESETS, Rules, preset_name
from scoring.ways import WAYS, played, way_of


def test_the_ways_to_play_standard():
    at_once = Rules(turns="together", keys="automatic")
    assert {way: played(way, PRESETS["standard"]) for way in WAYS} == {
        "board": Rules(),
        "quick": replace(at_once, scoring="fewest", pairs=1, clock=300),
        "daily": at_once,
    }


@pytest.mark.parametrize("way", WAYS)
def test_a_way_goes_with_every_preset_and_both_are_recognised(way):
    for name, game in PRESETS.items():
        for rules in (played(way, game), replace(played(way, game), escape=True)):
            assert (way_of(rules), preset_name(rules)) == (way, name)


@pytest.mark.parametrize("change", [{"keys": "by_hand"}, {"clock": 60}])
def test_other_rules_for_playing_at_once_are_no_way(change):
    assert way_of(played("daily", Rules()).amended(change)) is None
