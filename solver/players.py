"""The computer's three levels. As a breaker, each sees the rules and the keyed rows, no more.

The expert has three tools. It opens from a book. It rates a guess by the sizes of the parts into
which the keys split the candidates. With few candidates left, it plays the best guesses out.
"""

from collections.abc import Callable

import numpy as np

from scoring.pegs import Pegs
from scoring.rules import Rules
from solver import book
from solver.candidates import Candidates
from solver.lookahead import Lookahead
from solver.shortlist import shortlist
from solver.space import Clues, space_of

EFFORT = 30_000_000  # comparisons of a guess with a code, for one move
LOOK_AHEAD_UP_TO = 120  # candidates, at full effort
LOOK_AHEAD_GUESSES = 200
LOOK_AHEAD_WIDTH = 4

Player = Callable[[Rules, Clues, np.random.Generator], Pegs]


def casual(rules: Rules, clues: Clues, rng: np.random.Generator) -> Pegs:
    """Minds only the last rows, though a few more as the round goes on."""
    space = space_of(rules)
    remembered = clues[-(1 + len(clues) // 4) :]
    tried = {pegs for pegs, _ in clues}
    drawn = rng.permutation(Candidates.after(space, remembered).sample(200, rng))
    untried = (pegs for pegs in map(space.unpack, drawn) if pegs not in tried)
    return next(untried, None) or steady(rules, clues, rng)


def steady(rules: Rules, clues: Clues, rng: np.random.Generator) -> Pegs:
    """Plays any code that could still be the one."""
    space = space_of(rules)
    return space.unpack(rng.choice(Candidates.after(space, clues).codes))


def expert(rules: Rules, clues: Clues, rng: np.random.Generator) -> Pegs:
    """Plays for the fewest rows on average."""
    return expert_choice(
        rules, clues, lambda: Candidates.after(space_of(rules), clues), EFFORT, rng
    )


def expert_choice(
    rules: Rules,
    clues: Clues,
    candidates: Callable[[], Candidates],
    effort: int,
    rng: np.random.Generator,
) -> Pegs:
    space = space_of(rules)
    if len(clues) + 1 == rules.rows:  # nothing learnt from the last row can be used
        return space.unpack(rng.choice(candidates().codes))
    return book.look_up(space, clues, rng) or space.unpack(work_out(candidates(), effort, rng))


def work_out(candidates: Candidates, effort: int, rng: np.random.Generator) -> int:
    space = candidates.space
    if len(candidates) > LOOK_AHEAD_UP_TO * effort / EFFORT:
        return int(shortlist(candidates, effort, rng)[0])
    codes = rng.permutation(candidates.codes)
    search = Lookahead(space, codes, codes, width=1)
    if search.perfect(search.everything) is None:
        guesses = shortlist(candidates, effort, rng)[:LOOK_AHEAD_GUESSES]
        search = Lookahead(space, guesses, codes, LOOK_AHEAD_WIDTH)
    return int(search.guesses[search.best(search.everything)[1]])


PLAYERS: dict[str, Player] = {"casual": casual, "steady": steady, "expert": expert}
CHANCE_OF_A_SPARE = {"casual": 0.0, "steady": 0.5, "expert": 1.0}


def choose(level: str, rules: Rules, clues: Clues, seed: int | None = None) -> Pegs:
    """Each move needs a new seed, or none, so that no code beats it the same way twice."""
    return PLAYERS[level](rules, clues, np.random.default_rng(seed))


def spare(level: str, rules: Rules, clues: Clues, code: Pegs, seed: int | None) -> Pegs | None:
    """As a maker under Escape: any other code that fits the rows, if this level holds one."""
    rng, space = np.random.default_rng(seed), space_of(rules)
    if rng.random() >= CHANCE_OF_A_SPARE[level]:
        return None
    codes = Candidates.after(space, clues).codes
    others = codes[codes != space.pack(code)]
    return space.unpack(rng.choice(others)) if len(others) else None
