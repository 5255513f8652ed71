"""Reading all the matches that a browser's player has had with other people, in three queries."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, cast

from django.db.models import OuterRef, Subquery, TextField
from django.db.models.functions import Cast

from games import models
from games.limits import rates
from scoring.rules import Rules
from scoring.seats import Seat


class Summary(NamedTuple):
    """A match's own columns. A player may have thousands, and models would cost far more."""

    id: str
    phase: str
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

    @property
    def rules(self) -> Rules:
        return Rules(**json.loads(self.rules_json))


@dataclass(frozen=True, slots=True)
class Place:
    """A seat that is taken."""

    name: str
    asked_at: float | None
    digests: set[str]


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
        rules_json=Cast("rules", TextField()), first_round=Subquery(first_round)
    )
    summaries = list(map(Summary._make, matches.values_list(*Summary._fields)))
    if not summaries:
        return []
    holders = list(models.Credential.objects.filter(match__in=ids).values_list("seat", "digest"))
    digests = defaultdict(set)
    for seat_id, holder in holders:
        digests[seat_id].add(holder)
    places: dict[str, Places] = defaultdict(dict)
    seats = models.Seat.objects.filter(match__in=ids)
    for seat_id, match_id, colour, name, asked_at in seats.values_list(
        "id", "match", "colour", "name", "asked_at"
    ):
        places[match_id][cast(Seat, colour)] = Place(name, asked_at, digests[seat_id])
    if client:
        rates.charge_for_reading(client, len(holders) + 3 * len(summaries))
    return [(summary, places[summary.id]) for summary in summaries]
