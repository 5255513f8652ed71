"""Removing a player's name and messages from many matches at once.

A player may have thousands, so this writes to the columns, and loads only matches that are open.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from games import models, runtime, signals
from games.play import chat
from games.players import browsers, match_list
from games.realtime import home_news, rooms
from games.storage import erasure, store
from games.storage.database import async_to_sync, in_database, timely_transaction
from scoring.refusal import Refusal
from scoring.seats import SEATS, Seat

REMOVED_AT_ONCE = 50  # matches in one transaction, so that live moves never wait long
PUBLISHED = 10  # the latest matches. Another process's sockets in an older one wait for its sweep.


class _Found(NamedTuple):
    """A match that still has the player's name or messages."""

    changed_at: datetime
    match_id: str
    named: bool
    chatted: bool


def forget_player(digest: str) -> Counter[str]:
    """All that "Forget me" does for this browser's player. For a view or a command."""
    # Names first: if that fails, the browsers are still tied, and a second try reaches them all.
    removed = async_to_sync(forget)(match_list.seats(digest))
    untied, ended = browsers.unlink(digest)
    async_to_sync(rooms.end_seats)(ended)
    if untied:
        erasure.note()
        async_to_sync(erasure.empty_log)()
    return removed + untied


async def forget(seats: Iterable[tuple[str, Seat]]) -> Counter[str]:
    """From these matches and their rematches. The rounds stay, since they are the other player's
    too. Returns how many `messages` went, how many matches lost `names`, and other apps' counts."""
    return await runtime.shielded(_forget(list(seats)))


async def _forget(held: list[tuple[str, Seat]]) -> Counter[str]:
    removed, renamed = Counter[str](), set[str]()
    for seat in SEATS:
        ids = await _without_rematches([match_id for match_id, colour in held if colour == seat])
        for some in store.in_batches(ids):
            removed += await in_database(_tell_other_apps, some, seat)
        for _ in range(2):  # a rematch that was agreed meanwhile has copied the name
            if not (found := await _find_all(ids, partial(_find, seat=seat))):
                break
            removed["messages"] += await _remove_all(found, seat)
            renamed.update(each.match_id for each in found if each.named)
            chatted = [each.match_id for each in found if each.chatted]
            await _remove_all(await _find_all(chatted, _find_rematches), seat)
    await erasure.empty_log()
    return removed + Counter(names=len(renamed))


def _tell_other_apps(match_ids: list[str], seat: Seat) -> Counter[str]:
    series = models.with_rematches(match_ids)
    held = models.Credential.objects.filter(match__in=series, seat__colour=seat)
    if removed := signals.count_removed(signals.seats_forgotten, credentials=held):
        erasure.note()
    return removed


async def _without_rematches(match_ids: list[str]) -> list[str]:
    """One match leads to all its rematches, which each batch would otherwise walk again."""
    later: set[str] = set()
    for some in store.in_batches(match_ids):
        rematches = models.Match.objects.filter(id__in=some).values_list("rematch", flat=True)
        await in_database(later.update, rematches)
    return [match_id for match_id in match_ids if match_id not in later]


async def _find_all(
    match_ids: list[str], find: Callable[[Sequence[str]], list[_Found]]
) -> list[_Found]:
    """The latest first. Nothing is written without them, since anyone may ask again and again."""
    found: dict[str, _Found] = {}
    for some in store.in_batches(match_ids):
        found |= {each.match_id: each for each in await in_database(find, some)}
    return sorted(found.values(), reverse=True)


def _find(match_ids: Sequence[str], seat: Seat) -> list[_Found]:
    names = models.Seat.objects.filter(match=OuterRef("id"), colour=seat).exclude(name="")
    messages = models.Message.objects.filter(match=OuterRef("id"), seat=seat).exclude(text="")
    matches = models.Match.objects.filter(id__in=models.with_rematches(match_ids))
    left = matches.annotate(named=Exists(names), chatted=Exists(messages))
    left = left.filter(Q(named=True) | Q(chatted=True))
    return [_Found(*row) for row in left.values_list("changed_at", "id", "named", "chatted")]


def _find_rematches(match_ids: Sequence[str]) -> list[_Found]:
    """Their chats went on from these matches' chats, so their sockets must hear of the change."""
    later = models.Match.objects.filter(previous__in=models.with_rematches(match_ids))
    rows = later.values_list("changed_at", "id")
    return [_Found(*row, named=False, chatted=True) for row in rows]


async def _remove_all(found: list[_Found], seat: Seat) -> int:
    """Returns how many messages it removed."""
    latest, removed = found[:PUBLISHED], 0
    for batch in store.in_batches(found, REMOVED_AT_ONCE):
        removed += await in_database(_remove, batch, seat)
        home_news.note_players_of(each.match_id for each in batch if each.named)
        for each in batch:
            if each in latest or each.match_id in rooms.occupied():
                await _publish(each)
    return removed


@timely_transaction()
def _remove(found: Sequence[_Found], seat: Seat) -> int:
    ids = [each.match_id for each in found]
    models.bump_versions(
        views=[each.match_id for each in found if each.named],
        chats=[each.match_id for each in found if each.chatted],
    )
    named = models.Seat.objects.filter(match__in=[each.match_id for each in found if each.named])
    named.filter(colour=seat).update(name="", seen_at=None)
    erasure.note()
    return chat.blank_messages(ids, seat)


async def _publish(found: _Found) -> None:
    with contextlib.suppress(Refusal):  # it is removed all the same, and sockets catch up
        if found.named:
            state = await in_database(store.load, found.match_id)
            await rooms.publish(state)
            signals.name_removed.send_robust(None, state=state)
        if found.chatted and (log := await in_database(chat.log, found.match_id)):
            await rooms.broadcast(log)
