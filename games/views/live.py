"""For the pages that show friends, and follow the home socket."""

from typing import Any

from django.http import HttpRequest

from games.friends import listing, pairs, privacy
from games.friends.listing import Friend
from games.limits import clients
from games.players import identity


def own_circle(request: HttpRequest) -> pairs.Circle:
    secret = identity.browser_secret(request)
    return pairs.circle_of(identity.digest(secret), clients.client_of(request))


def context(circle: pairs.Circle, friends: list[Friend]) -> dict[str, Any]:
    return {
        "friends": friends,
        "edition": listing.edition(circle, friends),
        "hides_presence": bool(privacy.private_among(privacy.PRESENCE, circle.browsers)),
    }
