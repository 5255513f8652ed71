"""The notifications that are owed: writing them with the move, and claiming them to send."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games import runtime
from games.match.state import MatchState
from games.models import Match
from games.realtime import rooms
from notifications import occasions
from notifications.models import LastNotice, Notice, Subscription
from scoring.seats import Seat, other

CLAIM_SECONDS = 20  # longer than a push and the write after it may take
RECONNECT_SECONDS = 3  # for a page whose socket has died to come back by itself
RETRY_SECONDS = (5, 20, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600)

# One statement, in plain SQL, since a move pays for it. A browser that subscribed by its cookie
# and by a token too gets one notice. A claim outlasts the row's replacement, to keep the order.
_WRITE = """
    INSERT INTO notifications_notice AS notice
        (subscription_id, match_id, seat, kind, version, moves, tries, due_at)
    SELECT MAX(subscription.id), %s, %s, %s, %s, %s, 0, %s
    FROM games_seat seat
    JOIN games_credential credential ON credential.seat_id = seat.id
    JOIN notifications_subscription subscription ON subscription.holder = credential.digest
    WHERE seat.match_id = %s AND seat.colour = %s AND credential.digest != %s
    GROUP BY subscription.endpoint
    ON CONFLICT (subscription_id, match_id, seat) DO UPDATE SET
        replaced = CASE
            WHEN 'newcomer' IN (notice.kind, notice.replaced) THEN 'newcomer'
            WHEN notice.moves < excluded.moves THEN ''
            WHEN notice.kind IN ('call_off', 'rematch', 'return') THEN notice.replaced
            ELSE notice.kind
        END,
        kind = excluded.kind, version = excluded.version, moves = excluded.moves,
        tries = 0, due_at = excluded.due_at
"""


def write_owed(old: MatchState | None, new: MatchState, **_: Any) -> None:
    """In the move's transaction. A player who is known to be looking costs no query."""
    owed = occasions.of_change(old, new)
    if old and occasions.is_by_visits(new):
        owed = _once_a_visit(old, new, owed)
    for seat, kind in owed.items():
        if kind == Notice.Kind.NEWCOMER:  # for the seat's earlier browsers, whoever is looking
            _write(new, seat, kind, but=new.seat_requests.for_seat(seat)[-1].digest)
        elif not rooms.is_watching(new.id if old else _first_seen_in(new), seat):
            _write(new, seat, kind)


def _once_a_visit(
    old: MatchState, new: MatchState, owed: dict[Seat, Notice.Kind]
) -> dict[Seat, Notice.Kind]:
    """A player who left with something still to do gets no new move from their friend's visit, and
    so would hear nothing of it."""
    for seat in occasions.after_visit(old, new) - owed.keys():
        if not LastNotice.objects.filter(
            match=new.id, seat=seat, moves=new.match.moves_made(seat)
        ).exists():
            owed = owed | {seat: Notice.Kind.TURN}
    for seat in owed:
        if not rooms.is_watching(new.id, seat):
            moves = new.match.moves_made(seat)
            LastNotice.objects.update_or_create(
                match_id=new.id, seat=seat, defaults={"moves": moves}
            )
    return owed


def write_invitation(state: MatchState, digests: Collection[str], **_: Any) -> None:
    """The friend has no seat there yet, by which to find their subscriptions."""
    theirs = Subscription.objects.filter(holder__in=digests)
    Notice.objects.bulk_create(
        Notice(
            subscription_id=subscription,
            match_id=state.id,
            seat=other(state.match.host),
            kind=Notice.Kind.INVITED,
            version=state.version,
            moves=0,
            due_at=runtime.world().now(),
        )
        for subscription in dict(theirs.order_by("id").values_list("endpoint", "id")).values()
    )


def write_missed(state: MatchState, seat: Seat, **_: Any) -> None:
    """A socket that has died counted as looking until now, so nothing was written for it."""
    if kind := occasions.of_waiting(state, seat):
        _write(state, seat, kind, delay=RECONNECT_SECONDS)


def _write(
    state: MatchState, seat: Seat, kind: Notice.Kind, but: str = "", delay: float = 0
) -> None:
    moves, due_at = state.match.moves_made(seat), runtime.world().now() + delay
    notice: list[str | float] = [state.id, seat, kind.value, state.version, moves, due_at]
    with connection.cursor() as cursor:
        cursor.execute(_WRITE, [*notice, state.id, seat, but])


def _first_seen_in(new: MatchState) -> str:
    """As a rematch starts, its players are still looking at the match before it."""
    return Match.objects.filter(rematch=new.id).values_list("id", flat=True).first() or new.id


def _due() -> QuerySet[Notice]:
    now = runtime.world().now()
    return Notice.objects.filter(due_at__lte=now, claimed_until__lte=now)


def due(most: int, but: list[int]) -> list[Notice]:
    allowed = _due().filter(subscription__quiet_until__lte=runtime.world().now())
    return list(
        allowed.exclude(id__in=but).select_related("subscription").order_by("due_at")[:most]
    )


def claim(notice: Notice) -> bool:
    """False if another process has it, or if it was replaced. A claim runs out by itself, so the
    notice outlives a process that dies with it."""
    same = _due().filter(id=notice.id, version=notice.version, tries=notice.tries)
    return bool(same.update(claimed_until=runtime.world().now() + CLAIM_SECONDS))


def discard(notice: Notice) -> None:
    Notice.objects.filter(id=notice.id, version=notice.version).delete()


def finish(notice: Notice) -> None:
    """End a claim for good. A notice that has taken the row meanwhile is then free to go."""
    discard(notice)
    _release(notice)


def postpone(notice: Notice, asked: float) -> None:
    """End a claim after a failure. `asked` is how long the service wants to be left alone."""
    now = runtime.world().now()
    if asked:
        same = Subscription.objects.filter(endpoint=notice.subscription.endpoint)
        same.update(quiet_until=now + asked)
    if notice.tries >= len(RETRY_SECONDS):
        discard(notice)
    else:
        failed = Notice.objects.filter(id=notice.id, version=notice.version)
        failed.update(tries=notice.tries + 1, due_at=now + RETRY_SECONDS[notice.tries])
    _release(notice)


def _release(notice: Notice) -> None:
    Notice.objects.filter(id=notice.id).update(claimed_until=0)
