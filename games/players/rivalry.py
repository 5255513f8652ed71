"""How two players stand over all the matches that they have finished together."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, Sum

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
    found, own = Rivalry(Side(), Side()), _credentials_of(table, seat)
    shared = models.Match.objects.filter(
        id__in=own.values("match"), phase="over", opponent=table.opponent
    )
    if not table.computers:
        shared = shared.filter(id__in=_credentials_of(table, other(seat)).values("match"))
    as_blue = Q(id__in=own.filter(seat__colour="blue").values("match"))
    for own_seat, matches in (("blue", shared.filter(as_blue)), ("red", shared.exclude(as_blue))):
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


def _credentials_of(table: Table, seat: Seat) -> QuerySet[models.Credential]:
    """Those that open this seat, in every match."""
    here = models.Credential.objects.filter(match=table.id, seat__colour=seat)
    return models.Credential.objects.filter(digest__in=here.values("digest"))
