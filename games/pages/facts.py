"""What the scripts need to know of the game, so that they repeat none of its figures."""

from msgspec import Struct

from games.match import labels
from games.match.user_text import LONGEST_MESSAGE
from games.pages import ways
from scoring import clock, rules, track
from scoring.handicap_steps import STEPS
from scoring.round import PATIENCE, PATIENCE_WHEN_AWAY
from scoring.ways import DUEL_SECONDS_PER_HOLE, SHORTEST_DUEL_CLOCK


class ColourWords(Struct):
    name: str
    letters: str


class Facts(Struct, rename="camel"):
    palettes: dict[str, tuple[str, ...]]
    colours: dict[str, ColourWords]
    presets: dict[str, rules.Rules]
    titles: dict[str, str]
    opponents: dict[str, str]
    pace: tuple[str, ...]
    ways: dict[str, ways.Way]
    duel_seconds_per_hole: int
    shortest_duel_clock: int
    holes_by_row: tuple[int, ...]
    track_length: int
    patience: int
    patience_when_away: int
    ranges: dict[str, tuple[int, int]]
    longest_message: int
    shortest_clock: int
    handicap_steps: dict[str, list[tuple[int, int, int]]]


def facts() -> Facts:
    """In the active language."""
    return Facts(
        palettes=dict(rules.PALETTES),
        colours={colour: ColourWords(*map(str, words)) for colour, words in labels.COLOURS.items()},
        presets=rules.PRESETS,
        titles={preset: str(title) for preset, title in labels.PRESETS.items()},
        opponents={computer: str(name) for computer, name in labels.OPPONENTS.items()},
        pace=rules.PACE,
        ways=ways.described(),
        duel_seconds_per_hole=DUEL_SECONDS_PER_HOLE,
        shortest_duel_clock=SHORTEST_DUEL_CLOCK,
        holes_by_row=track.HOLES_BY_ROW,
        track_length=track.LENGTH,
        patience=PATIENCE,
        patience_when_away=PATIENCE_WHEN_AWAY,
        ranges={name: (legal[0], legal[-1]) for name, legal in rules.RANGES.items()},
        longest_message=LONGEST_MESSAGE,
        shortest_clock=clock.SHORTEST,
        handicap_steps={scoring: list(steps) for scoring, steps in STEPS.items()},
    )
