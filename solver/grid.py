"""Sets of codes at a bit each, for asking what many different choices of rows leave possible.

The grid has a line for each way to fill the front holes, and in it a bit for each way to fill the
back ones. Keys add up over the two halves, so a set is made without listing any of its codes.
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from scoring.pegs import Peg
from solver.space import Array, Clue, Packed, Space

Bits = NDArray[np.uint64]


class Grid:
    def __init__(self, space: Space) -> None:
        self.space, self.front_holes = space, (space.pegs + 1) // 2
        self.fronts, self.backs = (
            np.array(list(product(range(space.symbols), repeat=holes)), np.uint8)
            for holes in (self.front_holes, space.pegs // 2)
        )
        # A mix as a number with a digit for each symbol, so that the halves' mixes add up.
        digits = (space.pegs + 1) ** np.arange(space.colours + 1, dtype=np.int64)
        fronts, self._front_mix = np.unique(digits[self.fronts].sum(axis=1), return_inverse=True)
        backs, self._back_mix = np.unique(digits[self.backs].sum(axis=1), return_inverse=True)
        legal, whole = space.mixes @ digits, fronts[:, None] + backs
        order = np.argsort(legal)
        self._mix = order.take(np.searchsorted(legal[order], whole), mode="clip")
        self._legal = legal[self._mix] == whole

    def everything(self) -> Bits:
        return self._of_mixes(self._legal).ravel()

    def fitting(self, clue: Clue) -> Bits:
        """The codes that give a row its keys."""
        guess = self.space.split(self.space.pack(clue[0]))[0]
        in_front = (self.fronts == guess[: self.front_holes]).sum(axis=1)
        in_back = (self.backs == guess[self.front_holes :]).sum(axis=1)
        completing = _bits(np.arange(self.front_holes + 1)[:, None] + in_back == clue[1].black)
        codes = self._of_mixes(self.space.fitting_mixes(clue).take(self._mix) & self._legal)
        codes &= completing.take(in_front, axis=0)
        return codes.ravel()

    def holding(self, colour: Peg, hole: int | None) -> Bits:
        """The rows, legal or not, with a colour in a hole (from 1), or anywhere."""
        symbol = self.space.colours if colour is None else colour
        holes = np.arange(1, self.space.pegs + 1)
        asked = holes > 0 if hole is None else holes == hole
        front = (self.fronts[:, asked[: self.front_holes]] == symbol).any(axis=1)
        back = (self.backs[:, asked[self.front_holes :]] == symbol).any(axis=1)
        lines = _bits(np.array([back, np.ones_like(back)]))
        rows: Bits = lines.take(front.astype(np.intp), axis=0)
        return rows.ravel()

    def codes_at(self, words: Array, bits: Array) -> Packed:
        front, word = np.divmod(words, -(-len(self.backs) // 64))
        return self.space.join(np.hstack([self.fronts[front], self.backs[64 * word + bits]]))

    def sample(self, codes: Bits, most: int, rng: np.random.Generator) -> Packed:
        """So many of these codes, or all, in a random order."""
        ends = np.cumsum(np.bitwise_count(codes), dtype=np.int64)
        ranks = rng.choice(ends[-1], min(most, ends[-1]), replace=False)
        words = np.searchsorted(ends, ranks, side="right")
        bits = codes[words, None] >> np.arange(64, dtype=np.uint64) & 1
        from_the_top = np.cumsum(bits[:, ::-1], axis=1, dtype=np.int64)
        wanted = from_the_top == (ends[words] - ranks)[:, None]
        return self.codes_at(words, 63 - wanted.argmax(axis=1))

    def _of_mixes(self, wanted: Array) -> Bits:
        return _bits(wanted.take(self._back_mix, axis=1)).take(self._front_mix, axis=0)


def count(codes: Bits) -> int:
    return int(np.bitwise_count(codes).sum())


def _bits(flags: Array) -> Bits:
    """Each line of flags as whole words."""
    packed = np.zeros((len(flags), -(-flags.shape[1] // 64) * 8), np.uint8)
    packed[:, : -(-flags.shape[1] // 8)] = np.packbits(flags, axis=1, bitorder="little")
    return packed.view("<u8")


grid_of = lru_cache(maxsize=4)(Grid)
