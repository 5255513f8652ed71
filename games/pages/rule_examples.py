"""The examples on the pages around a match. Their keys and scores come from `scoring` itself."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.match import labels
from scoring import track
from scoring.keys import keys_for
from scoring.pegs import Pegs, check_code, check_guess
from scoring.rules import PALETTES, PRESETS, Rules

EXAMPLES: dict[str, tuple[str, Pegs, list[Pegs]]] = {
    "basic": ("standard", (2, 3, 5, 4, 1), [(2, 0, 3, 6, 7), (3, 2, 5, 4, 0), (2, 3, 5, 4, 1)]),
    "repeats": ("advanced", (2, 2, 3, 4, 5), [(2, 2, 2, 2, 2), (3, 3, 2, 0, 0)]),
    "blanks": ("advanced", (2, None, 2, None, 5), [(0, None, 1, 1, 1), (None, 2, 0, 0, 5)]),
    "partial": ("easy", (0, 1, 2, 5), [(0, None, 5, None)]),
}
PICTURE: tuple[Pegs, list[Pegs]] = (
    (5, 3, 2, 4, 0),
    [(2, 3, 4, 7, 1), (5, 3, 6, 0, 4), (5, 2, 7, 4, 0), (5, 3, 0, 4, 2)],
)
SAMPLES: dict[str, Pegs] = {
    "standard": (2, 3, 5, 4, 1),
    "advanced": (2, 2, None, 4, 2),
    "classic": (0, 1, 1, 2),
    "easy": (5, 1, 2, 0),
    "medium": (3, 2, 5, 4, 1),
    "hard": (4, 0, 0, 5, 8, 1),
    "extreme": (7, 9, 2, 2, 3, 2, 5),
}


def picture() -> dict[str, Any]:
    """The home page's round, one row from its end."""
    return _example(PRESETS["standard"], *PICTURE)


def sample(preset: str) -> list[tuple[str | None, int | None]]:
    """A code that shows what the game allows: each peg's colour and place in the palette."""
    check_code(PRESETS[preset], SAMPLES[preset])
    return list(_drawn(PRESETS[preset], SAMPLES[preset])["pegs"])


def examples() -> dict[str, dict[str, Any]]:
    return {name: _example(PRESETS[game], *rest) for name, (game, *rest) in EXAMPLES.items()}  # type: ignore[arg-type]


def _example(rules: Rules, code: Pegs, guesses: list[Pegs]) -> dict[str, Any]:
    check_code(rules, code)
    rows, played = [], []
    for number, guess in enumerate(guesses, 1):
        check_guess(rules, guess, number)
        black, white = keys_for(code, guess)
        keys = ["black"] * black + ["white"] * white + [""] * (rules.pegs - black - white)
        in_place = ngettext("%(n)s in place", "%(n)s in place", black) % {"n": black}
        misplaced = ngettext("%(n)s misplaced", "%(n)s misplaced", white) % {"n": white}
        answer = {"keys": keys, "black": black, "white": white, "said": f"{in_place}, {misplaced}"}
        rows.append(_drawn(rules, guess) | answer)
        played.append({"pegs": guess, "black": black, "white": white})
    board = {"rules": asdict(rules), "code": code, "rows": played}
    return {"holes": rules.pegs, "code": _drawn(rules, code), "rows": rows, "board": board}


def _drawn(rules: Rules, pegs: Pegs) -> dict[str, Any]:
    colours = [None if peg is None else PALETTES[rules.palette][peg] for peg in pegs]
    names = (str(labels.COLOURS[colour].name) if colour else _("empty") for colour in colours)
    return {"pegs": list(zip(colours, pegs, strict=True)), "names": ", ".join(names)}


def track_scores() -> list[tuple[str, int]]:
    """Each span of rows that earns the same, with its holes."""
    spans = groupby(range(1, track.MOST_ROWS + 1), track.holes)
    return [(f"{rows[0]}–{rows[-1]}", holes) for holes, span in spans if (rows := list(span))]
