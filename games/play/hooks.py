"""How other parts of the site take part in a change. Add hooks in an app's `ready`."""

import logging
from collections.abc import Callable
from inspect import iscoroutinefunction
from typing import TypeVar

from games.background import name_of
from games.match.table import Table

InTransaction = Callable[[Table | None, Table], object]
AfterChange = Callable[[Table], object]
Hook = TypeVar("Hook", InTransaction, AfterChange)

logger = logging.getLogger(__name__)

in_transaction: list[InTransaction] = []
after_change: list[AfterChange] = []
_ignoring_names: set[object] = set()


def add_in_transaction(hook: InTransaction, *, ignores_names: bool = False) -> None:
    """Call `hook(old, new)` in the transaction that writes a change; `old` is None for a new match.

    What it writes is committed with the change, exactly once. If it raises, the change is rolled
    back, and a `Refusal` is the player's answer. It may be called for an attempt that is rolled
    back, so it must touch nothing but the database. It must not save the same match itself.
    """
    _add(in_transaction, hook, ignores_names)


def add_after_change(hook: AfterChange, *, ignores_names: bool = False) -> None:
    """Call `hook(table)` on the event loop once a change is committed and sent. It must not block.

    It is called again for a resent command, and not at all if the process dies first. If it
    raises, that is logged and the change stands.
    """
    _add(after_change, hook, ignores_names)


def _add(hooks: list[Hook], hook: Hook, ignores_names: bool) -> None:
    if iscoroutinefunction(hook):
        raise TypeError(f"The hook {name_of(hook)} is async, and would never be awaited.")
    if hook not in hooks:  # Django may call `ready` twice
        hooks.append(hook)
    if ignores_names:
        _ignoring_names.add(hook)


def heed_names(hooks: list[Hook]) -> bool:
    """Whether any of them was added without `ignores_names`. Only then must "Forget me" load each
    of a player's matches, to call them."""
    return not _ignoring_names.issuperset(hooks)


def run_in_transaction(old: Table | None, new: Table) -> None:
    for hook in in_transaction:
        hook(old, new)


def run_after_change(table: Table) -> None:
    for hook in after_change:
        try:
            hook(table)
        except Exception:
            logger.exception("Match %s: the hook %s failed", table.id, name_of(hook))
