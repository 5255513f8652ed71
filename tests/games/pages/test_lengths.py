import statistics

import pytest

from benchmarks.lengths import simulate
from games.pages.lengths import LENGTHS
from scoring.rules import PRESETS
from scoring.ways import WAYS


def test_every_preset_has_a_length_for_every_way():
    assert {preset: set(ways) for preset, ways in LENGTHS.items()} == {
        preset: set(WAYS) for preset in PRESETS
    }


@pytest.mark.parametrize("way", WAYS)
def test_standard_takes_as_long_as_the_page_says(way):
    mean = statistics.fmean(played.length for played in simulate("standard", way, 50))
    assert mean == pytest.approx(LENGTHS["standard"][way], rel=0.2)
