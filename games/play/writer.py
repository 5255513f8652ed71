"""The one writer. Forms, the API and sockets all change a match through here.

A change is worked out on one version of the match, and commits only if that version still stands,
so racing processes can't both win. It is published after the commit.
"""

import contextlib
import logging
import time
from collections.abc import Callable
from functools import partial

from django.db import IntegrityError, transaction

from games import runtime, signals
from games.match import moves
from games.match.state import MatchState
from games.metrics import metrics
from games.models import Match
from games.players import credentials, identity
from games.protocol import incoming
from games.realtime import rooms
from games.storage import cache, game_time, store
from games.storage.database import in_database, timely_transaction
from games.storage.group_commit import RefusedAfterWriting, committed
from scoring.refusal import N_, Refusal
from scoring.seats import Seat, other

Step = Callable[[MatchState], MatchState]
Also = Callable[[MatchState], object]

logger = logging.getLogger(__name__)


async def create(
    state: MatchState, secret: str, other_secret: str | None = None, also: Also | None = None
) -> MatchState:
    """Store a new match, and call `also` in its transaction. If this secret has created one with
    that id already, return that."""

    def insert() -> MatchState | None:
        try:
            with timely_transaction():
                stored = _insert(state)
                _take_seat(state, state.match.host, secret)
                if other_secret:
                    _take_seat(state, other(state.match.host), other_secret)
                if also:
                    also(stored)
                signals.match_saved.send(None, old=None, new=stored)
        except IntegrityError:
            if not credentials.seat_of(state.id, secret):
                raise
            return None
        return stored

    stored = await in_database(insert)
    if stored is None:
        return await in_database(store.load, state.id)
    logger.info("Match %s: created, opponent %s", state.id, state.opponent)
    signals.match_changed.send_robust(None, state=stored)
    return stored


async def join(match_id: str, name: str, secret: str, agreeing_to: int | None = None) -> MatchState:
    return await _seat(
        match_id,
        secret,
        lambda state: moves.seat_guest(state, name, agreeing_to, game_time.world()),
    )


async def join_with(match_id: str, name: str, secret: str, answer: moves.Answer) -> MatchState:
    """Join and answer the rules in one change, or do neither."""
    return await _seat(
        match_id,
        secret,
        lambda state: moves.seat_guest_with(state, name, answer, game_time.world()),
    )


async def _seat(match_id: str, secret: str, step: Step) -> MatchState:
    def unless_reserved(state: MatchState) -> MatchState:
        if state.invited_from:
            raise reserved()
        return step(state)

    return await seat_guest(match_id, secret, unless_reserved)


async def seat_guest(match_id: str, secret: str, step: Step) -> MatchState:
    """The caller has made sure that a reserved seat is this player's."""

    def also(state: MatchState) -> None:
        _take_seat(state, other(state.match.host), secret)

    # The host must be told, even if the guest hangs up.
    return await runtime.shielded(change(match_id, step, also))


def reserved() -> Refusal:
    return Refusal("not_allowed", N_("This seat is kept for the friend who was invited."))


def _take_seat(state: MatchState, seat: Seat, secret: str) -> None:
    digest = identity.digest(secret)
    credentials.admit(state.id, seat, credentials.Holder(digest))
    if state.invited_from:
        credentials.bring_owners(state.invited_from, state.id, seat, digest)


async def play(match_id: str, seat: Seat, move: incoming.Move) -> MatchState:
    started = time.monotonic()
    also = _open_rematch if isinstance(move, incoming.Rematch) else None
    away = await rooms.absent_seats(match_id) if isinstance(move, incoming.AutoKeys) else ()
    state = await change(
        match_id, lambda state: moves.apply(state, seat, move, game_time.world(), away), also
    )
    metrics().moves.inc()
    metrics().move_seconds.observe(time.monotonic() - started)
    if also and state.rematch:  # a new match, in which the computer may have the first move
        with contextlib.suppress(Refusal):
            rematch = await in_database(store.load, state.rematch)
            signals.match_changed.send_robust(None, state=rematch)
    return state


async def keep_spare(match_id: str, seat: Seat, spare: incoming.Spare) -> MatchState:
    """It sends no `match_changed`, whose receivers might send the other player something."""
    step = partial(moves.keep_spare, seat=seat, spare=spare)
    state = await committed(match_id, lambda: _commit(match_id, step, None))
    await rooms.publish(state)
    return state


async def end_timed_out_rounds(match_id: str) -> MatchState:
    return await change(
        match_id, lambda state: moves.end_timed_out_rounds(state, game_time.world())
    )


async def move_off_shared_device(match_id: str, seat: Seat, secret: str) -> None:
    """That browser takes this seat, and leaves the shared device with the other one. This goes for
    the whole series, since a link from an earlier match opens the later ones too."""

    def reseat(state: MatchState) -> None:
        credentials.change_seats(state.id, seat, secret)

    # Asked anew each time: a rematch may start meanwhile, and an earlier try may have broken off.
    while shared := await in_database(store.still_shared, match_id):
        for each in shared:
            await change(each, lambda state: moves.split(state, game_time.world()), reseat)
            await rooms.end_seats([each])


def _insert(state: MatchState) -> MatchState:
    world = game_time.world()
    started = moves.with_clocks_started(state, world)
    return store.insert(moves.with_waits_noted(None, started, world.now()))


def _open_rematch(state: MatchState) -> None:
    """In the transaction that agrees to it, so that two acceptances can't make two matches."""
    if state.rematch:
        rematch = _insert(moves.rematch_of(state, runtime.world()))
        credentials.carry_over(state.id, state.rematch)
        # Only a match by a link makes two players friends again.
        Match.objects.filter(id=rematch.id, previous__unfriended=True).update(unfriended=True)
        signals.match_saved.send(None, old=None, new=rematch)


async def change(match_id: str, step: Step, also: Also | None = None) -> MatchState:
    state = await committed(match_id, lambda: _commit(match_id, step, also))
    await rooms.publish(state)
    signals.match_changed.send_robust(None, state=state)
    return state


def change_too(match_id: str, step: Step) -> MatchState:
    """For an `also`: change another match in the same transaction. The caller publishes it."""
    return _commit(match_id, step, None)


def _commit(match_id: str, step: Step, also: Also | None) -> MatchState:
    # Try the cached state first: the save fails if it is out of date. A refusal or a resend saves
    # nothing, and so would not find that out. Those are worked out again on the stored state.
    if state := cache.remembered(match_id):
        with contextlib.suppress(Refusal):
            if (new := step(state)) is not state and (saved := _save(state, new, also)):
                return saved
    while True:
        state = store.load(match_id)
        if (new := step(state)) is state:
            return state
        if saved := _save(state, new, also):
            return saved


def _save(old: MatchState, new: MatchState, also: Also | None) -> MatchState | None:
    new = moves.with_waits_noted(old, new, runtime.world().now())
    try:
        if saved := store.save(old, new, also):
            signals.match_saved.send(None, old=old, new=saved)
    except Refusal as refusal:
        raise RefusedAfterWriting(refusal) from None
    if saved and new.match.phase != old.match.phase:
        transaction.on_commit(lambda: logger.info("Match %s: %s", new.id, new.match.phase))
    return saved
