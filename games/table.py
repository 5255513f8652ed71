"""A match with what the rules don't care about: its address, version and players' names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from scoring.match import Match
from scoring.seats import Seat, other


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    match: Match
    names: Mapping[Seat, str]
    opponent: str = "friend"
    version: int = 1
    round_ids: tuple[int, ...] = ()
    rematch: str | None = None
    is_rematch: bool = False

    @property
    def computer(self) -> Seat | None:
        """The computer's seat, if it plays."""
        return None if self.opponent in ("friend", "solo") else other(self.match.host)

    def after(self, match: Match) -> "Table":
        """The table with that match on it: the very same table if nothing moved."""
        return self if match is self.match else replace(self, match=match)
