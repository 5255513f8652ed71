"""Who is looking at a match, and whether they may know a code that others play too."""

from typing import NamedTuple, cast

from django.http import HttpRequest

from games import signals
from games.match.state import MatchState
from games.match.visibility import Viewer
from games.players import credentials, identity
from scoring.seats import Seat


class CodeAccess(NamedTuple):
    """The answer to the signal `code_access_asked`."""

    known: bool = False  # the cookie or token has a part in that code, if not a seat here
    may_see_code: bool = False


def with_secret(state: MatchState, secret: str | None, is_token: bool = False) -> Viewer:
    """A cookie that opens nothing is a stranger's, but such a token is an error."""
    held = credentials.credential(state.id, secret) if secret else None
    seat = cast(Seat, held.seat.colour) if held else None
    if held and state.kind.shows_code_at_end:
        return Viewer(seat, may_see_code=True, sealed_round=held.sealed_round)
    access = _code_access(state, secret)
    if is_token and not (held or access.known or has_asked(state, secret)):
        raise identity.bad_token()
    return Viewer(seat, access.may_see_code)


def _code_access(state: MatchState, secret: str | None) -> CodeAccess:
    if not state.kind.hides_pegs:
        return CodeAccess(may_see_code=True)
    answers = signals.code_access_asked.send(None, challenge=state.challenge, secret=secret)
    return next((cast(CodeAccess, answer) for _, answer in answers), CodeAccess())


def has_asked(state: MatchState, secret: str | None) -> bool:
    """For a seat back. It is a spectator until it is let in."""
    return bool(secret and state.seat_requests.by(identity.digest(secret)))


def by_cookie(state: MatchState, request: HttpRequest) -> Viewer:
    return with_secret(state, identity.browser_secret(request))


def by_token(state: MatchState, request: HttpRequest, or_cookie: bool = False) -> Viewer:
    token = identity.bearer_token(request)
    if token is None and or_cookie:
        return by_cookie(state, request)
    return with_secret(state, token, is_token=token is not None)
