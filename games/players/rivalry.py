"""How two players stand over all the matches that they have finished together."""

from dataclasses import dataclass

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
    shared = _shared_matches(table, seat)
    found, seats = Rivalry(Side(), Side()), {}
    for match_id, own_seat, winner in shared.values_list("match", "seat__colour", "match__winner"):
        if match_id not in seats:
            seats[match_id] = own_seat
            found.own.wins += winner == own_seat
            found.theirs.wins += winner in SEATS and winner != own_seat
            found.draws += winner == "draw"
    rounds = models.Round.objects.filter(match__in=shared.values("match"), charged__isnull=False)
    totals = rounds.values_list("match", "breaker").annotate(Count("id"), Sum("charged"))
    for match_id, breaker, codes, rows in totals.order_by():
        side = found.own if breaker == seats.get(match_id) else found.theirs
        side.codes += codes
        side.rows += rows
    return found


def _shared_matches(table: Table, seat: Seat) -> QuerySet[models.Credential]:
    """This player's credentials in those matches. A player is whoever holds the same credential,
    so both rematches and fresh invitations between the same browsers count."""
    here = models.Credential.objects.filter(match=table.id)
    own = models.Credential.objects.filter(
        digest__in=here.filter(seat__colour=seat).values("digest"),
        match__phase="over",
        match__opponent=table.opponent,
    )
    if table.computers:
        return own
    theirs = here.filter(seat__colour=other(seat)).values("digest")
    return own.filter(match__credentials__digest__in=theirs)
