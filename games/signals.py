from collections.abc import Callable

from games.table import Table

# Called on the event loop with each table that the writer has committed and published.
# Django's own signals would cost a hop to a thread for each move.
after_change: list[Callable[[Table], None]] = []
