"""Finding matches and challenges by what the host has: a name, a link or an id."""

import re
from urllib.parse import unquote

from django.db.models import QuerySet

from challenges import addresses
from challenges.models import Challenge, Group
from games.match.ids import MATCH_ID
from games.match.user_text import folded
from games.models import Match, Seat
from games.storage import store


def by_link(typed: str) -> Match | Challenge | None:
    """An id does as well. The link's host doesn't count, since the address may have changed."""
    text = unquote(typed).strip()
    for match_id in re.findall(rf"(?:^\W*|/)({MATCH_ID})(?![^\W_])", text):
        if match := Match.objects.filter(id__iexact=match_id).first():
            return match
    parts = text.split("/")
    ids = [addresses.read(part) for part in (*parts, *(part.removeprefix("c") for part in parts))]
    ids += re.findall(addresses.DAY, text)
    return Challenge.objects.filter(id__in=[each for each in ids if each]).first()


def by_name(typed: str) -> tuple[list[str], list[str]]:
    """The ids of the matches and of the challenges in which a name has that in it."""
    wanted, people = folded(typed), Seat.objects.filter(computer="")
    matches = {
        match_id
        for names in _names_with(wanted, people)
        for match_id in people.filter(name__in=names).values_list("match", flat=True)
    }
    challenges = [
        challenge_id
        for names in _names_with(wanted, Group.objects.all())
        for challenge_id in Challenge.objects.filter(group__name__in=names).values_list(
            "id", flat=True
        )
    ]
    return sorted(matches), challenges


def _names_with(wanted: str, named: QuerySet[Seat] | QuerySet[Group]) -> list[list[str]]:
    """In batches. Neither database can ignore accents by itself."""
    names = named.values_list("name", flat=True).distinct()
    return list(store.in_batches([name for name in names if wanted in folded(name)]))
