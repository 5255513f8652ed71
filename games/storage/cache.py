"""The states of matches that this process saw last, to save reading them again."""

import threading
from collections import OrderedDict

from django.db import transaction

from games import runtime
from games.match.state import MatchState

REMEMBERED = 512  # beside those that are held


class _Recent:
    def __init__(self) -> None:
        self.states = OrderedDict[str, MatchState]()
        self.held: dict[str, MatchState | None] = {}
        self.lock = threading.RLock()

    def get(self, match_id: str) -> MatchState | None:
        return self.held.get(match_id) or self.states.get(match_id)

    def keep(self, state: MatchState) -> None:
        with self.lock:
            if state.id in self.held:
                self.held[state.id] = state
                return
            self.states[state.id] = state
            self.states.move_to_end(state.id)
            if len(self.states) > REMEMBERED:
                self.states.popitem(last=False)


_recent = runtime.per_process(_Recent)


def remembered(match_id: str) -> MatchState | None:
    """The state as this process last saw it. Only its version can tell whether it is current."""
    return _recent().get(match_id)


def forget(match_id: str) -> None:
    recent = _recent()
    with recent.lock:
        recent.states.pop(match_id, None)
        if match_id in recent.held:
            recent.held[match_id] = None


def remember(state: MatchState) -> MatchState:
    """Not before the commit: after a rollback, another move may get the same version."""
    transaction.on_commit(lambda: _recent().keep(state))
    return state


def learn(state: MatchState) -> None:
    """Keep a state that another process has committed, unless it has been overtaken."""
    recent = _recent()
    with recent.lock:
        if (known := recent.get(state.id)) is None or known.version < state.version:
            recent.keep(state)


def hold(match_id: str) -> None:
    """Keep this match's state until `release`, however many others come."""
    recent = _recent()
    with recent.lock:
        recent.held.setdefault(match_id, recent.states.pop(match_id, None))


def release(match_id: str) -> None:
    recent = _recent()
    with recent.lock:
        if state := recent.held.pop(match_id, None):
            recent.keep(state)
