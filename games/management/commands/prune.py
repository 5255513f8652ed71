from argparse import ArgumentParser, ArgumentTypeError
from datetime import timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games import runtime
from games.management.base import OnExistingDatabase
from games.models import Match, Round, Seat
from games.players import browsers, signals
from games.storage import columns
from games.storage.pacing import paced_transaction

BATCH = 100  # matches in one transaction, so that live moves never wait long


def days(text: str) -> timedelta:
    if not text.isdecimal() or int(text) > 36500:
        raise ArgumentTypeError(f"give a whole number of days, not {text!r}")
    return timedelta(int(text))


class Command(OnExistingDatabase):
    help = "Remove old invitations that nobody took, and other matches if given an age."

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
        parser.add_argument(
            "--abandoned",
            type=days,
            metavar="DAYS",
            help="remove open solo and computer games with no move for so long (default: keep)",
        )
        parser.add_argument(
            "--unfinished",
            type=days,
            metavar="DAYS",
            help="remove any open match with no move for so long (default: keep)",
        )

    def handle(
        self,
        invitations: timedelta,
        finished: timedelta | None,
        abandoned: timedelta | None = None,
        unfinished: timedelta | None = None,
        **options: Any,
    ) -> None:
        seats = Seat.objects.filter(match=OuterRef("id"))
        alone = ~Exists(seats.filter(colour="blue")) | ~Exists(seats.filter(colour="red"))
        solo = Exists(Round.objects.filter(match=OuterRef("id"), maker=""))
        with_computer = Exists(seats.exclude(computer=""))
        kinds = [
            ("Invitations", Q(alone, phase="lobby") | Q(ending="cancelled"), invitations),
            ("Abandoned games", Q(solo | with_computer, phase="playing"), abandoned),
            ("Unfinished matches", ~Q(phase="over"), unfinished),
            ("Finished matches", Q(phase="over"), finished),
        ]
        # An attempt goes with its challenge, on the signal below.
        matches = Match.objects.filter(Q(challenge="") | Q(practice="retry"))
        for name, kind, age in kinds:
            if age is not None:
                self.stdout.write(f"{name} removed: {_remove(matches.filter(kind), age)}")
        ages = {
            "invitations": invitations,
            "finished": finished,
            "abandoned": abandoned,
            "unfinished": unfinished,
        }
        for name, count in signals.send(signals.pruned, ages=ages).items():
            self.stdout.write(f"{name} removed: {count}")
        browsers.remove_seatless(unused_for=invitations)


def _remove(matches: QuerySet[Match], age: timedelta) -> int:
    stale, removed = matches.filter(changed_at__lt=columns.moment(runtime.world().now()) - age), 0
    # The search may read every match, so it is done without a lock, and then confirmed.
    while found := _next_batch(stale):
        with paced_transaction():
            ids = _next_batch(stale.filter(id__in=found).select_for_update())
            _withdraw_rematches(ids)
            Match.objects.filter(id__in=ids).delete()
        removed += len(ids)
    return removed


def _next_batch(stale: QuerySet[Match]) -> list[str]:
    """A series loses only its ends, so that what stays of it is still linked."""
    is_rematch = Exists(Match.objects.filter(rematch=OuterRef("id")))
    ends = stale.filter(~is_rematch | ~Q(phase="over"))
    ids: list[str] = []
    while found := dict(ends.values_list("id", "rematch")[: BATCH - len(ids)]):
        ids += found
        ends = stale.filter(id__in=[rematch for rematch in found.values() if rematch])
    return ids


def _withdraw_rematches(ids: list[str]) -> None:
    """The match before a removed one is as it was before any offer, and may have another."""
    earlier = Match.objects.filter(rematch__in=ids).exclude(id__in=ids)
    earlier.update(rematch=None, rematch_offers=[], version=F("version") + 1)
