"""How two players stand over all the matches that they have finished together."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet, Sum

from games import models
from games.match.table import Table
from scoring.seats import SEATS, Seat, other


@dataclass
class Side:
    wins: int = 0
    codes: int = 0
    rows: int = 0

    @property
    def mean_rows(self) -> float | None:
        return self.rows / self.codes if self.codes else None


@dataclass
class Rivalry:
    own: Side
    theirs: Side
    draws: int = 0


def rivalry(table: Table, seat: Seat) -> Rivalry:
    """A player is whoever holds the same credential, so both rematches and fresh invitations
    between the same browsers count."""
    found = Rivalry(Side(), Side())
    finished = models.Match.objects.filter(phase="over", opponent=table.opponent)
    for own_seat in SEATS:
        matches = finished.filter(id__in=_matches_as(own_seat, table, seat))
        if not table.computers:
            matches = matches.filter(id__in=_matches_as(other(own_seat), table, other(seat)))
        for winner, count in matches.values_list("winner").annotate(Count("id")):
            if winner in SEATS:
                (found.own if winner == own_seat else found.theirs).wins += count
            elif winner == "draw":
                found.draws += count
        rounds = models.Round.objects.filter(match__in=matches, charged__isnull=False)
        totals = rounds.values_list("breaker").annotate(Count("id"), Sum("charged"))
        for breaker, codes, rows in totals.order_by():
            side = found.own if breaker == own_seat else found.theirs
            side.codes += codes
            side.rows += rows
    return found


def _matches_as(colour: Seat, table: Table, seat: Seat) -> QuerySet[models.Credential, Any]:
    """The matches in which whoever has this seat at this table has that colour."""
    here = models.Credential.objects.filter(match=table.id, seat__colour=seat)
    held = models.Credential.objects.filter(digest__in=here.values("digest"), seat__colour=colour)
    return held.values("match")
