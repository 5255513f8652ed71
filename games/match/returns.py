"""Getting a seat back: what asking and answering do to a table."""

from dataclasses import replace

from games import protocol
from games.identity import new_match_id
from games.match import commands, sealed_codes
from games.match.seat_requests import SIGN_LENGTH, Answer, SeatRequest
from games.match.table import Table
from games.world import World
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat


def can_be_asked(table: Table) -> bool:
    """Whether each seat has a person who could vouch for the other."""
    two_people = len(table.names) == len(SEATS) and not (table.computers or table.shared)
    return two_people and not (table.match.result and table.match.result.ending == "cancelled")


def ask(table: Table, seat: Seat, digest: str, browser: str | None, world: World) -> Table:
    if not can_be_asked(table):
        raise Refusal("not_allowed", N_("This match has no other player who could let you in."))
    now, colours = world.now(), range(table.match.rules.colours)
    if (waiting := table.seat_requests.waiting(seat, now)) and waiting.digest == digest:
        return table
    sign = tuple(world.chance.choices(colours, k=SIGN_LENGTH))
    request = SeatRequest(new_match_id(world.chance), seat, sign, now, digest, browser)
    return replace(table, seat_requests=table.seat_requests.with_request(request))


def answer(table: Table, by: Seat, request_id: str, given: Answer, world: World) -> Table:
    requests = table.seat_requests.answered(by, request_id, given, world.now())
    return table if requests is table.seat_requests else replace(table, seat_requests=requests)


def seal(table: Table, seat: Seat, world: World) -> Table:
    """Keep the code that this seat has hidden from whoever gets the seat from now on."""
    if table.match.rules.clock:
        table = commands.fall_flags(table, world)
    if (round := sealed_codes.hidden_by(table, seat)) is None:
        return table
    table = commands.apply(table, seat, protocol.AutoKeys(round.number), world=world)
    return replace(table, sealed_seats={**table.sealed_seats, seat: round.number})
