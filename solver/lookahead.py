"""Playing the most promising guesses out to the end, to see which really is best."""

import numpy as np

from solver.judge import part_sizes, rows_after
from solver.space import Array, Packed, Space


class Lookahead:
    """A search that tries `width` of the `guesses` at each turn. Codes are column numbers here."""

    def __init__(self, space: Space, guesses: Packed, codes: Packed, width: int) -> None:
        self.space, self.width = space, width
        self.guesses = np.concatenate([codes, np.setdiff1d(guesses, codes)])  # code n is guess n
        self.answers = np.ascontiguousarray(space.answers_to(self.guesses, codes).T)
        self.everything = np.arange(len(codes))
        self._known: dict[bytes, tuple[int, int]] = {}

    def best(self, codes: Array) -> tuple[int, int]:
        """The fewest rows found that solve all these codes, summed, and the guess to start with."""
        if len(codes) <= 2:
            return 2 * len(codes) - 1, int(codes[0])
        key = codes.tobytes()
        if key not in self._known:
            self._known[key] = self.perfect(codes) or self._search(codes)
        return self._known[key]

    def parts(self, codes: Array, guess: int) -> dict[int, Array]:
        """The codes by their answer to a guess, but for the one that it solves."""
        answers = self.answers[codes, guess]
        unsolved = set(answers.tolist()) - {self.space.answers - 1}
        return {answer: codes[answers == answer] for answer in sorted(unsolved)}

    def perfect(self, codes: Array) -> tuple[int, int] | None:
        """Nothing beats a candidate that tells all the others apart."""
        if len(codes) > self.space.answers // 2:
            return None
        for guess, answers in zip(codes, self.answers[codes][:, codes].tolist(), strict=True):
            if len(set(answers)) == len(codes):
                return 2 * len(codes) - 1, int(guess)
        return None

    def _search(self, codes: Array) -> tuple[int, int]:
        sizes = part_sizes(self.space, np.ascontiguousarray(self.answers[codes].T))
        fewest, chosen = len(codes) ** 2, int(codes[0])
        for guess in self._promising(sizes, len(codes)):
            # Start from a bound, as if each part split perfectly, and firm it up part by part.
            unsolved = sizes[guess, :-1]
            total = len(codes) + int(2 * unsolved.sum() - np.count_nonzero(unsolved))
            if total >= fewest:
                continue
            for part in sorted(self.parts(codes, guess).values(), key=len, reverse=True):
                total += self.best(part)[0] - (2 * len(part) - 1)
                if total >= fewest:
                    break
            else:
                fewest, chosen = total, guess
        return fewest, chosen

    def _promising(self, sizes: Array, left: int) -> list[int]:
        """The best-rated guesses, with only one of any that split the codes into the same sizes."""
        unlike: dict[bytes, int] = {}
        for guess in np.argsort(rows_after(sizes), kind="stable")[: 60 * self.width]:
            if sizes[guess, :-1].max() < left:
                unlike.setdefault(sizes[guess].tobytes(), int(guess))
            if len(unlike) == self.width:
                break
        return list(unlike.values())
