"""What the database holds, in numbers."""

from typing import TypedDict

from django.db import connection
from django.db.models import Count, Q
from django.db.models.functions import TruncDate

from challenges.models import Challenge
from games.models import Browser, Credential, Guess, Match, Player
from mastermind_site.database import integrity, sqlite_file


class Day(TypedDict):
    """The matches that were started on a day in UTC, and how far they got."""

    day: str
    matches: int
    finished: int
    rows: int


class Totals(TypedDict):
    matches: int
    players: int
    challenges: int
    bytes: int
    days: list[Day]


def read() -> Totals:
    return {
        "matches": Match.objects.count(),
        "players": _players(),
        "challenges": Challenge.objects.filter(day=None).count(),
        "bytes": _bytes(),
        "days": _days(),
    }


def _players() -> int:
    """A browser or token that owns a seat is one. So are all the browsers of one player link."""
    owners = Credential.objects.filter(role=Credential.Role.OWNER)
    owners = owners.exclude(kind__in=(Credential.Kind.LINK, Credential.Kind.USED))
    untied = owners.exclude(digest__in=Browser.objects.values("digest"))
    tied = Player.objects.filter(browsers__digest__in=owners.values("digest"))
    return untied.values("digest").distinct().count() + tied.distinct().count()


def _bytes() -> int:
    if connection.vendor == "sqlite":
        path = integrity.sqlite_path()
        return sum(
            each.stat().st_size for each in (path, sqlite_file.log_of(path)) if each.exists()
        )
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _days() -> list[Day]:
    guesses = Guess.objects.values_list(TruncDate("round__match__created_at"))
    rows = dict(guesses.annotate(Count("id")).order_by())
    matches = Match.objects.values_list(TruncDate("created_at"))
    counted = matches.annotate(all=Count("id"), over=Count("id", filter=Q(phase="over")))
    return [
        Day(day=day.isoformat(), matches=started, finished=over, rows=rows.get(day, 0))
        for day, started, over in sorted(counted)
    ]
