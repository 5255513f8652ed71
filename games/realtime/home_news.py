"""Telling open home pages that something of theirs may have changed.

A home page's socket subscribes to a topic for each of its open matches, for its player, and for
each friend. Changes are gathered and told by a job, so a move pays only for adding to a set.
"""

from collections.abc import Iterable
from typing import Any

from games import runtime
from games.match.state import MatchState
from games.models import Credential
from games.realtime import topics
from games.storage import store
from games.storage.database import in_database

TELL_SECONDS = 0.25

_topics = runtime.per_process(set[str])
_matches = runtime.per_process(set[str])  # whose players are yet to be looked up


def topic_of_match(match_id: str) -> str:
    return f"moves:{match_id}"


def topic_of_player(digest: str) -> str:
    return f"player:{digest}"


def note_change(state: MatchState, **_: Any) -> None:
    """Only a match that is under way is sure to be known to both home pages."""
    match = state.match
    if not state.kind.apart:
        return
    if match.phase == "playing" and any(round.code for round in match.rounds[:2]):
        _topics().add(topic_of_match(state.id))
    else:
        note_players_of([state.id])


def note_players(digests: Iterable[str]) -> None:
    """Any thread may call this, once its change is committed."""
    _topics().update([topic_of_player(digest) for digest in digests])


def note_players_of(match_ids: Iterable[str]) -> None:
    """Likewise."""
    _matches().update(list(match_ids))


async def tell() -> None:
    """A job. What a failing database doesn't answer is dropped: sockets also look by themselves."""
    for ids in store.in_batches(_taken(_matches())):
        holders = Credential.objects.filter(match__in=ids).values_list("digest", flat=True)
        await in_database(note_players, holders)
    for topic in _taken(_topics()):
        topics.notify(topic)


def _taken(noted: set[str]) -> list[str]:
    """One by one, since other threads go on adding."""
    return [noted.pop() for _ in range(len(noted))]
