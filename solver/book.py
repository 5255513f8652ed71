"""Guesses worked out in advance by `python -m tools.book`.

They are stored in one plain form. Each game renames the colours and reorders the holes at random,
so the expert's play varies at no cost in strength.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from scoring.pegs import Pegs
from solver.space import Clues, Space
from solver.symmetry import Disguise, plainest

PATH = Path(__file__).with_name("book.json")


def chapter(space: Space) -> str:
    return f"{space.pegs} pegs, {space.colours} colours, {space.max_same} alike" + (
        ", blanks" if space.blanks else ""
    )


def spelled(pegs: Pegs) -> str:
    return "".join("-" if peg is None else str(peg) for peg in pegs)


def line(clues: Clues, disguise: Disguise) -> str:
    return " ".join(f"{spelled(disguise.plain(pegs))}:{b}{w}" for pegs, (b, w) in clues)


@cache
def _chapters() -> dict[str, tuple[dict[str, str], int]]:
    """Each game's lines, and the most rows in any of them."""
    return {
        name: (lines, max(text.count(":") for text in lines))
        for name, lines in json.loads(PATH.read_text()).items()
    }


def look_up(space: Space, clues: Clues, rng: np.random.Generator) -> Pegs | None:
    lines, depth = _chapters().get(chapter(space), ({}, -1))
    if len(clues) > depth:
        return None
    disguise = plainest(space, clues, rng)
    plain = lines.get(line(clues, disguise))
    if plain is None:
        return None
    return disguise.real(tuple(None if char == "-" else int(char) for char in plain))
