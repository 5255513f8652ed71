"""Work out the expert's opening book again. It takes a few minutes.

python -m tools.book
"""

import json
from collections.abc import Iterator

import numpy as np

from scoring.keys import Keys
from scoring.rules import PRESETS
from solver import book
from solver.candidates import Candidates
from solver.lookahead import Lookahead
from solver.shortlist import ranked, shortlist
from solver.space import Array, Clues, Packed, Space, space_of
from solver.symmetry import plainest

# For each game: openings to play out, guesses to consider, search width, and the fewest
# candidates that get a line. Medium has the same codes as Standard, and so shares its book.
SEARCHED = {
    "classic": (3, 1296, 40, 3),
    "easy": (3, 1296, 40, 3),
    "standard": (2, 3000, 5, 6),
    "advanced": (2, 1000, 2, 120),
}
# Too large to search: only the first two rows, each found with much more effort than in play.
SAMPLED = ("hard", "extreme")
EFFORT = 200_000_000

Lines = Iterator[tuple[Clues, int]]


def openings(space: Space, rng: np.random.Generator) -> Packed:
    """One first guess for each pattern of repeats, the best-rated first."""

    def patterns(holes: int, most: int) -> Iterator[tuple[int, ...]]:
        for count in range(min(holes, most), 0, -1):
            for rest in patterns(holes - count, count) if count < holes else [()]:
                yield (0,) * count + tuple(colour + 1 for colour in rest)

    guesses = space.join(np.array(list(patterns(space.pegs, space.pegs))))
    everything = Candidates.after(space, ())
    return ranked(everything, guesses, everything.sample(500_000, rng))


def after_opening(space: Space, opening: int) -> Iterator[tuple[Clues, Candidates]]:
    for black in range(space.pegs):
        for white in range(space.pegs - black + 1):
            clues = ((space.unpack(opening), Keys(black, white)),)
            if candidates := Candidates.after(space, clues):
                yield clues, candidates


def searched(space: Space, plan: tuple[int, int, int, int], rng: np.random.Generator) -> Lines:
    tried, pool, width, fewest = plan

    def walk(search: Lookahead, codes: Array, clues: Clues) -> Lines:
        if len(codes) < fewest:
            return
        guess = search.best(codes)[1]
        yield clues, int(search.guesses[guess])
        for answer, part in search.parts(codes, guess).items():
            clue = space.unpack(search.guesses[guess]), space.keys(answer)
            yield from walk(search, part, (*clues, clue))

    def played_out(opening: int) -> tuple[int, list[tuple[Clues, int]]]:
        total, lines = 0, list[tuple[Clues, int]]([((), opening)])
        for clues, candidates in after_opening(space, opening):
            guesses = shortlist(candidates, 3 * EFFORT, rng)
            # Half are the best for this row. The others are random, to serve the later rows.
            guesses = np.union1d(guesses[:pool], rng.permutation(guesses)[:pool])
            search = Lookahead(space, guesses, candidates.codes, width)
            total += search.best(search.everything)[0]
            lines += walk(search, search.everything, clues)
        return total, lines

    total, lines = min(map(played_out, openings(space, rng)[:tried].tolist()), key=lambda p: p[0])
    print(f"{book.chapter(space)}: {1 + total / space.size:.4f} rows on average", flush=True)
    return iter(lines)


def sampled(space: Space, rng: np.random.Generator) -> Lines:
    opening = int(openings(space, rng)[0])
    yield (), opening
    for clues, candidates in after_opening(space, opening):
        if len(candidates) > 1000:
            yield clues, int(shortlist(candidates, EFFORT, rng)[0])


def main() -> None:
    chapters = {}
    for name in (*SEARCHED, *SAMPLED):
        space, rng = space_of(PRESETS[name]), np.random.default_rng(1)
        lines = searched(space, SEARCHED[name], rng) if name in SEARCHED else sampled(space, rng)
        chapter = chapters[book.chapter(space)] = dict[str, str]()
        for clues, guess in lines:
            disguise = plainest(space, clues, rng)
            chapter[book.line(clues, disguise)] = book.spelled(disguise.plain(space.unpack(guess)))
    book.PATH.write_text(json.dumps(chapters, indent=0) + "\n")


if __name__ == "__main__":
    main()
