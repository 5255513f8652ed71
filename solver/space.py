"""All the codes of a game, and their keys in bulk.

A row is one integer, four bits a hole; the empty hole is the symbol after the last colour. A
code's *mix* is how often it holds each symbol. Black plus white depends on the mix alone, so most
codes are ruled out a mix at a time, without ever being built.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.keys import Keys
from scoring.pegs import Pegs
from scoring.rules import Rules

Packed = NDArray[np.uint32]
Array = NDArray[Any]
Clue = tuple[Pegs, Keys]
Clues = tuple[Clue, ...]

CHUNK = 1 << 16  # elements at a time: small enough to stay in the processor's cache


class Space:
    def __init__(self, pegs: int, colours: int, max_same: int, blanks: bool) -> None:
        self.pegs, self.colours, self.max_same, self.blanks = pegs, colours, max_same, blanks
        self.symbols = colours + blanks
        self.shifts = np.arange(pegs - 1, -1, -1, dtype=np.uint32) * 4
        self.answers = (pegs + 1) ** 2
        self.limits = [max_same] * colours + [pegs - 1 if blanks else 0]
        sorted_rows = np.array(list(combinations_with_replacement(range(self.symbols), pegs)))
        mixes = self.mixes_of(self.join(sorted_rows))
        self.mixes = mixes[(mixes <= self.limits).all(axis=1)]
        # Mixes of one shape, such as a pair and three singles, are arranged in the same ways.
        self._order = np.argsort(-self.mixes.astype(int), axis=1, kind="stable").astype(np.uint32)
        shapes = defaultdict(list)
        for mix, counts in enumerate(np.sort(self.mixes)[:, ::-1].tolist()):
            shapes[tuple(filter(None, counts))].append(mix)
        self._shapes = {shape: np.array(found, np.uint16) for shape, found in shapes.items()}
        self.size = self.count(np.ones(len(self.mixes), bool))

    def pack(self, pegs: Pegs) -> Packed:
        """One row, as an array of one."""
        packed = 0
        for peg in pegs:
            packed = packed << 4 | (self.colours if peg is None else peg)
        return np.array([packed], np.uint32)

    def unpack(self, row: int) -> Pegs:
        symbols = self.split(np.array([row], np.uint32))[0].tolist()
        return tuple(None if symbol == self.colours else symbol for symbol in symbols)

    def join(self, symbols: Array) -> Packed:
        packed: Packed = (symbols.astype(np.uint32) << self.shifts).sum(axis=1, dtype=np.uint32)
        return packed

    def split(self, rows: Packed) -> Array:
        return ((rows[:, None] >> self.shifts) & 15).astype(np.uint8)

    def mixes_of(self, rows: Packed) -> Array:
        width = self.colours + 1
        cells = self.split(rows) + width * np.arange(len(rows))[:, None]
        counts = np.bincount(cells.ravel(), minlength=width * len(rows))
        return counts.reshape(-1, width).astype(np.uint8)

    def count(self, wanted: Array) -> int:
        """How many codes have one of the wanted mixes."""
        return sum(
            int(wanted[mixes].sum()) * _arrangements(shape).shape[1]
            for shape, mixes in self._shapes.items()
        )

    def build(self, wanted: Array) -> Iterator[tuple[Packed, Array]]:
        """The codes of the wanted mixes, a chunk at a time, each with the number of its mix."""
        for shape, all_mixes in self._shapes.items():
            weights, mixes = _arrangements(shape), all_mixes[wanted[all_mixes]]
            step = CHUNK // weights.shape[1]
            for start in range(0, len(mixes), step):
                some = mixes[start : start + step]
                codes = np.zeros((len(some), weights.shape[1]), np.uint32)
                for rank, weight in enumerate(weights):
                    codes += self._order[some, rank, None] * weight
                yield codes.ravel(), np.repeat(some, weights.shape[1])

    def fitting_mixes(self, clue: Clue) -> Array:
        pegs, (black, white) = clue
        mix = np.array([*map(pegs.count, range(self.colours)), pegs.count(None)], np.uint8)
        shared = np.minimum(self.mixes, mix).sum(axis=1)
        fits: Array = shared == black + white
        return fits

    def blacks(self, guesses: Packed, codes: Packed) -> Array:
        differing = guesses ^ codes
        differing |= differing >> 2
        differing |= differing >> 1
        differing &= 0x11111111
        blacks: Array = self.pegs - np.bitwise_count(differing)
        return blacks

    def answer(self, keys: Keys) -> int:
        """Keys as one small number."""
        return keys.black * (self.pegs + 1) + keys.black + keys.white

    def keys(self, answer: int) -> Keys:
        black, shared = divmod(answer, self.pegs + 1)
        return Keys(black, shared - black)

    def answers_to(self, guesses: Packed, codes: Packed) -> Array:
        """The `answer` of every code (columns) to every guess (rows)."""
        table = np.empty((len(guesses), len(codes)), np.uint8)
        guess_tallies, code_tallies = self._tallies(guesses), self._tallies(codes)
        step = max(1, CHUNK // len(codes))
        for start in range(0, len(guesses), step):
            some = slice(start, start + step)
            table[some] = self.blacks(guesses[some, None], codes) * (self.pegs + 1)
            for guessed, hidden in zip(guess_tallies, code_tallies, strict=True):
                table[some] += np.bitwise_count(guessed[some, None] & hidden)
        return table

    def _tallies(self, rows: Packed) -> list[Packed]:
        """Mixes in tally marks, a bit a peg, so that AND leaves the pegs that two rows share."""
        words: list[Packed] = []
        used = 32
        for counts, limit in zip(self.mixes_of(rows).T, self.limits, strict=True):
            if used + limit > 32:
                words.append(np.zeros(len(rows), np.uint32))
                used = 0
            marks = (np.uint32(1) << np.minimum(counts, limit).astype(np.uint32)) - 1
            words[-1] |= marks << used
            used += limit
        return words


@cache
def _arrangements(shape: tuple[int, ...]) -> Packed:
    """For each symbol of a shape and each way to arrange it, a 1 in every hole that it takes."""
    ranks = [rank for rank, count in enumerate(shape) for _ in range(count)]
    ways = np.array(sorted(set(permutations(ranks))))
    holes = 16 ** np.arange(len(ranks))
    return np.array([(ways == rank) @ holes for rank in range(len(shape))], np.uint32)


shaped = lru_cache(maxsize=16)(Space)


def space_of(rules: Rules) -> Space:
    return shaped(rules.pegs, rules.colours, rules.max_same, rules.blanks)
