from argparse import ArgumentParser, ArgumentTypeError
from datetime import timedelta
from typing import Any

from django.core.management import CommandError
from django.db import Error, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games import runtime
from games.management.base import OnExistingDatabase
from games.models import Match, Seat
from games.storage import columns
from games.storage.database import describe

BATCH = 100  # matches in one transaction, so that live moves never wait long


def days(text: str) -> timedelta:
    if not text.isdecimal() or int(text) > 36500:
        raise ArgumentTypeError(f"give a whole number of days, not {text!r}")
    return timedelta(int(text))


class Command(OnExistingDatabase):
    help = "Remove old invitations that nobody took, and finished matches if given an age."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--invitations",
            type=days,
            default="30",
            metavar="DAYS",
            help="remove untaken or cancelled invitations, untouched for so long (default: 30)",
        )
        parser.add_argument(
            "--finished",
            type=days,
            metavar="DAYS",
            help="remove finished matches untouched for so long (default: keep them all)",
        )

    def handle(self, invitations: timedelta, finished: timedelta | None, **options: Any) -> None:
        alone = ~Exists(Seat.objects.filter(match=OuterRef("id"), colour="blue")) | ~Exists(
            Seat.objects.filter(match=OuterRef("id"), colour="red")
        )
        untaken = Match.objects.filter(Q(alone, phase="lobby") | Q(ending="cancelled"))
        # A match that an earlier one links to must stay, so a series is removed from its start.
        over = Match.objects.filter(phase="over").exclude(id__in=_rematches())
        try:
            self.stdout.write(f"Invitations removed: {_remove(untaken, invitations)}")
            if finished is not None:
                self.stdout.write(f"Finished matches removed: {_remove(over, finished)}")
        except Error as error:
            raise CommandError(f"The database failed ({describe(error)}).") from None


def _rematches() -> Any:
    return Match.objects.filter(rematch__isnull=False).values(next=F("rematch"))


def _remove(matches: QuerySet[Match], age: timedelta) -> int:
    stale, removed = matches.filter(changed_at__lt=columns.moment(runtime.world().now()) - age), 0
    while True:
        with transaction.atomic():
            ids = list(stale.select_for_update().values_list("id", flat=True)[:BATCH])
            if not ids:
                return removed
            Match.objects.filter(id__in=ids).delete()
        removed += len(ids)
