"""One version of a match: the game as `scoring` has it, with its id, its kind and its players."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from games.match.kinds import Kind
from games.match.seat_requests import SeatRequests
from scoring.match import Match
from scoring.seats import SEATS, Seat


@dataclass(frozen=True, slots=True)
class MatchState:
    id: str
    kind: Kind
    match: Match
    names: Mapping[Seat, str]
    computers: Mapping[Seat, str] = field(default_factory=dict)  # the level of each
    challenge: str | None = None  # the id of a code that other matches have too
    version: int = 1
    round_ids: tuple[int, ...] = ()
    rematch: str | None = None
    is_rematch: bool = False
    seat_requests: SeatRequests = SeatRequests()  # noqa: RUF009 (it is immutable)
    sealed_round: int = 0  # one whose code was hidden on a shared device, before a player left it
    # For a seat that was given back, the round whose code was hidden by then.
    sealed_seats: Mapping[Seat, int] = field(default_factory=dict)
    # An earlier match. The guest's seat is kept for whoever had that colour there.
    invited_from: str | None = None
    owed_since: Mapping[Seat, float] = field(default_factory=dict)  # when a person's move fell due

    @property
    def shown_version(self) -> int:
        """The version that clients get. It counts no spare, or the breaker could tell of one."""
        return self.version - self.spares_kept

    @property
    def spares_kept(self) -> int:
        return sum(round.spares_kept for round in self.match.rounds)

    @property
    def opponent(self) -> str:
        """As the protocol has it, where a computer goes by its level."""
        return next(iter(self.computers.values()), self.kind.opponent)

    @property
    def computer_to_move(self) -> Seat | None:
        for seat in self.computers:
            if seat in self.match.to_move:
                return seat
        return None

    @property
    def coached(self) -> list[Seat]:
        """Who may ask for hints."""
        if self.kind.hints == "never":
            return []
        if self.kind.hints == "always":
            return [seat for seat in self.names if seat not in self.computers]
        return [seat for seat in SEATS if self.match.rules.coach in (seat, "both")]

    def after(self, match: Match) -> "MatchState":
        """With that match in it. If nothing moved, this very state, which marks a resend."""
        return self if match is self.match else replace(self, match=match)
