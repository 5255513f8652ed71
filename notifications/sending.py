"""The background job that sends what the outbox holds.

Its writes stay out of the moves' group commit, whose order of locks they would break.
"""

import asyncio
import logging
from importlib import import_module
from typing import cast

from django.db.models import Q

from games import runtime
from games.friends import nicknames, pairs
from games.metrics import metrics
from games.models import Credential
from games.players import access, credentials
from games.realtime import rooms
from games.storage import store
from games.storage.database import in_database
from notifications import messages, occasions, outbox, services, subscriptions, vapid
from notifications.models import Notice
from scoring.refusal import Refusal
from scoring.seats import Seat

POLL_SECONDS = 0.5
MOST_AT_ONCE = 100

logger = logging.getLogger(__name__)

_in_hand = runtime.per_process(dict[int, asyncio.Task[None]])


async def send_due() -> None:
    """Each notice gets a task of its own, so a service that hangs holds up no other."""
    in_hand = _in_hand()
    if room := MOST_AT_ONCE - len(in_hand):
        for notice in await in_database(outbox.due, room, but=list(in_hand)):
            in_hand[notice.id] = runtime.spawn(_settle(notice))


async def _settle(notice: Notice) -> None:
    try:
        await _send_if_owed(notice)
    except Refusal:
        raise  # the database is failing, and the notice stays in it
    except Exception:
        metrics().notifications_failed.inc()
        logger.exception("Match %s: a notification failed", notice.match_id)
        await in_database(outbox.postpone, notice, 0)
    finally:
        del _in_hand()[notice.id]


async def _send_if_owed(notice: Notice) -> None:
    seat, subscription = cast(Seat, notice.seat), notice.subscription
    # Its libraries take half a second to import, which only a server that sends should spend.
    await asyncio.to_thread(import_module, "notifications.web_push")
    from notifications import web_push

    key = await in_database(vapid.key)
    state = await in_database(store.load, notice.match_id)
    service = services.origin_of(subscription.endpoint)  # the operator may have withdrawn it
    kind = occasions.still_owed(notice, state, seat)
    if not (service and kind and await _is_for_holder(notice, kind)):
        await in_database(outbox.discard, notice)
        return
    holder = subscription.holder
    nickname = await in_database(nicknames.in_match, holder, state.id, client=holder)
    if not await in_database(outbox.claim, notice):
        return
    message = messages.message(kind, state, seat, subscription, nickname)
    authorization = vapid.authorization(key, service, subscription.site)
    answer = await web_push.send(subscription, message, authorization)
    if answer.outcome == "sent":
        metrics().notifications_sent.inc()
    else:
        metrics().notifications_failed.inc()
        logger.warning("Match %s: no notification through %s: %s", state.id, service, answer.why)
    if answer.outcome == "gone":
        await in_database(subscriptions.end_at, subscription.endpoint)
    elif answer.outcome == "later":
        await in_database(outbox.postpone, notice, answer.retry_after)
    else:
        await in_database(outbox.finish, notice)


async def _is_for_holder(notice: Notice, kind: str) -> bool:
    """Whether the subscription's holder still has the seat, and hasn't seen the change."""
    holder, here = notice.subscription.holder, Q(match=notice.match_id, seat__colour=notice.seat)
    if kind == Notice.Kind.INVITED:
        return (await in_database(_circle, notice)).is_invited_to(notice.match_id)
    if kind == Notice.Kind.NEWCOMER:
        own = await in_database(credentials.tied_to, holder)
        return await in_database(access.newcomers(own).filter(here).exists)
    held = Credential.objects.filter(here, digest=holder).select_related("match")
    if (credential := await in_database(held.first)) is None:
        return False
    if credential.match.unfriended:  # it stays quiet, unless the two are friends again
        pair = (await in_database(_circle, notice)).pair_in(notice.match_id)
        if not (pair and pair.are_friends):
            return False
    return notice.seat not in await rooms.watchers(notice.match_id)


def _circle(notice: Notice) -> pairs.Circle:
    """No client has asked, so the holder pays for the reading."""
    return pairs.circle_of(notice.subscription.holder, client=notice.subscription.holder)
