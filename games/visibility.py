"""The one place that decides who sees what. It lists what goes in; nothing is ever taken out."""

from typing import Any

from games.table import Table
from scoring.round import Round, Row
from scoring.rules import preset_name
from scoring.seats import SEATS, Seat

Json = dict[str, Any]


def view(table: Table, you: Seat | None, now: float) -> Json:
    """The match as a seat may see it, or as a spectator may if `you` is None."""
    match = table.match
    return {
        "type": "state",
        "id": table.id,
        "version": table.version,
        "phase": match.phase,
        "you": you,
        "host": match.host,
        "tossed": not table.is_rematch,
        "opponent": table.opponent,
        "proposal": len(match.proposals),
        "rules": match.rules,
        "preset": preset_name(match.rules),
        "replaced_rules": _replaced_rules(table),
        "players": {seat: _player(table, seat) for seat in SEATS},
        "rounds": [_round(round, you, now) for round in match.rounds],
        "calling_off": match.calling_off,
        "winner": match.result and match.result.winner,
        "ending": match.result and match.result.ending,
        "rematch_offers": {offer.by: offer.rules for offer in match.rematch_offers},
        "rematch": table.rematch,
    }


def _replaced_rules(table: Table) -> object:
    """What the other player last proposed, so that the lobby can highlight the difference."""
    *earlier, current = table.match.proposals
    if table.match.phase != "lobby":
        return None
    return next((p.rules for p in reversed(earlier) if p.by != current.by), None) or (
        earlier[-1].rules if earlier else None
    )


def _player(table: Table, seat: Seat) -> Json | None:
    if seat not in table.names:
        return None
    match = table.match
    return {"name": table.names[seat], "agreed": seat in match.agreed, "score": match.score(seat)}


def _round(round: Round, you: Seat | None, now: float) -> Json:
    may_see_code = round.ending or (you is not None and you == round.maker)
    waited = round.waited(now)
    return {
        "number": round.number,
        "maker": round.maker,
        "breaker": round.breaker,
        "phase": round.phase,
        "code": round.code if may_see_code else None,
        "rows": [_row(row) for row in round.rows],
        "auto_keys": round.auto_keys,
        "waited": None if waited is None else int(waited),
        "solved": round.ending == "solved",
        "ending": round.ending,
        "score": round.score,
    }


def _row(row: Row) -> Json:
    black, white = row.keys or (None, None)
    return {"pegs": row.pegs, "black": black, "white": white}
