"""The background job that sends what the outbox holds."""

import asyncio
import logging
from functools import partial
from importlib import import_module
from typing import cast

from games import runtime
from games.delivery import rooms
from games.storage import store
from games.storage.database import in_database
from games.storage.group_commit import committed
from notifications import messages, occasions, outbox, services, subscriptions, vapid
from notifications.models import Notice
from scoring.refusal import Refusal
from scoring.seats import Seat

POLL_SECONDS = 0.5
MOST_AT_ONCE = 100

logger = logging.getLogger(__name__)

_in_hand = runtime.owned(dict[int, asyncio.Task[None]])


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
        logger.exception("Match %s: a notification failed", notice.match_id)
        await committed(notice.match_id, partial(outbox.postpone, notice, 0))
    finally:
        del _in_hand()[notice.id]


async def _send_if_owed(notice: Notice) -> None:
    seat, subscription = cast(Seat, notice.seat), notice.subscription
    # Its libraries take half a second to import, which only a server that sends should spend.
    await asyncio.to_thread(import_module, "notifications.web_push")
    from notifications import web_push

    key = await in_database(vapid.key)
    table = await in_database(store.load, notice.match_id)
    service = services.origin_of(subscription.endpoint)  # the operator may have withdrawn it
    owed = occasions.still_holds(notice.kind, table, seat, notice.moves)
    if not (service and owed) or seat in await rooms.watchers(table.id):
        await committed(table.id, partial(outbox.discard, notice))
        return
    if not await committed(table.id, partial(outbox.claim, notice)):
        return
    message = messages.message(notice.kind, table, seat, subscription)
    authorization = vapid.authorization(key, service, subscription.site)
    answer = await web_push.send(subscription, message, table.id, authorization)
    if answer.outcome != "sent":
        logger.warning("Match %s: no notification through %s: %s", table.id, service, answer.why)
    if answer.outcome == "gone":
        await committed(table.id, partial(subscriptions.end_at, subscription.endpoint))
    elif answer.outcome == "later":
        await committed(table.id, partial(outbox.postpone, notice, answer.retry_after))
    else:
        await committed(table.id, partial(outbox.finish, notice))
