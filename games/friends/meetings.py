"""Reading all the matches that a browser's player has had with other people, in three queries."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, OuterRef, Subquery, Sum, TextField, When
from django.db.models.functions import Cast

from games import models
from games.limits import rates
from games.players.credentials import Role
from scoring.rules import Rules
from scoring.seats import Seat


class Summary(NamedTuple):
    """A match's own columns. A player may have thousands, and models would cost far more."""

    id: str
    to_move: str
    calling_off: str
    winner: str
    ending: str
    preset: str
    created_at: datetime
    changed_at: datetime
    uncounted: bool
    unfriended: bool
    invited_from: str | None
    blue_owes_since: datetime | None
    red_owes_since: datetime | None
    rules_json: str
    first_round: int | None  # its id, which gives the order in which matches began
    blue_earned: int | None  # the scores of its rounds, only while it is being played
    red_earned: int | None

    @property
    def rules(self) -> Rules:
        return Rules(**json.loads(self.rules_json))


@dataclass(frozen=True, slots=True)
class Place:
    """A seat that is taken."""

    name: str
    asked_at: float | None
    seen_at: datetime | None
    holders: dict[str, str] = field(default_factory=dict)  # the role of each digest that opens it
    digests: set[str] = field(default_factory=set)  # those of them that are its player's


Places = dict[Seat, Place]


def around(digest: str, client: str | None) -> list[tuple[Summary, Places]]:
    """The matches of this cookie or token, those of all who share a seat with it, and the
    invitations that came of them. A `client` pays for the reading."""
    if client:
        rates.charge_for_reading(client, 0)
    apart = models.Credential.objects.filter(models.match_kind(lambda kind: kind.apart))
    beside = models.Credential.objects.filter(seat__in=apart.filter(digest=digest).values("seat"))
    held = apart.filter(digest__in=beside.values("digest")).values("match")
    ids = held.union(models.Match.objects.filter(invited_from__in=held).values("id"))

    first_round = models.Round.objects.filter(match=OuterRef("id"), number=1).values("id")
    matches = models.Match.objects.filter(id__in=ids).annotate(
        rules_json=Cast("rules", TextField()),
        first_round=Subquery(first_round),
        blue_earned=_earned("blue"),
        red_earned=_earned("red"),
    )
    summaries = list(map(Summary._make, matches.values_list(*Summary._fields)))
    if not summaries:
        return []
    holders = models.Credential.objects.filter(match__in=ids).values_list("seat", "digest", "role")
    seats = models.Seat.objects.filter(match__in=ids)
    places = _places(list(holders), list(seats.values_list(*_Seat._fields)))
    if client:
        rates.charge_for_reading(client, len(holders) + 3 * len(summaries))
    return [(summary, places[summary.id]) for summary in summaries]


def _earned(seat: Seat) -> Case:
    rounds = models.Round.objects.filter(match=OuterRef("id"), breaker=seat).order_by()
    total = rounds.values("match").annotate(total=Sum("score")).values("total")
    return Case(When(phase="playing", then=Subquery(total)))


class _Seat(NamedTuple):
    id: int
    match: str
    colour: Seat
    name: str
    asked_at: float | None
    seen_at: datetime | None


def _places(holders: list[tuple[int, str, str]], seats: list[Any]) -> dict[str, Places]:
    """By match. A seat on loan is mostly on its player's second device, but may be on somebody
    else's. So the borrower is taken for that player only if it also plays under that name."""
    places: dict[str, Places] = defaultdict(dict)
    by_id = {}
    for seat in map(_Seat._make, seats):
        place = Place(seat.name, seat.asked_at, seat.seen_at)
        by_id[seat.id] = places[seat.match][seat.colour] = place
    held = [(by_id[seat], digest, role) for seat, digest, role in holders if seat in by_id]
    own_names = {(digest, place.name) for place, digest, role in held if role != Role.LINKED}
    for place, digest, role in held:
        place.holders[digest] = role
        if (digest, place.name) in own_names:
            place.digests.add(digest)
    return places
