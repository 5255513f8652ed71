"""The one place that decides who sees what. It lists what goes in; nothing is ever taken out."""

from typing import NamedTuple

from msgspec import structs

from games.match import shared_device
from games.match.state import MatchState
from games.protocol.outgoing import (
    BoardSize,
    Clocks,
    KindView,
    MatchView,
    OwnRequest,
    Players,
    PlayerView,
    Returning,
    RoundTime,
    RoundView,
    RowView,
    SpareView,
)
from scoring import endings, finish_line, timing
from scoring.pegs import Pegs
from scoring.refusal import N_, Refusal
from scoring.round import Round, Row
from scoring.rules import Rules, preset_name
from scoring.seats import Seat, other


class Viewer(NamedTuple):
    seat: Seat | None = None  # None for a spectator
    may_see_code: bool = False  # matters only if the match's kind `hides_pegs`
    sealed_round: int = 0  # whose code was hidden before this viewer was let into the seat

    def require_unsealed(self, number: int) -> None:
        """Any answer to a spare would tell something of the code."""
        if number == self.sealed_round > 0:
            message = N_("This code was hidden in another browser, so no spare can be kept here.")
            raise Refusal("not_allowed", message)

    def require_code_access(self) -> None:
        if not self.may_see_code:
            message = N_("You can see this once you have broken the code, or it has closed.")
            raise Refusal("not_allowed", message)


def _with_pegs(public: MatchView, state: MatchState, may_see_code: bool) -> MatchView:
    """If others play the same code, the public sees only keys. The player sees the pegs too, but
    may have to break the code to learn it. Whoever may know the code sees both."""
    if not state.kind.hides_pegs:
        return public
    shows_code = may_see_code or state.kind.shows_code_at_end
    rounds = [
        structs.replace(
            shown,
            code=_code(round) if shows_code or round.solved else None,
            rows=[_row(row) for row in round.rows],
        )
        for shown, round in zip(public.rounds, state.match.rounds, strict=True)
    ]
    return structs.replace(public, rounds=rounds)


def for_viewer(public: MatchView, state: MatchState, viewer: Viewer, now: float) -> MatchView:
    """A player sees two things more than the public: a request for their friend's seat, and the
    code that they have hidden, with its spare. On a shared device they don't, since the breaker
    has it next."""
    you = viewer.seat
    if you or viewer.may_see_code:
        public = _with_pegs(public, state, viewer.may_see_code)
    if you is None:
        return public
    if state.kind.shared_device:
        return structs.replace(public, you=shared_device.in_hand(state.match))
    rounds = [
        structs.replace(shown, code=round.code, spare=_spare(round))
        if _sees_behind_cover(state, viewer, round)
        else shown
        for shown, round in zip(public.rounds, state.match.rounds, strict=True)
    ]
    request = state.seat_requests.waiting(other(you), now)
    returning = request and Returning(request.id, request.seat, request.sign)
    may_lapse = endings.can_lapse(state.owed_since.get(other(you)), now)
    return structs.replace(public, you=you, rounds=rounds, returning=returning, may_lapse=may_lapse)


def _sees_behind_cover(state: MatchState, viewer: Viewer, round: Round) -> bool:
    sealed = round.number in (state.sealed_round, viewer.sealed_round)
    return round.maker == viewer.seat and not round.ending and not sealed


def _spare(round: Round) -> SpareView | None:
    if round.spare is None:
        return None
    contradicts = round.contradicting(round.spare)
    return SpareView(round.spare, not contradicts, contradicts)


class Edition(NamedTuple):
    """A viewer is sent a new view only when this changes."""

    version: int = 0
    spares: int = 0


def edition(state: MatchState, viewer: Viewer) -> Edition:
    rounds = state.match.rounds[-2:] if state.match.rules.escape else ()
    seen = (round.spares_kept for round in rounds if _sees_behind_cover(state, viewer, round))
    return Edition(state.shown_version, sum(seen))


def own_request(state: MatchState, digest: str, now: float) -> OwnRequest | None:
    if request := state.seat_requests.by(digest):
        status = state.seat_requests.status_of(request, now)
        if status != "admitted":
            return OwnRequest(request.seat, request.sign, status)
    return None


def public_view(state: MatchState, now: float, game_now: float) -> MatchView:
    """What anyone may see. `now` is steady time, which measures waits and tells no date.
    Clocks are read at `game_now`."""
    match, kind = state.match, state.kind
    return MatchView(
        id=state.id,
        version=state.shown_version,
        phase=match.phase,
        you=None,
        host=match.host,
        reserved=state.invited_from is not None,
        tossed=not state.is_rematch,
        kind=KindView(kind.apart, kind.chat, kind.in_solo_record),
        opponent=state.opponent,
        computers=dict(state.computers),
        shared=kind.shared_device,
        moved=kind.moved,
        practice=kind.practice,
        challenge=state.challenge,
        coached=state.coached,
        proposal=len(match.proposals),
        rules=match.rules,
        preset=preset_name(match.rules),
        replaced_rules=_replaced_rules(state),
        players=Players(_player(state, "blue"), _player(state, "red")),
        rounds=[_round(state, round, now, game_now) for round in match.rounds],
        calling_off=match.calling_off,
        may_lapse=False,
        winner=match.result.winner if match.result else None,
        ending=match.result.ending if match.result else None,
        rematch_offers={offer.by: offer.rules for offer in match.rematch_offers},
        rematch=state.rematch,
        returning=None,
    )


def clocks(state: MatchState, game_now: float) -> Clocks:
    rounds = (round for round in state.match.rounds[-2:] if not round.ending)
    times = [RoundTime(round.number, *_times(round, game_now)) for round in rounds]
    return Clocks(state.shown_version, times)


def _replaced_rules(state: MatchState) -> Rules | None:
    """What the other player last proposed, so that the lobby can highlight the difference."""
    if state.match.phase != "lobby":
        return None
    *earlier, current = state.match.proposals
    return next((p.rules for p in reversed(earlier) if p.by != current.by), None) or (
        earlier[-1].rules if earlier else None
    )


def _player(state: MatchState, seat: Seat) -> PlayerView | None:
    if seat not in state.names:
        return None
    return PlayerView(state.names[seat], seat in state.match.agreed, state.match.score(seat))


def _round(state: MatchState, round: Round, now: float, game_now: float) -> RoundView:
    waited, keys_only = round.waited(now), state.kind.hides_pegs
    time_left, claim_in = _times(round, game_now) if round.rules.clock else (None, None)
    stakes = finish_line.stakes(state.match, round, state.computers)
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
        sealed=not round.ending and round.number in state.sealed_seats.values(),
        waited=None if waited is None else int(waited),
        solved=round.solved,
        ending=round.ending,
        score=round.score,
        time_left=time_left,
        claim_in=claim_in,
        hints=len(round.hinted),
        hinted=round.hinted,
        wins_by=stakes.wins_by,
        missed_line=stakes.missed_line,
        loses_after=stakes.loses_after,
        spare=None,
        escaped=round.escaped,
        paused=round.paused,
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
