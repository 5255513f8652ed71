"""Removing matches, for the commands `prune` and `delete`."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games import runtime, signals
from games.match import kinds
from games.models import Credential, Match, Seat, with_rematches
from games.players import browsers
from games.storage import columns, erasure
from games.storage.database import paced_transaction

BATCH = 100  # matches in one transaction, so that live moves never wait long


def prune(ages: Mapping[str, timedelta | None]) -> Iterator[tuple[str, int]]:
    """`ages` has the command's flags. Yields what it has removed, and how many."""
    seats = Seat.objects.filter(match=OuterRef("id"))
    untaken = ~Exists(seats.filter(colour="blue")) | ~Exists(seats.filter(colour="red"))
    nobody_waits = Q(kind__in=kinds.names_where(lambda kind: not kind.two_people))
    groups = [
        ("Invitations", Q(untaken, phase="lobby") | Q(ending="cancelled"), ages["invitations"]),
        ("Abandoned games", Q(nobody_waits, phase="playing"), ages["abandoned"]),
        ("Unfinished matches", ~Q(phase="over"), ages["unfinished"]),
        ("Finished matches", Q(phase="over"), ages["finished"]),
    ]
    matches = Match.objects.filter(kind__in=kinds.names_where(lambda kind: kind.can_be_pruned))
    for name, group, age in groups:
        if age is not None:
            yield name, _remove(matches.filter(group), age)
    yield from signals.count_removed(signals.pruned, ages=ages).items()
    browsers.remove_seatless(unused_for=ages["invitations"] or timedelta())


def _remove(matches: QuerySet[Match], age: timedelta) -> int:
    stale, removed = matches.filter(changed_at__lt=columns.moment(runtime.world().now()) - age), 0
    # The search may read every match, so it is done without a lock, and then confirmed.
    while found := _next_batch(stale):
        with paced_transaction():
            ids = _next_batch(stale.filter(id__in=found).select_for_update())
            _withdraw_rematches(ids)
            delete_matches(ids)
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


def series_from(match_id: str) -> list[str]:
    """This match and its rematches, in their order. Empty if there is no such match."""
    later = Match.objects.filter(id__in=with_rematches([match_id]))
    rematches, series = dict(later.values_list("id", "rematch")), []
    each: str | None = match_id
    while each is not None and each in rematches:
        series.append(each)
        each = rematches[each]
    return series


def delete_series(match_id: str) -> None:
    """From its end, so that if this is cut off, the same id leads to the rest."""
    while ids := series_from(match_id)[-BATCH:]:
        with paced_transaction():
            locked = Match.objects.filter(id__in=ids).select_for_update().order_by("id")
            if set(locked.values_list("rematch", flat=True)) <= {*ids, None}:  # or one has begun
                _withdraw_rematches(ids)
                delete_matches(ids)


def delete_matches(ids: list[str]) -> None:
    """With all that only their seats kept. The caller holds their locks."""
    digests = set(Credential.objects.filter(match__in=ids).values_list("digest", flat=True))
    Match.objects.filter(id__in=ids).delete()
    signals.seats_ended.send(None, digests=digests)
    erasure.note()


def _withdraw_rematches(ids: list[str]) -> None:
    """The match before a removed one is as it was before any offer, and may have another."""
    earlier = Match.objects.filter(rematch__in=ids).exclude(id__in=ids)
    earlier.update(rematch=None, rematch_offers=[], version=F("version") + 1)
