"""Who is looking at a match, and whether they may see the pegs of a challenge's game."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from games import identity
from games.match.table import Table
from scoring.refusal import N_, Refusal
from scoring.seats import Seat


class Standing(NamedTuple):
    """What a cookie or token is to a challenge."""

    known: bool = False
    insider: bool = False  # it may know the code


class Viewer(NamedTuple):
    seat: Seat | None
    insider: bool  # may know the code of the match's challenge; true if the match has none

    def require_insider(self) -> None:
        if not self.insider:
            message = N_("You can see this once you have broken the code, or it has closed.")
            raise Refusal("not_allowed", message)


Judge = Callable[[str, str | None], Standing]  # of a challenge's id, and a secret

_judges: set[Judge] = set()


def add_judge(judge: Judge) -> None:
    """For the app that keeps the challenges. Without a judge, nobody may know their codes."""
    _judges.add(judge)


def with_secret(table: Table, secret: str | None, is_token: bool = False) -> Viewer:
    """A cookie that opens nothing is a stranger's, but such a token is an error."""
    seat = identity.seat_of(table.id, secret) if secret else None
    if seat and not table.is_attempt:
        return Viewer(seat, insider=True)
    standings = [judge(table.challenge, secret) for judge in _judges] if table.challenge else []
    if is_token and not seat and not any(each.known for each in standings):
        raise identity.bad_token()
    return Viewer(seat, not table.challenge or any(each.insider for each in standings))


def by_cookie(table: Table, request: HttpRequest) -> Viewer:
    return with_secret(table, identity.browser_secret(request))


def by_token(table: Table, request: HttpRequest, or_cookie: bool = False) -> Viewer:
    token = identity.bearer_token(request)
    if token is None and or_cookie:
        return by_cookie(table, request)
    return with_secret(table, token, is_token=token is not None)
