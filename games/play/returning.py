"""Getting a seat back: a player who has lost their browser asks, and their friend answers."""

from django.conf import settings

from games import runtime
from games.match import returns
from games.match.seat_requests import SeatRequest
from games.match.state import MatchState
from games.play import writer
from games.players import credentials, identity
from games.players.credentials import Holder, Kind, Role
from games.protocol import incoming
from games.realtime import rooms
from games.storage import game_time, store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.seats import Seat, other


async def ask(match_id: str, seat: Seat, secret: str, browser: str | None = None) -> SeatRequest:
    """`browser` is its label, if the secret is a cookie."""
    for each in {match_id, await in_database(store.latest_rematch, match_id)}:
        if (await rooms.count_sockets(each))[seat]:
            message = N_(
                "That seat is open in another browser. Close the match there,"
                " and ask again in half a minute."
            )
            raise Refusal("not_allowed", message)

    def step(state: MatchState) -> MatchState:
        world = runtime.world()
        asked = returns.ask(state, seat, identity.digest(secret), browser, world)
        if settings.RATE_LIMITS and asked is not state:
            state.seat_requests.check_rate(seat, world.now())
        return asked

    return _latest(await runtime.shielded(writer.change(match_id, step)), seat)


async def turn_away(match_id: str, by: Seat, command: incoming.TurnAway) -> MatchState:
    return await writer.change(
        match_id,
        lambda state: returns.answer(state, by, command.request, "turned_away", runtime.world()),
    )


async def admit(match_id: str, by: Seat, command: incoming.Admit) -> MatchState:
    """The seat comes with its rematches, so the last of those is sealed in the same transaction."""
    seat = other(by)

    def seal(state: MatchState) -> MatchState:
        return returns.seal(state, seat, game_time.world())

    def step(state: MatchState) -> MatchState:
        answered = returns.answer(state, by, command.request, "admitted", runtime.world())
        return state if answered is state else seal(answered)

    def let_in(state: MatchState) -> None:
        if state.rematch:
            writer.change_too(store.latest_rematch(match_id), seal)
        credentials.admit(match_id, seat, _holder(_latest(state, seat)))

    state = await writer.change(match_id, step, let_in)
    latest = await in_database(store.latest_rematch, match_id)
    if latest != match_id:
        await writer.change(latest, lambda state: state)  # sends its views
    await rooms.end_seats(list({match_id, latest}))  # the seat's earlier browsers are told
    return state


def _latest(state: MatchState, seat: Seat) -> SeatRequest:
    return state.seat_requests.for_seat(seat)[-1]


def _holder(request: SeatRequest) -> Holder:
    kind = Kind.OWN if request.browser is None else Kind.DEVICE
    return Holder(request.digest, kind, Role.RETURNED, request.browser or "", request.digest)
