"""Getting a seat back: what asking and answering do to a match."""

from dataclasses import replace

from games.match import moves, sealed_codes
from games.match.ids import new_match_id
from games.match.seat_requests import SIGN_LENGTH, Answer, SeatRequest
from games.match.state import MatchState
from games.match.world import World
from games.protocol import incoming
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat


def can_be_asked(state: MatchState) -> bool:
    """Whether each seat has a person who could vouch for the other."""
    kind, result = state.kind, state.match.result
    two_people = len(state.names) == len(SEATS) and kind.two_people and not kind.shared_device
    return two_people and not (result and result.ending == "cancelled")


def ask(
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


def answer(state: MatchState, by: Seat, request_id: str, given: Answer, world: World) -> MatchState:
    requests = state.seat_requests.answered(by, request_id, given, world.now())
    return state if requests is state.seat_requests else replace(state, seat_requests=requests)


def seal(state: MatchState, seat: Seat, world: World) -> MatchState:
    """Keep the code that this seat has hidden from whoever gets the seat from now on."""
    if state.match.rules.clock:
        state = moves.end_timed_out_rounds(state, world)
    if (round := sealed_codes.hidden_by(state, seat)) is None:
        return state
    state = moves.apply(state, seat, incoming.AutoKeys(round.number), world)
    return replace(state, sealed_seats={**state.sealed_seats, seat: round.number})
