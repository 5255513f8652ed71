"""The one writer. Forms, the API and sockets all change a match through here.

A change is worked out on a table of some version, and commits only if that version still stands,
so racing processes can't both win. It is published after the commit.
"""

import contextlib
import logging
from collections.abc import Callable, Iterable

from django.db import IntegrityError, transaction

from games import background, identity, moves, protocol, rooms, signals, store, talk, traces
from games.commits import committed
from games.database import in_database, timely_transaction
from games.table import Table
from scoring.refusal import Refusal
from scoring.seats import Seat, other

Step = Callable[[Table], Table]
Also = Callable[[Table], object]

logger = logging.getLogger(__name__)


async def create(table: Table, secret: str) -> Table:
    """If this secret has made a match with that id already, the answer is that match."""

    def insert() -> Table | None:
        try:
            with timely_transaction():
                stored = store.insert(table)
                identity.admit(table.id, table.match.host, secret)
        except IntegrityError:
            if not identity.seat_of(table.id, secret):
                raise
            return None
        return stored

    stored = await in_database(insert)
    if stored is None:
        return await in_database(store.load, table.id)
    logger.info("Match %s: created, opponent %s", table.id, table.opponent)
    _follow_up(stored)
    return stored


async def join(match_id: str, name: str, secret: str, agreeing_to: int | None = None) -> Table:
    return await _seat(match_id, secret, lambda table: moves.seat_guest(table, name, agreeing_to))


async def join_with(
    match_id: str, name: str, secret: str, answer: protocol.Agree | protocol.Propose
) -> Table:
    """Join and answer the rules in one change, or do neither."""
    return await _seat(match_id, secret, lambda table: moves.seat_guest_with(table, name, answer))


async def _seat(match_id: str, secret: str, step: Step) -> Table:
    return await background.see_through(  # the host must hear of the guest
        _change(
            match_id,
            step,
            also=lambda table: identity.admit(match_id, other(table.match.host), secret),
        )
    )


async def play(match_id: str, seat: Seat, move: protocol.Move) -> Table:
    also = _open_rematch if isinstance(move, protocol.Rematch) else None
    away = await rooms.absentees(match_id) if isinstance(move, protocol.AutoKeys) else ()
    table = await _change(match_id, lambda table: moves.apply(table, seat, move, away), also)
    if also and table.rematch and table.computer:  # it may have the first move there
        with contextlib.suppress(Refusal):
            _follow_up(await in_database(store.load, table.rematch))
    return table


async def say(match_id: str, seat: Seat, chat: protocol.Chat) -> None:
    if news := await in_database(talk.add_message, match_id, seat, chat):
        await rooms.announce(news)


async def forget(seats: Iterable[tuple[str, Seat]]) -> None:
    """Remove a player's name and messages from these matches and all in their series of
    rematches. The rounds stay, for the friend's sake."""
    await background.see_through(_forget_all(seats))


async def _forget_all(seats: Iterable[tuple[str, Seat]]) -> None:
    done: set[tuple[str, Seat]] = set()
    for held, seat in seats:
        if (held, seat) not in done:
            for match_id in await in_database(store.series, held):
                await _forget(match_id, seat)
                done.add((match_id, seat))
    await in_database(traces.scrub)


async def _forget(match_id: str, seat: Seat) -> None:
    """With nothing to remove this costs little, since anyone may repeat it."""
    if (await in_database(store.load, match_id)).names[seat]:
        await _change(match_id, lambda table: moves.without_name(table, seat))
        traces.left()
    if await in_database(talk.remove_messages, match_id, seat):
        traces.left()
        if news := await in_database(talk.log, match_id):
            await rooms.announce(news)


def _open_rematch(table: Table) -> None:
    """In the transaction that agrees to it, so that two acceptances can't make two matches."""
    if table.rematch:
        store.insert(moves.next_table(table))
        identity.carry_over(table.id, table.rematch)


async def _change(match_id: str, step: Step, also: Also | None = None) -> Table:
    table = await committed(match_id, lambda: _commit(match_id, step, also))
    await rooms.publish(table)
    _follow_up(table)
    return table


def _follow_up(table: Table) -> None:
    for follower in signals.after_change:
        follower(table)


def _commit(match_id: str, step: Step, also: Also | None) -> Table:
    # The remembered table saves a read. A commit proves that it was current; a refusal or a
    # repeat proves nothing, so those are tried again on the stored one.
    if table := store.remembered(match_id):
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
    saved = store.save(old, new, also)
    if saved and new.match.phase != old.match.phase:
        transaction.on_commit(lambda: logger.info("Match %s: %s", new.id, new.match.phase))
    return saved
