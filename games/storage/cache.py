"""The tables that this process saw last, to save reading them again."""

import threading
from collections import OrderedDict

from django.db import transaction

from games import runtime
from games.match.table import Table

REMEMBERED = 512  # beside those that are held


class _Recent:
    def __init__(self) -> None:
        self.tables = OrderedDict[str, Table]()
        self.held: dict[str, Table | None] = {}
        self.lock = threading.RLock()

    def get(self, match_id: str) -> Table | None:
        return self.held.get(match_id) or self.tables.get(match_id)

    def keep(self, table: Table) -> None:
        with self.lock:
            if table.id in self.held:
                self.held[table.id] = table
                return
            self.tables[table.id] = table
            self.tables.move_to_end(table.id)
            if len(self.tables) > REMEMBERED:
                self.tables.popitem(last=False)


_recent = runtime.owned(_Recent)


def remembered(match_id: str) -> Table | None:
    """The table as this process last saw it. Only its version can tell whether it is current."""
    return _recent().get(match_id)


def forget(match_id: str) -> None:
    recent = _recent()
    with recent.lock:
        recent.tables.pop(match_id, None)
        if match_id in recent.held:
            recent.held[match_id] = None


def remember(table: Table) -> Table:
    """Not before the commit: after a rollback, another move may get the same version."""
    transaction.on_commit(lambda: _recent().keep(table))
    return table


def learn(table: Table) -> None:
    """Keep a table that another process has committed, unless it has been overtaken."""
    recent = _recent()
    with recent.lock:
        if (known := recent.get(table.id)) is None or known.version < table.version:
            recent.keep(table)


def hold(match_id: str) -> None:
    """Keep this match's table until `release`, however many others come."""
    recent = _recent()
    with recent.lock:
        recent.held.setdefault(match_id, recent.tables.pop(match_id, None))


def release(match_id: str) -> None:
    recent = _recent()
    with recent.lock:
        if table := recent.held.pop(match_id, None):
            recent.keep(table)
