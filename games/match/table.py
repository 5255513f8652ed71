"""A match with what its rules don't cover: its id, its version, and who sits in each seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from games.match.seat_requests import SeatRequests
from games.protocol import COMPUTERS, Practice
from scoring.match import Match
from scoring.seats import SEATS, Seat, other


def is_attempt(challenge: str | None, practice: str | None) -> bool:
    """A retry shares its attempt's secret, but is otherwise any practice."""
    return bool(challenge) and practice != "retry"


class _NotGiven(dict[Seat, str]):
    pass


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    match: Match
    names: Mapping[Seat, str]
    opponent: str = "friend"  # the kind of match, under which lists and records file it
    version: int = 1
    round_ids: tuple[int, ...] = ()
    rematch: str | None = None
    is_rematch: bool = False
    computers: Mapping[Seat, str] = field(default_factory=_NotGiven)  # people have the rest
    shared: bool = False  # whether one device plays for both seats
    sealed_round: int = 0  # one whose code was hidden on that device, before a player left it
    practice: Practice | None = None  # such a solo game counts in no record
    challenge: str | None = None  # the one whose code this game's pegs would give away
    moved: bool = False  # whether a player has left the shared device for one of their own
    seat_requests: SeatRequests = SeatRequests()  # noqa: RUF009 (it is immutable)
    # For a seat that was given back, the round whose code was hidden by then.
    sealed_seats: Mapping[Seat, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # By default, a kind that is named after a computer seats that one opposite the host.
        if isinstance(self.computers, _NotGiven):
            named = {other(self.match.host): self.opponent} if self.opponent in COMPUTERS else {}
            object.__setattr__(self, "computers", named)

    @property
    def computer(self) -> Seat | None:
        """The computer's seat, if it plays."""
        return next(iter(self.computers), None)

    @property
    def computer_to_move(self) -> Seat | None:
        for seat in self.computers:
            if seat in self.match.to_move:
                return seat
        return None

    @property
    def is_local(self) -> bool:
        return self.opponent == "local"

    @property
    def side_by_side(self) -> bool:
        """Whether the players sit together, and so need no chat or notifications."""
        return self.is_local and not self.moved

    @property
    def is_attempt(self) -> bool:
        return is_attempt(self.challenge, self.practice)

    @property
    def coached(self) -> list[Seat]:
        """Who may ask for hints. Only another person has to agree to that."""
        if self.is_attempt:
            return []
        if self.match.solo or self.computers:
            return [seat for seat in self.names if seat not in self.computers]
        return [seat for seat in SEATS if self.match.rules.coach in (seat, "both")]

    def after(self, match: Match) -> "Table":
        """The table with that match on it: the very same table if nothing moved."""
        return self if match is self.match else replace(self, match=match)
