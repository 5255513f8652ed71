"""A statement about the code, such as "red is in hole 2"."""

from typing import Literal, NamedTuple, NotRequired, TypedDict

from scoring.pegs import Peg, Pegs

Kind = Literal["absent", "present", "at", "not_at", "at_least", "at_most"]


class Statement(TypedDict):
    """A claim as it is sent."""

    kind: Kind
    colour: Peg
    hole: NotRequired[int]
    times: NotRequired[int]


class Claim(NamedTuple):
    kind: Kind
    colour: Peg
    hole: int | None = None  # from 1, for `at` and `not_at`
    times: int | None = None  # for `at_least`, from 2, and `at_most`, from 1

    def true_of(self, code: Pegs) -> bool:
        if self.hole is not None:
            return (code[self.hole - 1] == self.colour) == (self.kind == "at")
        if self.times is not None:
            found = code.count(self.colour)
            return found >= self.times if self.kind == "at_least" else found <= self.times
        return (self.colour in code) == (self.kind == "present")

    def opposite(self) -> "Claim":
        if self.times is not None:
            return self._replace(
                kind="at_most" if self.kind == "at_least" else "at_least",
                times=self.times + (-1 if self.kind == "at_least" else 1),
            )
        return self._replace(kind=_OPPOSITES[self.kind])

    def statement(self) -> Statement:
        sent: Statement = {"kind": self.kind, "colour": self.colour}
        if self.hole is not None:
            sent["hole"] = self.hole
        if self.times is not None:
            sent["times"] = self.times
        return sent


_OPPOSITES: dict[Kind, Kind] = {
    "absent": "present",
    "present": "absent",
    "at": "not_at",
    "not_at": "at",
}
