"""Who is looking at a match, and whether they may see the pegs of a challenge's game."""

from collections.abc import Callable
from typing import NamedTuple, cast

from django.http import HttpRequest

from games import identity
from games.match.table import Table
from games.match.visibility import Viewer
from scoring.seats import Seat


class Standing(NamedTuple):
    """What a cookie or token is to a challenge."""

    known: bool = False
    insider: bool = False  # it may know the code


Judge = Callable[[str, str | None], Standing]  # of a challenge's id, and a secret

_judges: set[Judge] = set()


def add_judge(judge: Judge) -> None:
    """For the app that keeps the challenges. Without a judge, nobody may know their codes."""
    _judges.add(judge)


def with_secret(table: Table, secret: str | None, is_token: bool = False) -> Viewer:
    """A cookie that opens nothing is a stranger's, but such a token is an error."""
    held = identity.credential(table.id, secret) if secret else None
    seat = cast(Seat, held.seat.colour) if held else None
    if held and not table.is_attempt:
        return Viewer(seat, insider=True, sealed_round=held.sealed_round)
    standings = [judge(table.challenge, secret) for judge in _judges] if table.challenge else []
    known = held or any(each.known for each in standings) or has_asked(table, secret)
    if is_token and not known:
        raise identity.bad_token()
    return Viewer(seat, not table.challenge or any(each.insider for each in standings))


def has_asked(table: Table, secret: str | None) -> bool:
    """For a seat back. It is a spectator until it is let in."""
    return bool(secret and table.seat_requests.by(identity.digest(secret)))


def by_cookie(table: Table, request: HttpRequest) -> Viewer:
    return with_secret(table, identity.browser_secret(request))


def by_token(table: Table, request: HttpRequest, or_cookie: bool = False) -> Viewer:
    token = identity.bearer_token(request)
    if token is None and or_cookie:
        return by_cookie(table, request)
    return with_secret(table, token, is_token=token is not None)
