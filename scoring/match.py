"""The whole state of a match. `lobby`, `play` and `endings` hold the moves."""

from dataclasses import dataclass
from typing import Literal

from scoring.round import Round
from scoring.rules import Rules
from scoring.seats import Seat

Phase = Literal["lobby", "playing", "over"]
Winner = Seat | Literal["draw", "nobody"]
Ending = Literal["played", "resigned", "abandoned", "lapsed", "called_off", "cancelled"]


@dataclass(frozen=True, slots=True)
class Proposal:
    by: Seat
    rules: Rules


@dataclass(frozen=True, slots=True)
class Result:
    winner: Winner
    ending: Ending


@dataclass(frozen=True, slots=True)
class Match:
    proposals: tuple[Proposal, ...]
    seats: frozenset[Seat]
    rounds: tuple[Round, ...] = ()
    calling_off: Seat | None = None
    result: Result | None = None
    rematch_offers: tuple[Proposal, ...] = ()  # the latest of each seat

    @property
    def rules(self) -> Rules:
        return self.proposals[-1].rules

    @property
    def host(self) -> Seat:
        return self.proposals[0].by

    @property
    def solo(self) -> bool:
        return bool(self.rounds) and self.rounds[0].maker is None

    @property
    def phase(self) -> Phase:
        if self.result:
            return "over"
        return "playing" if self.rounds else "lobby"

    @property
    def agreed(self) -> frozenset[Seat]:
        """Proposing is agreeing, and the second agreement starts play."""
        return self.seats if self.rounds else frozenset({self.proposals[-1].by})

    @property
    def to_move(self) -> frozenset[Seat]:
        if self.phase == "lobby":
            return self.seats - self.agreed
        if self.rematch_offers and not self.rematch_rules:
            return self.seats - {self.rematch_offers[-1].by}
        return frozenset(seat for round in self.rounds[-2:] if (seat := round.to_move))

    @property
    def rematch_rules(self) -> Rules | None:
        """The rules of the rematch, once every player has asked for the same."""
        asked = {offer.rules for offer in self.rematch_offers}
        everyone = len(self.rematch_offers) == len(self.seats)
        return asked.pop() if everyone and len(asked) == 1 else None

    def score(self, seat: Seat) -> int:
        earned = sum(round.score or 0 for round in self.rounds if round.breaker == seat)
        return self.rules.head_start(seat) + earned

    def time_used(self, seat: Seat) -> float:
        broken = (round for round in self.rounds if round.breaker == seat)
        return sum(min(round.clock.used, round.rules.clock) for round in broken)

    def charged(self, seat: Seat) -> int:
        return sum(round.charged or 0 for round in self.rounds if round.breaker == seat)

    def moves_made(self, seat: Seat) -> int:
        """A number that rises when this seat moves. The other's moves can only lower it."""
        moves = sum(each.by == seat for each in (*self.proposals, *self.rematch_offers))
        moves += seat in self.agreed and seat != self.proposals[-1].by
        for round in self.rounds:
            if round.breaker == seat:
                moves += len(round.rows) + (round.ending == "gave_up")
            else:
                moves += round.code is not None
                moves += 0 if round.auto_keys else sum(row.keys is not None for row in round.rows)
        return moves
