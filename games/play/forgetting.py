"""Removing a player's name and messages from many matches at once.

A player may have thousands, so this writes to the columns and loads no table that it needn't.
"""

import contextlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q

from games import models
from games.delivery import rooms
from games.match import commands
from games.play import chat, hooks
from games.players import signals
from games.storage import erasure, store
from games.storage.database import in_database, timely_transaction
from scoring.refusal import Refusal
from scoring.seats import SEATS, Seat

REMOVED_AT_ONCE = 50  # matches in one transaction, so that live moves never wait long
ANNOUNCED = 10  # the latest matches. Another process's sockets in an older one wait for its sweep.


class _Trace(NamedTuple):
    changed_at: datetime
    match_id: str
    named: bool
    chatted: bool


async def forget(seats: Iterable[tuple[str, Seat]]) -> Counter[str]:
    """Returns how many `messages` went, how many matches lost `names`, and other apps' counts."""
    held, removed, renamed = list(seats), Counter[str](), set[str]()
    for seat in SEATS:
        ids = await _without_rematches([match_id for match_id, colour in held if colour == seat])
        for some in store.in_batches(ids):
            removed += await in_database(_tell_other_apps, some, seat)
        for _ in range(2):  # a rematch that was agreed meanwhile has copied the name
            if not (traces := await _all_traces(ids, seat)):
                break
            removed["messages"] += await _forget(traces, seat)
            renamed.update(trace.match_id for trace in traces if trace.named)
    await erasure.empty_log()
    return removed + Counter(names=len(renamed))


def _tell_other_apps(match_ids: list[str], seat: Seat) -> Counter[str]:
    series = models.with_rematches(match_ids)
    held = models.Credential.objects.filter(match__in=series, seat__colour=seat)
    if removed := signals.send(signals.seats_forgotten, credentials=held):
        erasure.note()
    return removed


async def _without_rematches(match_ids: list[str]) -> list[str]:
    """One match leads to all its rematches, which each batch would otherwise walk again."""
    later: set[str] = set()
    for some in store.in_batches(match_ids):
        rematches = models.Match.objects.filter(id__in=some).values_list("rematch", flat=True)
        await in_database(later.update, rematches)
    return [match_id for match_id in match_ids if match_id not in later]


async def _all_traces(match_ids: list[str], seat: Seat) -> list[_Trace]:
    """The latest first. Nothing is written without them, since anyone may ask again and again."""
    found: dict[str, _Trace] = {}
    for some in store.in_batches(match_ids):
        found |= {trace.match_id: trace for trace in await in_database(_traces, some, seat)}
    return sorted(found.values(), reverse=True)


async def _forget(traces: list[_Trace], seat: Seat) -> int:
    """Returns how many messages it removed."""
    latest, for_hooks = traces[:ANNOUNCED], hooks.heed_names(hooks.after_change)
    removed = 0
    for batch in store.in_batches(traces, REMOVED_AT_ONCE):
        removed += await in_database(_remove, batch, seat)
        for trace in batch:
            if for_hooks or trace in latest or trace.match_id in rooms.occupied():
                await _announce(trace)
    return removed


def _traces(match_ids: Sequence[str], seat: Seat) -> list[_Trace]:
    names = models.Seat.objects.filter(match=OuterRef("id"), colour=seat).exclude(name="")
    messages = models.Message.objects.filter(match=OuterRef("id"), seat=seat).exclude(text="")
    matches = models.Match.objects.filter(id__in=models.with_rematches(match_ids))
    left = matches.annotate(named=Exists(names), chatted=Exists(messages))
    left = left.filter(Q(named=True) | Q(chatted=True))
    return [_Trace(*row) for row in left.values_list("changed_at", "id", "named", "chatted")]


@timely_transaction()
def _remove(traces: Sequence[_Trace], seat: Seat) -> int:
    ids = [trace.match_id for trace in traces]
    with connection.cursor() as cursor:
        # One by one, to lock the matches in the same order as a group commit does.
        cursor.executemany(
            "UPDATE games_match SET chat_version = chat_version + %s WHERE id = %s",
            [(int(t.chatted), t.match_id) for t in sorted(traces, key=lambda t: t.match_id)],
        )
    named = models.Seat.objects.filter(match__in=ids, colour=seat).exclude(name="")
    renamed = list(named.values_list("match", flat=True))
    before = list(map(store.load, renamed)) if hooks.heed_names(hooks.in_transaction) else []
    models.Match.objects.filter(id__in=renamed).update(version=F("version") + 1)
    named.update(name="", seen_at=None)
    erasure.note()
    messages = chat.blank_messages(ids, seat)
    for old in before:
        new = replace(commands.without_name(old, seat), version=old.version + 1)
        hooks.run_in_transaction(old, new)
    return messages


async def _announce(trace: _Trace) -> None:
    with contextlib.suppress(Refusal):  # it is removed all the same, and sockets catch up
        if trace.named:
            table = await in_database(store.load, trace.match_id)
            await rooms.publish(table)
            hooks.run_after_change(table)
        if trace.chatted and (news := await in_database(chat.log, trace.match_id)):
            await rooms.announce(news)
