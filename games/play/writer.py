"""The one writer. Forms, the API and sockets all change a match through here.

A change is worked out on a table of some version, and commits only if that version still stands,
so racing processes can't both win. It is published after the commit.
"""

import contextlib
import logging
from collections import Counter
from collections.abc import Callable, Iterable

from django.db import IntegrityError, transaction

from games import identity, protocol, runtime
from games.delivery import rooms
from games.match import commands
from games.match.table import Table
from games.play import forgetting, hooks
from games.play.chat import add_message
from games.storage import cache, game_time, store
from games.storage.database import in_database, timely_transaction
from games.storage.group_commit import RefusedAfterWriting, committed
from scoring.refusal import Refusal
from scoring.seats import Seat, other

Step = Callable[[Table], Table]
Also = Callable[[Table], object]

logger = logging.getLogger(__name__)


async def create(
    table: Table, secret: str, other_secret: str | None = None, also: Also | None = None
) -> Table:
    """Store a new match, and call `also` in its transaction. If this secret has created one with
    that id already, return that."""

    def insert() -> Table | None:
        try:
            with timely_transaction():
                stored = _insert(table)
                _take_seat(table, table.match.host, secret)
                if other_secret:
                    _take_seat(table, other(table.match.host), other_secret)
                if also:
                    also(stored)
                hooks.run_in_transaction(None, stored)
        except IntegrityError:
            if not identity.seat_of(table.id, secret):
                raise
            return None
        return stored

    stored = await in_database(insert)
    if stored is None:
        return await in_database(store.load, table.id)
    logger.info("Match %s: created, opponent %s", table.id, table.opponent)
    hooks.run_after_change(stored)
    return stored


async def join(match_id: str, name: str, secret: str, agreeing_to: int | None = None) -> Table:
    return await _seat(
        match_id,
        secret,
        lambda table: commands.seat_guest(table, name, agreeing_to, game_time.world()),
    )


async def join_with(
    match_id: str, name: str, secret: str, answer: protocol.Agree | protocol.Propose
) -> Table:
    """Join and answer the rules in one change, or do neither."""
    return await _seat(
        match_id,
        secret,
        lambda table: commands.seat_guest_with(table, name, answer, game_time.world()),
    )


async def _seat(match_id: str, secret: str, step: Step) -> Table:
    return await runtime.see_through(  # the host must be told, even if the guest hangs up
        change(
            match_id,
            step,
            also=lambda table: _take_seat(table, other(table.match.host), secret),
        )
    )


def _take_seat(table: Table, seat: Seat, secret: str) -> None:
    identity.admit(table.id, seat, identity.Holder(identity.digest(secret)))


async def play(match_id: str, seat: Seat, move: protocol.Move) -> Table:
    also = _open_rematch if isinstance(move, protocol.Rematch) else None
    away = await rooms.absentees(match_id) if isinstance(move, protocol.AutoKeys) else ()
    table = await change(
        match_id, lambda table: commands.apply(table, seat, move, away, game_time.world()), also
    )
    if also and table.rematch:  # a new match, in which the computer may have the first move
        with contextlib.suppress(Refusal):
            hooks.run_after_change(await in_database(store.load, table.rematch))
    return table


async def fall_flags(match_id: str) -> Table:
    return await change(match_id, lambda table: commands.fall_flags(table, game_time.world()))


async def move_off_shared_device(match_id: str, seat: Seat, secret: str) -> None:
    """That browser takes this seat, and leaves the shared device with the other one. This goes for
    the whole series, since a link from an earlier match opens the later ones too."""

    def reseat(table: Table) -> None:
        identity.change_seats(table.id, seat, secret)

    # Asked anew each time: a rematch may start meanwhile, and an earlier try may have broken off.
    while shared := await in_database(store.still_shared, match_id):
        for each in shared:
            await change(each, lambda table: commands.split(table, game_time.world()), reseat)
            await rooms.end_seats([each])


async def say(match_id: str, seat: Seat, chat: protocol.Chat) -> None:
    if news := await in_database(add_message, match_id, seat, chat):
        await rooms.announce(news)


async def forget(seats: Iterable[tuple[str, Seat]]) -> Counter[str]:
    """Remove a player's name and messages from these matches and their rematches.
    The rounds stay, since they are the other player's too."""
    return await runtime.see_through(forgetting.forget(seats))


def _insert(table: Table) -> Table:
    return store.insert(commands.with_clocks_started(table, game_time.world()))


def _open_rematch(table: Table) -> None:
    """In the transaction that agrees to it, so that two acceptances can't make two matches."""
    if table.rematch:
        rematch = _insert(commands.next_table(table, runtime.world()))
        identity.carry_over(table.id, table.rematch)
        hooks.run_in_transaction(None, rematch)


async def change(match_id: str, step: Step, also: Also | None = None) -> Table:
    table = await committed(match_id, lambda: _commit(match_id, step, also))
    await rooms.publish(table)
    hooks.run_after_change(table)
    return table


def change_too(match_id: str, step: Step) -> Table:
    """For an `also`: change another match in the same transaction. The caller publishes it."""
    return _commit(match_id, step, None)


def _commit(match_id: str, step: Step, also: Also | None) -> Table:
    # Try the cached table first: the save fails if it is out of date. A refusal or a resend saves
    # nothing, and so would not find that out. Those are worked out again on the stored table.
    if table := cache.remembered(match_id):
        with contextlib.suppress(Refusal):
            if (new := step(table)) is not table and (saved := _save(table, new, also)):
                return saved
    while True:
        table = store.load(match_id)
        if (new := step(table)) is table:
            return table
        if saved := _save(table, new, also):
            return saved


def _save(old: Table, new: Table, also: Also | None) -> Table | None:
    try:
        if saved := store.save(old, new, also):
            hooks.run_in_transaction(old, saved)
    except Refusal as refusal:
        raise RefusedAfterWriting(refusal) from None
    if saved and new.match.phase != old.match.phase:
        transaction.on_commit(lambda: logger.info("Match %s: %s", new.id, new.match.phase))
    return saved
