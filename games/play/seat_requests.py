"""Getting a seat back: a player who has lost their browser asks, and their friend answers."""

from dataclasses import replace

from django.conf import settings

from games import runtime
from games.friends import privacy
from games.match import moves, sealed_codes
from games.match.ids import new_match_id
from games.match.seat_requests import SIGN_LENGTH, Answer, SeatRequest
from games.match.state import MatchState
from games.match.world import World
from games.play import writer
from games.players import credentials, identity
from games.players.credentials import Holder, Kind, Role
from games.protocol import incoming
from games.realtime import rooms
from games.storage import game_time, store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat, other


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
        asked = _asked(state, seat, identity.digest(secret), browser, world)
        if settings.RATE_LIMITS and asked is not state:
            state.seat_requests.check_rate(seat, world.now())
        return asked

    return _latest(await runtime.shielded(writer.change(match_id, step)), seat)


async def turn_away(match_id: str, by: Seat, command: incoming.TurnAway) -> MatchState:
    return await writer.change(
        match_id,
        lambda state: _answered(state, by, command.request, "turned_away", runtime.world()),
    )


async def admit(match_id: str, by: Seat, command: incoming.Admit) -> MatchState:
    """The seat comes with its rematches, so the last of those is sealed in the same transaction."""
    seat = other(by)

    def seal(state: MatchState) -> MatchState:
        return _sealed(state, seat, game_time.world())

    def step(state: MatchState) -> MatchState:
        answered = _answered(state, by, command.request, "admitted", runtime.world())
        return state if answered is state else seal(answered)

    def let_in(state: MatchState) -> None:
        if state.rematch:
            writer.change_too(store.latest_rematch(match_id), seal)
        newcomer = _holder(_latest(state, seat))
        earlier = credentials.browsers_in(match_id).filter(seat__colour=seat)
        privacy.pass_on(list(earlier.values_list("digest", flat=True)), [newcomer.digest])
        credentials.admit(match_id, seat, newcomer)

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


def can_be_asked(state: MatchState) -> bool:
    """Whether each seat has a person who could vouch for the other."""
    kind, result = state.kind, state.match.result
    two_people = len(state.names) == len(SEATS) and kind.two_people and not kind.shared_device
    return two_people and not (result and result.ending == "cancelled")


def _asked(
    state: MatchState, seat: Seat, digest: str, browser: str | None, world: World
) -> MatchState:
    if not can_be_asked(state):
        raise Refusal("not_allowed", N_("This match has no other player who could let you in."))
    now, colours = world.now(), range(state.match.rules.colours)
    if (waiting := state.seat_requests.waiting(seat, now)) and waiting.digest == digest:
        return state
    sign = tuple(world.chance.choices(colours, k=SIGN_LENGTH))
    request = SeatRequest(new_match_id(world.chance), seat, sign, now, digest, browser)
    return replace(state, seat_requests=state.seat_requests.with_request(request))


def _answered(
    state: MatchState, by: Seat, request_id: str, given: Answer, world: World
) -> MatchState:
    requests = state.seat_requests.answered(by, request_id, given, world.now())
    return state if requests is state.seat_requests else replace(state, seat_requests=requests)


def _sealed(state: MatchState, seat: Seat, world: World) -> MatchState:
    """Keep the code that this seat has hidden from whoever gets the seat from now on."""
    if state.match.rules.clock:
        state = moves.end_timed_out_rounds(state, world)
    if (round := sealed_codes.hidden_by(state, seat)) is None:
        return state
    state = moves.apply(state, seat, incoming.AutoKeys(round.number), world)
    return replace(state, sealed_seats={**state.sealed_seats, seat: round.number})
