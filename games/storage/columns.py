"""Each part of a `MatchState` as the columns of its database row, and back again."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from msgspec import convert, to_builtins

from games.match import kinds
from games.match.seat_requests import SeatRequests
from games.match.state import MatchState
from scoring import timing
from scoring.clock import Clock
from scoring.keys import Keys
from scoring.match import Match, Proposal, Result
from scoring.round import Round, Row
from scoring.rules import Rules, preset_name
from scoring.seats import Seat

Columns = dict[str, Any]
Stored = Mapping[str, Any]

OWED: dict[Seat, str] = {"blue": "blue_owes_since", "red": "red_owes_since"}
_NO_REQUESTS = SeatRequests()


def of_match(state: MatchState) -> Columns:
    match, requests = state.match, state.seat_requests
    return {
        "kind": state.kind.name,
        "is_rematch": state.is_rematch,
        "sealed_round": state.sealed_round,
        "seat_requests": None if requests == _NO_REQUESTS else to_builtins(requests),
        "challenge": state.challenge or "",
        "rematch_id": state.rematch,
        "invited_from_id": state.invited_from,
        "calling_off": match.calling_off or "",
        "winner": match.result.winner if match.result else "",
        "ending": match.result.ending if match.result else "",
        "rematch_offers": to_builtins(match.rematch_offers),
        "rules": to_builtins(match.rules),
        "preset": preset_name(match.rules) or "",
        "phase": match.phase,
        "to_move": " ".join(sorted(match.to_move)),
        "computer_to_move": state.computer_to_move is not None,
        **{column: _moment_or_none(state.owed_since.get(seat)) for seat, column in OWED.items()},
    }


def to_state(
    stored: Stored,
    proposals: Iterable[Proposal],
    seats: Mapping[Seat, Stored],
    rounds: Iterable[Round],
    round_ids: Iterable[int],
) -> MatchState:
    match = Match(
        tuple(proposals),
        frozenset(seats),
        tuple(rounds),
        stored["calling_off"] or None,
        Result(stored["winner"], stored["ending"]) if stored["winner"] else None,
        convert(stored["rematch_offers"], tuple[Proposal, ...]) if stored["rematch_offers"] else (),
    )
    requests = stored["seat_requests"]
    return MatchState(
        id=stored["id"],
        kind=kinds.BY_NAME[stored["kind"]],
        match=match,
        names={seat: held["name"] for seat, held in seats.items()},
        computers=_where_set(seats, "computer"),
        challenge=stored["challenge"] or None,
        version=stored["version"],
        round_ids=tuple(round_ids),
        rematch=stored["rematch_id"],
        is_rematch=stored["is_rematch"],
        seat_requests=convert(requests, SeatRequests) if requests else _NO_REQUESTS,
        sealed_round=stored["sealed_round"],
        sealed_seats=_where_set(seats, "sealed_round"),
        invited_from=stored["invited_from_id"],
        owed_since={seat: stored[col].timestamp() for seat, col in OWED.items() if stored[col]},
    )


def _where_set(seats: Mapping[Seat, Stored], column: str) -> dict[Seat, Any]:
    return {seat: held[column] for seat, held in seats.items() if held[column]}


def of_seats(state: MatchState) -> dict[Seat, Columns]:
    return {seat: _of_seat(state, seat) for seat in state.names}


def _of_seat(state: MatchState, seat: Seat) -> Columns:
    request = state.seat_requests.unanswered(seat)
    return {
        "name": state.names[seat],
        "computer": state.computers.get(seat, ""),
        "sealed_round": state.sealed_seats.get(seat, 0),
        "asked_at": request and request.asked_at,
    }


def of_proposal(proposal: Proposal) -> Columns:
    return {"by": proposal.by, "rules": to_builtins(proposal.rules)}


def to_proposal(stored: Stored) -> Proposal:
    return Proposal(stored["by"], Rules(**stored["rules"]))


def of_round(round: Round, match_rules: Rules) -> Columns:
    usual = round.rules is match_rules or round.rules == match_rules
    return {
        "rules": None if usual else to_builtins(round.rules),
        "maker": round.maker or "",
        "breaker": round.breaker,
        "code": round.code,
        "auto_keys": round.auto_keys,
        "ending": round.ending or "",
        "charged": round.charged,
        "score": round.score,
        "hinted": round.hinted or None,
        "spare": round.spare,
        "spares_kept": round.spares_kept,
        "escaped": round.escaped,
        "pause_after": round.pause_after,
        "clock_used": round.clock.used,
        "clock_since": round.clock.since,
        "deadline": timing.deadline(round),
    }


def to_round(stored: Stored, number: int, match_rules: Rules, rows: Iterable[Row]) -> Round:
    return Round(
        match_rules if stored["rules"] is None else Rules(**stored["rules"]),
        number,
        stored["maker"] or None,
        stored["breaker"],
        None if stored["code"] is None else tuple(stored["code"]),
        tuple(rows),
        stored["auto_keys"],
        stored["ending"] or None,
        Clock(stored["clock_used"], stored["clock_since"]),
        tuple(stored["hinted"] or ()),
        None if stored["spare"] is None else tuple(stored["spare"]),
        stored["spares_kept"],
        stored["escaped"],
        stored["pause_after"],
    )


def of_row(row: Row) -> Columns:
    black, white = row.keys or (None, None)
    return {"pegs": row.pegs, "black": black, "white": white, "sent_at": moment(row.sent_at)}


def to_row(stored: Stored) -> Row:
    keys = None if stored["black"] is None else Keys(stored["black"], stored["white"])
    return Row(tuple(stored["pegs"]), keys, stored["sent_at"].timestamp())


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _moment_or_none(seconds: float | None) -> datetime | None:
    return None if seconds is None else moment(seconds)
