"""The maker's answer to a guess."""

from typing import NamedTuple

from scoring.pegs import Pegs


class Keys(NamedTuple):
    black: int
    white: int


def keys_for(code: Pegs, guess: Pegs) -> Keys:
    """Black for a peg in place, white for one misplaced. An empty hole counts as a colour.

    >>> keys_for((0, 1, 2, 3), (0, 0, 0, 1))
    Keys(black=1, white=1)
    """
    black = sum(hidden == guessed for hidden, guessed in zip(code, guess, strict=True))
    shared = sum(min(code.count(peg), guess.count(peg)) for peg in set(guess))
    return Keys(black, shared - black)


def possible_keys(holes: int) -> list[Keys]:
    """All that a row can earn. If all pegs but one are in place, that one can't be misplaced."""
    keys = [Keys(black, white) for black in range(holes + 1) for white in range(holes + 1 - black)]
    return [each for each in keys if each != (holes - 1, 1)]
