"""Renaming colours and reordering holes changes nothing, so one book line serves many games."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from scoring.pegs import Peg, Pegs
from solver.space import Clues, Space


@dataclass(frozen=True)
class Disguise:
    """Plain hole n is real hole `holes[n]`; plain colour n is real colour `colours[n]`."""

    holes: tuple[int, ...]
    colours: tuple[int, ...]

    def real(self, plain: Pegs) -> Pegs:
        pegs = [plain[self.holes.index(hole)] for hole in range(len(plain))]
        return tuple(None if peg is None else self.colours[peg] for peg in pegs)

    def plain(self, real: Pegs) -> Pegs:
        pegs = [real[hole] for hole in self.holes]
        return tuple(None if peg is None else self.colours.index(peg) for peg in pegs)


def plainest(space: Space, clues: Clues, rng: np.random.Generator) -> Disguise:
    """A disguise under which the rows read lowest, drawn at random from all that tie."""
    orders = list(permutations(range(space.pegs)))
    rng.shuffle(orders)
    holes = min(orders, key=lambda order: _renamed(_read(clues, order)))
    seen = dict.fromkeys(peg for peg in _read(clues, holes) if peg is not None)
    unseen = [colour for colour in rng.permutation(space.colours).tolist() if colour not in seen]
    return Disguise(holes, (*seen, *unseen))


def _read(clues: Clues, holes: tuple[int, ...]) -> list[Peg]:
    return [pegs[hole] for pegs, _ in clues for hole in holes]


def _renamed(pegs: list[Peg]) -> list[int]:
    """Colours numbered in the order of their first appearance."""
    names: dict[Peg, int] = {}
    return [99 if peg is None else names.setdefault(peg, len(names)) for peg in pegs]
