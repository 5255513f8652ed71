"""How two players stand over all the matches that they have finished together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Coalesce

from games import models
from games.match import kinds
from games.match.state import MatchState
from scoring.rules import Rules
from scoring.seats import SEATS, Seat, other

BOARD = ("pegs", "colours", "max_same", "blanks")  # the rules that say which codes there are
MatchesAs = Callable[[Seat], QuerySet[models.Match]]  # those in which the player has that colour


@dataclass
class Side:
    """`codes` and `rows` are those on `board` alone: the one that this side has in this match."""

    wins: int = 0
    codes: int = 0
    rows: int = 0
    board: Rules | None = None
    helped: int = 0  # rounds with hints, on any board

    @property
    def mean_rows(self) -> float | None:
        return self.rows / self.codes if self.codes else None


@dataclass
class Rivalry:
    own: Side
    theirs: Side
    draws: int = 0

    @property
    def boards_differ(self) -> bool:
        return not same_board(self.own.board, self.theirs.board)


def same_board(one: Rules | None, other: Rules | None) -> bool:
    return all(getattr(one, field) == getattr(other, field) for field in BOARD)


def rivalry(state: MatchState, seat: Seat, matches_as: MatchesAs | None = None) -> Rivalry:
    """Two people's matches are given by `matches_as`. Otherwise a player is whoever holds the same
    credential, or on one device whoever has the same name."""
    own, theirs = (Side(board=state.match.rules.for_breaker(each)) for each in (seat, other(seat)))
    found = Rivalry(own, theirs)
    for own_seat in SEATS:
        between = matches_as(own_seat) if matches_as else _between(own_seat, state, seat)
        matches = between.filter(phase="over", uncounted=False).exclude(ending="lapsed")
        for winner, count in matches.values_list("winner").annotate(Count("id")):
            if winner in SEATS:
                (found.own if winner == own_seat else found.theirs).wins += count
            elif winner == "draw":
                found.draws += count
        rounds = models.Round.objects.filter(match__in=matches, charged__isnull=False)
        boards = rounds.values_list("breaker", Coalesce("rules", "match__rules"))
        tallies = boards.annotate(Count("id"), Sum("charged"), Count("hinted"))
        for breaker, rules, codes, rows, helped in tallies.order_by():
            side = own if breaker == own_seat else theirs
            side.helped += helped
            if all(rules[field] == getattr(side.board, field) for field in BOARD):
                side.codes += codes
                side.rows += rows
    return found


def _between(colour: Seat, state: MatchState, seat: Seat) -> QuerySet[models.Match]:
    """This pair's matches in which whoever has this seat in this match had that colour."""
    alike = models.Match.objects.filter(kind__in=kinds.names_where(state.kind.is_like))
    if state.kind.names_both_players:
        return _under_the_same_names(alike, colour, state, seat)
    matches = alike.filter(id__in=_matches_as(colour, state, seat))
    if state.computers:
        return matches.filter(seats__computer=state.opponent)
    return matches.filter(id__in=_matches_as(other(colour), state, other(seat)))


def _under_the_same_names(
    alike: QuerySet[models.Match], colour: Seat, state: MatchState, seat: Seat
) -> QuerySet[models.Match]:
    """A whole family may share a device, so there a player is a name."""
    own, theirs = state.names[seat], state.names[other(seat)]
    if own.lower() == theirs.lower() and colour != seat:
        return alike.none()
    here = models.Credential.objects.filter(match=state.id).values("digest")
    held = models.Credential.objects.filter(digest__in=here).values("match")
    matches = alike.filter(id__in=held).filter(seats__colour=colour, seats__name__iexact=own)
    return matches.filter(seats__colour=other(colour), seats__name__iexact=theirs)


def _matches_as(colour: Seat, state: MatchState, seat: Seat) -> QuerySet[models.Credential, Any]:
    """The matches in which whoever has this seat in this match has that colour."""
    here = models.Credential.objects.filter(match=state.id, seat__colour=seat)
    held = models.Credential.objects.filter(digest__in=here.values("digest"), seat__colour=colour)
    return held.values("match")
