"""A group's players: what each is called, and their totals. No database."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Entry(NamedTuple):
    """A listed attempt."""

    match: str
    version: int
    member: str
    name: str  # empty once it was erased
    counts: bool
    solved: bool
    rows: int
    seconds: float | None

    @property
    def is_scored(self) -> bool:
        return self.counts and self.seconds is not None


class Player(NamedTuple):
    match: str = ""  # their latest attempt
    name: str = ""  # the latest that wasn't erased
    has_nameless_line: bool = False
    solved: int = 0
    rows: int = 0
    seconds: float = 0


Players = Mapping[str, Player]  # by member, in the order in which they first joined
NEWCOMER = Player()


class Label(NamedTuple):
    name: str
    namesakes: int


def after(before: Players, entries: Iterable[Entry]) -> Players:
    """With one more code's attempts, in the order of joining. Of two by one player, from browsers
    that were tied together later, the first counts."""
    players, seen = dict(before), set()
    for entry in entries:
        old = players.get(entry.member, NEWCOMER)
        name, nameless = entry.name or old.name, old.has_nameless_line or not entry.name
        solved, rows, seconds = old.solved, old.rows, old.seconds
        if entry.counts and entry.solved and entry.member not in seen:
            solved, rows, seconds = solved + 1, rows + entry.rows, seconds + (entry.seconds or 0)
        players[entry.member] = Player(entry.match, name, nameless, solved, rows, seconds)
        seen.add(entry.member)
    return players


class Labels:
    """Each player has one name and number in all of a group's lines, totals and downloads."""

    def __init__(self, players: Players) -> None:
        self._named: dict[str, Label] = {}
        self._nameless: dict[str, Label] = {}
        seen = Counter[str]()
        for member, player in players.items():
            if player.name:
                self._named[member] = Label(player.name, seen[player.name.casefold()])
                seen[player.name.casefold()] += 1
            if player.has_nameless_line:
                self._nameless[member] = Label("", len(self._nameless))

    def of_player(self, member: str) -> Label:
        return self._named.get(member) or self._without_name(member)

    def of_entry(self, entry: Entry) -> Label:
        """An attempt whose name was erased gets none from the player's other attempts."""
        return self.of_player(entry.member) if entry.name else self._without_name(entry.member)

    def _without_name(self, member: str) -> Label:
        return self._nameless.get(member, Label("", 0))  # it was erased after the roster was read
