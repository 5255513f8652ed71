"""The tables that this process saw last, to save reading them again."""

import threading
from collections import OrderedDict

from django.db import transaction

from games import runtime
from games.match.table import Table

REMEMBERED = 512


class _Recent:
    def __init__(self) -> None:
        self.tables = OrderedDict[str, Table]()
        self.lock = threading.Lock()

    def keep(self, table: Table) -> None:
        with self.lock:
            self.tables[table.id] = table
            self.tables.move_to_end(table.id)
            if len(self.tables) > REMEMBERED:
                self.tables.popitem(last=False)


_recent = runtime.owned(_Recent)


def remembered(match_id: str) -> Table | None:
    """The table as this process last saw it. Only its version can tell whether it is current."""
    return _recent().tables.get(match_id)


def forget(match_id: str) -> None:
    recent = _recent()
    with recent.lock:
        recent.tables.pop(match_id, None)


def remember(table: Table) -> Table:
    """Not before the commit: after a rollback, another move may get the same version."""
    transaction.on_commit(lambda: _recent().keep(table))
    return table
