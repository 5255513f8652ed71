"""Getting a seat back: a player who has lost their browser asks, and their friend answers."""

from django.conf import settings

from games import identity, protocol, runtime
from games.delivery import rooms
from games.identity import Holder, Kind, Role
from games.match import returns
from games.match.seat_requests import SeatRequest
from games.match.table import Table
from games.play import writer
from games.storage import game_time, store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.seats import Seat, other


async def ask(match_id: str, seat: Seat, secret: str, browser: str | None = None) -> SeatRequest:
    """`browser` is its label, if the secret is a cookie."""
    for each in {match_id, await in_database(store.latest_rematch, match_id)}:
        if (await rooms.call_roll(each))[seat]:
            message = N_(
                "That seat is open in another browser. Close the match there,"
                " and ask again in half a minute."
            )
            raise Refusal("not_allowed", message)

    def step(table: Table) -> Table:
        world = runtime.world()
        asked = returns.ask(table, seat, identity.digest(secret), browser, world)
        if settings.RATE_LIMITS and asked is not table:
            table.seat_requests.check_rate(seat, world.now())
        return asked

    return _latest(await runtime.see_through(writer.change(match_id, step)), seat)


async def turn_away(match_id: str, by: Seat, command: protocol.TurnAway) -> Table:
    return await writer.change(
        match_id,
        lambda table: returns.answer(table, by, command.request, "turned_away", runtime.world()),
    )


async def admit(match_id: str, by: Seat, command: protocol.Admit) -> Table:
    """The seat comes with its rematches, so the last of those is sealed in the same transaction."""
    seat = other(by)

    def seal(table: Table) -> Table:
        return returns.seal(table, seat, game_time.world())

    def step(table: Table) -> Table:
        answered = returns.answer(table, by, command.request, "admitted", runtime.world())
        return table if answered is table else seal(answered)

    def let_in(table: Table) -> None:
        if table.rematch:
            writer.change_too(store.latest_rematch(match_id), seal)
        identity.admit(match_id, seat, _holder(_latest(table, seat)))

    table = await writer.change(match_id, step, let_in)
    latest = await in_database(store.latest_rematch, match_id)
    if latest != match_id:
        await writer.change(latest, lambda table: table)  # sends its views
    await rooms.end_seats(list({match_id, latest}))  # the seat's earlier browsers are told
    return table


def _latest(table: Table, seat: Seat) -> SeatRequest:
    return table.seat_requests.for_seat(seat)[-1]


def _holder(request: SeatRequest) -> Holder:
    kind = Kind.OWN if request.browser is None else Kind.DEVICE
    return Holder(request.digest, kind, Role.RETURNED, request.browser or "", request.digest)
