"""The arguments that a person makes from keys. Each says: at most so many of these claims are true.

"Row 2 has one key" means that at most one of its colours is present. It also means that at most
four are absent. A set of claims is an integer, a bit a claim.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, TypedDict

from scoring.pegs import Peg, Pegs, code_symbols
from scoring.rules import Rules
from solver.claims import Claim
from solver.space import Clue

# docs/protocol.md says what each means, and the page's coach/steps/words.js puts it in words.
Rule = Literal[
    "few_keys",
    "many_keys",
    "few_missed",
    "many_missed",
    "few_holes",
    "many_holes",
    "few_blacks",
    "many_blacks",
    "few_whites",
    "last_colour",
    "last_hole",
    "placed",
    "compare_keys",
    "compare_blacks",
    "add_keys",
    "noted",
    "suppose",
    "tried",
]


class Subject(TypedDict, total=False):
    """What an argument is about, if that is no row."""

    colour: Peg
    hole: int


class Argument(NamedTuple):
    claims: int
    most: int
    rule: Rule
    rows: tuple[int, ...]
    ladders: list[list[int]]  # claims on how often one colour occurs, the weakest first
    # For `few_whites`: each colour's claims, and how many of them earn no white key.
    colours: tuple[tuple[int, int], ...] = ()
    subject: Subject | None = None


class Claims:
    """Every claim under some rules, each with its bit."""

    def __init__(self, rules: Rules) -> None:
        self.holes, self.colours = range(1, rules.pegs + 1), code_symbols(rules)
        self._most = {c: rules.pegs - 1 if c is None else rules.max_same for c in self.colours}
        amounts = [claim for c in self.colours for claim in self._ladder(c, self._most[c])]
        places = [Claim("at", colour, hole) for hole in self.holes for colour in self.colours]
        self._half = len(amounts) + len(places)
        self.all = [*amounts, *places, *(claim.opposite() for claim in amounts + places)]
        self.bit = {claim: 1 << index for index, claim in enumerate(self.all)}
        self.amounts = self.of(amounts)
        self.implied = {self.bit[claim]: self.of(self._implied(claim)) for claim in self.all}
        rising = [[self.bit[each] for each in amounts if each.colour == c] for c in self.colours]
        falling = [[self.opposite(bit) for bit in reversed(ladder)] for ladder in rising]
        self._ladders = [(sum(each), each) for each in rising + falling if len(each) > 1]

    def of(self, claims: Iterable[Claim]) -> int:
        """Those that the rules don't rule out by themselves."""
        return sum({self.bit.get(claim, 0) for claim in claims})

    def named(self, bit: int) -> Claim:
        return self.all[bit.bit_length() - 1]

    def opposite(self, claims: int) -> int:
        return claims >> self._half | (claims & (1 << self._half) - 1) << self._half

    def colours_in(self, pegs: Pegs) -> int:
        """The claims that each earn this row a key."""
        return self.of(claim for c in set(pegs) for claim in self._ladder(c, pegs.count(c)))

    def places_in(self, pegs: Pegs) -> int:
        """The claims that each earn this row a black key."""
        return self.of(Claim("at", colour, hole) for hole, colour in enumerate(pegs, 1))

    def true_of(self, code: Pegs) -> int:
        held = self.colours_in(code) | self.places_in(code)
        return held | self.opposite((1 << self._half) - 1 & ~held)

    def exactly(
        self, total: int, plus: int, minus: int, rules: tuple[Rule, Rule], *rows: int
    ) -> Iterator[Argument]:
        """The true claims in `plus`, less those in `minus`, are `total`: no more and no fewer."""
        claims = plus | self.opposite(minus)
        yield self._at_most(claims, total + minus.bit_count(), rules[0], rows)
        yield self._at_most(self.opposite(claims), plus.bit_count() - total, rules[1], rows)

    def _at_most(self, claims: int, most: int, rule: Rule, rows: tuple[int, ...]) -> Argument:
        ladders = [
            [bit for bit in ladder if bit & claims]
            for whole, ladder in self._ladders
            if (whole & claims).bit_count() > 1
        ]
        return Argument(claims, most, rule, rows, ladders)

    def _ladder(self, colour: Peg, top: int) -> list[Claim]:
        more = (Claim("at_least", colour, times=times) for times in range(2, top + 1))
        return [Claim("present", colour), *more]

    def _implied(self, claim: Claim) -> Iterator[Claim]:
        """What is too plain to need a step of its own."""
        yield claim
        colour, ladder = claim.colour, self._ladder(claim.colour, self._most[claim.colour])
        if claim.kind == "at":
            yield ladder[0]
            yield from (Claim("not_at", c, claim.hole) for c in self.colours if c != colour)
            if len(ladder) == 1:
                yield from (Claim("not_at", colour, h) for h in self.holes if h != claim.hole)
        elif claim.kind == "at_least":
            yield from ladder[: claim.times]
        elif claim.kind in ("absent", "at_most"):
            yield from (each.opposite() for each in ladder[claim.times or 0 :])
        if claim.kind == "absent":
            yield from (Claim("not_at", colour, hole) for hole in self.holes)


claims_under = lru_cache(maxsize=16)(Claims)


def by_simplicity(claims: Claims, rows: dict[int, Clue]) -> list[list[Argument]]:
    """On colours, on places, and last those that need two rows at once."""
    for row, (pegs, keys) in rows.items():
        if keys.black == len(pegs):  # it is the code, and nothing else need be said
            return [[*_on_places(claims, {row: (pegs, keys)})]]
    return [[*each(claims, rows)] for each in (_on_colours, _on_places, _on_two_rows)]


def _on_colours(claims: Claims, rows: dict[int, Clue]) -> Iterator[Argument]:
    # The fewer keys, the more a row rules out, which makes a weaker row's step needless.
    for row, (pegs, keys) in sorted(rows.items(), key=lambda each: sum(each[1][1])):
        yield from claims.exactly(
            sum(keys), claims.colours_in(pegs), 0, ("few_keys", "many_keys"), row
        )
    yield from claims.exactly(len(claims.holes), claims.amounts, 0, ("few_holes", "many_holes"))
    for row, (pegs, keys) in rows.items():
        missed, others = len(pegs) - sum(keys), claims.amounts & ~claims.colours_in(pegs)
        yield from claims.exactly(missed, others, 0, ("few_missed", "many_missed"), row)


def _on_places(claims: Claims, rows: dict[int, Clue]) -> Iterator[Argument]:
    for row, (pegs, keys) in rows.items():
        places = claims.places_in(pegs)
        yield from claims.exactly(keys.black, places, 0, ("few_blacks", "many_blacks"), row)
    for colour in claims.colours:
        everywhere = (colour,) * len(claims.holes)
        places, amounts = claims.places_in(everywhere), claims.colours_in(everywhere)
        for argument in claims.exactly(0, places, amounts, ("placed", "last_hole")):
            yield argument._replace(subject={"colour": colour})
    for hole in claims.holes:
        not_here = claims.of(Claim("not_at", colour, hole) for colour in claims.colours)
        yield Argument(not_here, len(claims.colours) - 1, "last_colour", (), [], (), {"hole": hole})
    for row, (pegs, keys) in rows.items():
        yield _on_whites(claims, row, pegs, keys.white)


def _on_whites(claims: Claims, row: int, pegs: Pegs, white: int) -> Argument:
    """A peg earns a white key if its colour is present, but not at its hole."""
    both = claims.colours_in(pegs) | claims.opposite(claims.places_in(pegs))
    colours = tuple(
        (claims.of(each for each in map(claims.named, bits(both)) if each.colour == c), times)
        for c in claims.colours
        if (times := pegs.count(c))
    )
    return Argument(both, white, "few_whites", (row,), [], colours)


def _on_two_rows(claims: Claims, rows: dict[int, Clue]) -> Iterator[Argument]:
    colours = {row: claims.colours_in(pegs) for row, (pegs, _) in rows.items()}
    places = {row: claims.places_in(pegs) for row, (pegs, _) in rows.items()}
    keys = {row: keys for row, (_, keys) in rows.items()}
    for a, b in combinations(rows, 2):
        if shared := colours[a] & colours[b]:
            more, only = sum(keys[a]) - sum(keys[b]), (colours[a] ^ shared, colours[b] ^ shared)
            yield from claims.exactly(more, *only, ("compare_keys", "compare_keys"), a, b)
        if shared := places[a] & places[b]:
            more, only = keys[a].black - keys[b].black, (places[a] ^ shared, places[b] ^ shared)
            yield from claims.exactly(more, *only, ("compare_blacks", "compare_blacks"), a, b)
    for a, b in combinations(rows, 2):
        over = sum(keys[a]) + sum(keys[b]) - len(claims.holes)
        both, neither = colours[a] & colours[b], claims.amounts & ~(colours[a] | colours[b])
        yield from claims.exactly(over, both, neither, ("add_keys", "add_keys"), a, b)


def conclusion(argument: Argument, true: int, undecided: int) -> tuple[int, int] | None:
    """The true claims that it rests on, and the claims that it shows to be false: none, if too
    many are true already. None if nothing follows."""
    if argument.colours:
        argument = _whites_so_far(argument, true, undecided)
    used = argument.claims & true
    room = argument.most - used.bit_count()
    if room < 0:
        return used, 0
    false = 0 if room else argument.claims & undecided
    for ladder in argument.ladders if room else ():
        if room < len(ladder):
            false |= sum([bit for bit in ladder if bit & undecided][room:])
    return (used, false) if false else None


def _whites_so_far(argument: Argument, true: int, undecided: int) -> Argument:
    """For the colours that earn a white key already, and one that is a claim short of it."""
    claims, most, short = 0, argument.most, (0, 0)
    for own, free in argument.colours:
        count = (own & true).bit_count()
        if count > free:
            claims, most = claims | own, most + free
        elif count == free and own & undecided:
            short = own, free
    return Argument(claims | short[0], most + short[1], argument.rule, argument.rows, [])


def bits(claims: int) -> Iterator[int]:
    while claims:
        yield (lowest := claims & -claims)
        claims ^= lowest
