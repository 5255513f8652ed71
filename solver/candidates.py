"""The codes that some clues leave possible."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from solver.space import CHUNK, Array, Clue, Clues, Packed, Space


@dataclass(frozen=True)
class Candidates:
    space: Space
    codes: Packed
    mixes: Array

    def __len__(self) -> int:
        return len(self.codes)

    @classmethod
    def after(cls, space: Space, clues: Clues) -> "Candidates":
        wanted = np.ones(len(space.mixes), bool)
        for clue in clues:
            wanted &= space.fitting_mixes(clue)
        return _gathered(space, space.build(wanted), clues, space.count(wanted))

    def narrowed(self, clue: Clue) -> "Candidates":
        return _gathered(self.space, self._of_mixes(clue), (clue,), len(self))

    def _of_mixes(self, clue: Clue) -> Iterator[tuple[Packed, Array]]:
        wanted = self.space.fitting_mixes(clue)
        for start in range(0, len(self), CHUNK):
            mixes = self.mixes[start : start + CHUNK]
            kept = np.flatnonzero(wanted.take(mixes))
            yield self.codes[start : start + CHUNK].take(kept), mixes.take(kept)

    def copy(self) -> "Candidates":
        """The same codes, without the spare room that they were gathered in."""
        return Candidates(self.space, self.codes.copy(), self.mixes.copy())

    def sample(self, most: int, rng: np.random.Generator) -> Packed:
        if len(self) <= most:
            return self.codes
        return self.codes[rng.choice(len(self), most, replace=len(self) > 50 * most)]


def _gathered(
    space: Space, chunks: Iterable[tuple[Packed, Array]], clues: Clues, at_most: int
) -> Candidates:
    """Those codes that earn each clue's black keys. Unused array space takes no memory."""
    all_codes, all_mixes = np.empty(at_most, np.uint32), np.empty(at_most, np.uint16)
    tests = [(space.pack(pegs), keys.black) for pegs, keys in clues]
    found = 0
    for codes, mixes in chunks:
        for guess, black in tests:
            kept = np.flatnonzero(space.blacks(guess, codes) == black)
            codes, mixes = codes.take(kept), mixes.take(kept)
        all_codes[found : found + len(codes)] = codes
        all_mixes[found : found + len(codes)] = mixes
        found += len(codes)
    return Candidates(space, all_codes[:found], all_mixes[:found])
