"""The one place that decides who sees what. It lists what goes in; nothing is ever taken out."""

from typing import NamedTuple

from msgspec import structs

from games.match import shared_device
from games.match.table import Table
from games.outgoing import (
    BoardSize,
    Clocks,
    MatchView,
    OwnRequest,
    Players,
    PlayerView,
    Returning,
    RoundTime,
    RoundView,
    RowView,
)
from scoring import timing
from scoring.pegs import Pegs
from scoring.refusal import N_, Refusal
from scoring.round import Round, Row
from scoring.rules import Rules, preset_name
from scoring.seats import Seat, other


class Viewer(NamedTuple):
    seat: Seat | None = None  # None for a spectator
    insider: bool = False  # may know the code of the match's challenge; true if the match has none
    sealed_round: int = 0  # whose code was hidden before this viewer was let into the seat

    def require_insider(self) -> None:
        if not self.insider:
            message = N_("You can see this once you have broken the code, or it has closed.")
            raise Refusal("not_allowed", message)


def _with_pegs(public: MatchView, table: Table, insider: bool) -> MatchView:
    """Of a challenge's game the public sees only keys. Its player sees the pegs too, but learns
    the code only by breaking it. An insider sees both."""
    if not table.challenge:
        return public
    rounds = [
        structs.replace(
            shown,
            code=_code(round) if insider or round.solved or not table.is_attempt else None,
            rows=[_row(row) for row in round.rows],
        )
        for shown, round in zip(public.rounds, table.match.rounds, strict=True)
    ]
    return structs.replace(public, rounds=rounds)


def for_viewer(public: MatchView, table: Table, viewer: Viewer, now: float) -> MatchView:
    """A player sees two things more than the public: a request for their friend's seat, and the
    code that they have hidden. On a shared device they don't, since the breaker has it next."""
    you, sealed = viewer.seat, (table.sealed_round, viewer.sealed_round)
    if you or viewer.insider:
        public = _with_pegs(public, table, viewer.insider)
    if you is None:
        return public
    if table.shared:
        return structs.replace(public, you=shared_device.in_hand(table.match))
    rounds = [
        structs.replace(shown, code=round.code)
        if round.maker == you and not round.ending and round.number not in sealed
        else shown
        for shown, round in zip(public.rounds, table.match.rounds, strict=True)
    ]
    request = table.seat_requests.waiting(other(you), now)
    returning = request and Returning(request.id, request.seat, request.sign)
    return structs.replace(public, you=you, rounds=rounds, returning=returning)


def own_request(table: Table, digest: str, now: float) -> OwnRequest | None:
    if request := table.seat_requests.by(digest):
        status = table.seat_requests.status_of(request, now)
        if status != "admitted":
            return OwnRequest(request.seat, request.sign, status)
    return None


def public_view(table: Table, now: float, game_now: float | None = None) -> MatchView:
    """What anyone may see. `now` is steady time, which measures waits and tells no date.
    Clocks are read at `game_now`, by default the same as `now`."""
    match, game_now = table.match, now if game_now is None else game_now
    return MatchView(
        id=table.id,
        version=table.version,
        phase=match.phase,
        you=None,
        host=match.host,
        tossed=not table.is_rematch,
        opponent=table.opponent,
        computers=dict(table.computers),
        shared=table.shared,
        moved=table.moved,
        practice=table.practice,
        challenge=table.challenge,
        coached=table.coached,
        proposal=len(match.proposals),
        rules=match.rules,
        preset=preset_name(match.rules),
        replaced_rules=_replaced_rules(table),
        players=Players(_player(table, "blue"), _player(table, "red")),
        rounds=[_round(table, round, now, game_now) for round in match.rounds],
        calling_off=match.calling_off,
        winner=match.result.winner if match.result else None,
        ending=match.result.ending if match.result else None,
        rematch_offers={offer.by: offer.rules for offer in match.rematch_offers},
        rematch=table.rematch,
        returning=None,
    )


def clocks(table: Table, game_now: float) -> Clocks:
    rounds = (round for round in table.match.rounds[-2:] if not round.ending)
    return Clocks(table.version, [RoundTime(r.number, *_times(r, game_now)) for r in rounds])


def _replaced_rules(table: Table) -> Rules | None:
    """What the other player last proposed, so that the lobby can highlight the difference."""
    if table.match.phase != "lobby":
        return None
    *earlier, current = table.match.proposals
    return next((p.rules for p in reversed(earlier) if p.by != current.by), None) or (
        earlier[-1].rules if earlier else None
    )


def _player(table: Table, seat: Seat) -> PlayerView | None:
    if seat not in table.names:
        return None
    return PlayerView(table.names[seat], seat in table.match.agreed, table.match.score(seat))


def _round(table: Table, round: Round, now: float, game_now: float) -> RoundView:
    waited, keys_only = round.waited(now), bool(table.challenge)
    time_left, claim_in = _times(round, game_now) if round.rules.clock else (None, None)
    return RoundView(
        number=round.number,
        rules=round.rules,
        board=BoardSize(round.rules.pegs, round.rules.colours),
        maker=round.maker,
        breaker=round.breaker,
        phase=round.phase,
        code=None if keys_only else _code(round),
        rows=[_row(row, keys_only) for row in round.rows],
        auto_keys=round.auto_keys,
        sealed=not round.ending and round.number in table.sealed_seats.values(),
        waited=None if waited is None else int(waited),
        solved=round.solved,
        ending=round.ending,
        score=round.score,
        time_left=time_left,
        claim_in=claim_in,
        hints=len(round.hinted),
        hinted=round.hinted,
    )


def _times(round: Round, game_now: float) -> tuple[float | None, float | None]:
    return _shown(timing.time_left(round, game_now)), _shown(timing.claim_in(round, game_now))


def _shown(seconds: float | None) -> float | None:
    return None if seconds is None else round(max(0, seconds), 2)


def _code(round: Round) -> Pegs | None:
    return round.code if round.ending else None


def _row(row: Row, keys_only: bool = False) -> RowView:
    black, white = row.keys or (None, None)
    return RowView(None if keys_only else row.pegs, black, white)
