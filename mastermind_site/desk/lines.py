"""One line for each match or challenge, the oldest first. No line holds a code or a token."""

import json
from collections.abc import Collection
from operator import attrgetter

from challenges.models import Challenge
from games.models import Match, Seat
from games.storage import store


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def of_matches(ids: Collection[str]) -> list[str]:
    matches = Match.objects.prefetch_related("seats")
    found = [each for some in store.in_batches(list(ids)) for each in matches.filter(id__in=some)]
    return [_of_match(each) for each in sorted(found, key=attrgetter("created_at"))]


def _of_match(match: Match) -> str:
    seats = sorted(match.seats.all(), key=attrgetter("colour"))
    kind = f"attempt at {match.challenge}" if match.challenge else match.kind.replace("_", " ")
    players = ", ".join(f"{seat.colour}: {_player(seat)}" for seat in seats)
    return f"match {match.id}  {match.created_at:%Y-%m-%d}  {kind}, {match.phase}  {players}"


def _player(seat: Seat) -> str:
    return f"(computer, {seat.computer})" if seat.computer else _quoted(seat.name)


def _quoted(name: str) -> str:
    """So that no name can pass for another part of the line."""
    return json.dumps(name, ensure_ascii=False) if name else "(no name)"


def of_challenges(ids: Collection[str]) -> list[str]:
    codes = Challenge.objects.select_related("group")
    found = [each for some in store.in_batches(list(ids)) for each in codes.filter(id__in=some)]
    return [_of_challenge(each) for each in sorted(found, key=attrgetter("created_at"))]


def _of_challenge(challenge: Challenge) -> str:
    attempts = count(challenge.attempts.count(), "attempt")
    state = f"{'closed' if challenge.closed else 'open'}, {attempts}"
    title = "daily code" if challenge.day else _quoted(challenge.name)
    return f"challenge {challenge.id}  {challenge.created_at:%Y-%m-%d}  {state}  {title}"
