"""Steps that a person can follow, from the rows to what they prove.

The simplest arguments go first. When none is left, something is supposed, and followed until it
clashes with a row. Work is counted rather than timed, so a position always gets the same steps.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from operator import and_
from typing import NamedTuple

from scoring.pegs import Pegs
from scoring.rules import Rules
from solver.arguments import Rule, Subject, bits, by_simplicity, claims_under, conclusion
from solver.claims import Claim, Statement
from solver.space import Clue

WORK = 100_000  # arguments looked at, after which nothing more is supposed
DEEPEST = 2  # suppositions inside one another
SHORT = 3  # steps: a supposition that is refuted so soon is taken without looking further
IN_OR_OUT = ("present", "absent")


class Step(Subject):
    rule: Rule
    rows: list[int]
    given: list[Statement]
    finds: list[Statement]
    depth: int  # how many suppositions it stands under
    refutes: bool  # it ends the latest supposition, and finds the opposite


@dataclass(eq=False)
class _Inference:
    number: int
    rule: Rule
    rows: tuple[int, ...]
    case: "_Case"
    uses: int = 0
    refutes: bool = False
    subject: Subject | None = None


class _Finding(NamedTuple):
    claim: int
    adds: int  # the claim and all that it implies, as far as that was news
    by: _Inference


@dataclass(eq=False)
class _Case:
    """What is known under some suppositions."""

    true: int
    undecided: int
    depth: int = 0
    findings: list[_Finding] = field(default_factory=list)
    supposed: int = 0

    def sources(self, claims: int) -> list[_Finding]:
        return [finding for finding in self.findings if finding.adds & claims]


class Reasoner:
    def __init__(
        self,
        rules: Rules,
        rows: dict[int, Clue],
        examples: Sequence[Pegs],
        noted: Iterable[Claim] = (),
        work: int = WORK,
    ) -> None:
        """`rows` go by their numbers. `examples` are some codes that fit them, so that no work is
        spent on refuting what is possible. What is `noted` must be true."""
        self.claims, self.rows, self.work = claims_under(rules), rows, work
        self._tiers = by_simplicity(self.claims, rows)
        self._numbers = count()
        self._may_hold = reduce(and_, map(self.claims.true_of, examples))
        self._known = _Case(0, self.claims.of(self.claims.all))
        if notes := self.claims.of(noted):
            self._learn(self._known, notes, self._inference("noted", (), self._known))

    def explain(self, goals: Iterable[Claim]) -> list[Step]:
        """The goals must be true of every code that fits the rows."""
        known, wanted = self._known, self.claims.of(goals)
        while self._follow(known, wanted) or wanted & ~known.true:
            missing = wanted & ~known.true
            if not self._suppose(known, self._may_hold, missing):
                tried = self._inference("tried", tuple(self.rows), known)
                self._learn(known, next(bits(missing)), tried)
        needed = _needed(known.sources(wanted))
        return [self._step(each, needed[each]) for each in sorted(needed, key=lambda i: i.number)]

    def _follow(self, case: _Case, until: int = 0) -> _Inference | None:
        """Draw every conclusion, or enough for `until`. Gives the clash, if there is one."""
        tier = 0
        while tier < len(self._tiers) and not (until and case.true & until == until):
            true, undecided = case.true, case.undecided
            self.work -= len(self._tiers[tier])
            for argument in self._tiers[tier]:
                if found := conclusion(argument, true, undecided):
                    inference = self._inference(argument.rule, argument.rows, case, found[0])
                    inference.subject = argument.subject
                    if not found[1]:
                        return inference
                    self._learn(case, self.claims.opposite(found[1]), inference)
            tier = tier + 1 if case.true == true else 0
        return None

    def _suppose(self, case: _Case, among: int, wanted: int = 0) -> bool:
        """Learn one of these claims by refuting its opposite: the one with the fewest steps."""
        order = [*bits(wanted), *bits(among & case.undecided & ~wanted)]
        for nested in (False, True)[: DEEPEST - case.depth]:
            found: list[tuple[int, int, _Inference]] = []
            for claim in order:
                if self.work > 0 and (clash := self._refute(case, claim, nested)):
                    steps = _needed([_Finding(claim, 0, clash)])
                    length = sum(step.case.depth > case.depth for step in steps)
                    found.append((length - SHORT * bool(claim & wanted), claim, clash))
                    if nested or found[-1][0] <= SHORT:
                        break
            if found:
                self._learn(case, *min(found, key=lambda each: each[0])[1:])
                return True
        return False

    def _refute(self, outer: _Case, claim: int, nested: bool) -> _Inference | None:
        supposed = self.claims.opposite(claim)
        case = _Case(outer.true, outer.undecided, outer.depth + 1, [*outer.findings], supposed)
        self._learn(case, supposed, self._inference("suppose", (), case))
        while not (clash := self._follow(case)):
            if not (nested and self._suppose(case, case.undecided)):
                return None
        clash.refutes = True
        return clash

    def _learn(self, case: _Case, claims: int, by: _Inference) -> None:
        implied = self.claims.implied
        strongest_first = sorted(bits(claims), key=lambda claim: -implied[claim].bit_count())
        for claim in strongest_first:
            if claim & case.undecided:
                adds = implied[claim] & case.undecided
                case.true |= adds
                case.undecided &= ~(adds | self.claims.opposite(adds))
                case.findings.append(_Finding(claim, adds, by))

    def _inference(
        self, rule: Rule, rows: tuple[int, ...], case: _Case, uses: int = 0
    ) -> _Inference:
        return _Inference(next(self._numbers), rule, rows, case, uses)

    def _step(self, inference: _Inference, finds: int) -> Step:
        # A colour that is in or out is always worth telling, even if nothing later needs it.
        own = (each.claim for each in inference.case.findings if each.by is inference)
        finds |= sum(claim for claim in own if self.claims.named(claim).kind in IN_OR_OUT)
        given = sum(finding.claim for finding in inference.case.sources(inference.uses))
        return {
            **(inference.subject or Subject()),
            "rule": inference.rule,
            "rows": list(inference.rows),
            "given": self._statements(given),
            "finds": self._statements(finds),
            "depth": inference.case.depth,
            "refutes": inference.refutes,
        }

    def _statements(self, claims: int) -> list[Statement]:
        """Without those that another of them implies."""
        for claim in bits(claims):
            claims &= ~self.claims.implied[claim] | claim
        return [self.claims.named(claim).statement() for claim in bits(claims)]


def _needed(findings: list[_Finding]) -> dict[_Inference, int]:
    """The inferences that these findings rest on, each with the claims for which it is needed."""
    needed: dict[_Inference, int] = {}
    while findings:
        claim, _, by = findings.pop()
        if by not in needed:
            findings += by.case.sources(by.uses | (by.case.supposed if by.refutes else 0))
        needed[by] = needed.get(by, 0) | claim
    return needed
