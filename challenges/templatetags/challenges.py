"""This app's pieces on its own pages and on those of `games`."""

import json
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from challenges import addresses, attempts, days, friends, lookup, results
from challenges.models import Challenge, page_of
from games import runtime
from games.friends.listing import Friend
from games.match import labels
from games.pages import links
from games.players import identity
from games.players.match_list import Entry
from scoring.rules import preset_name

register = template.Library()
register.filter(page_of)
register.filter(preset_name)
register.filter(labels.minutes)


@register.filter
def as_json(value: object) -> str:
    """For an attribute, which the template then escapes."""
    return json.dumps(value)


@register.filter
def page_title(challenge_id: str) -> str:
    return gettext("Daily code") if addresses.is_day(challenge_id) else gettext("Results")


@register.simple_tag
def server_time() -> SafeString:
    """A device's time zone decides its day, but its clock may be wrong."""
    return json_script(runtime.world().now(), "server-time")


@register.simple_tag
def streaks(request: HttpRequest, known: list[Friend] | None = None) -> list[dict[str, Any]]:
    """The player's streak on each day that may be their today. The page's script shows one."""
    now, own = runtime.world().now(), attempts.own_days(identity.browser_secret(request))
    record, played = attempts.record_of(own), friends.who_played(known or [], friends.open_days())
    return [
        {
            "day": day,
            "days": days.streak(day, record),
            "attempt": own.get(day),
            "friends": played.get(day.isoformat()),
            "likely": day == days.in_utc(now),
        }
        for day in days.open_days(now)
    ]


@register.simple_tag
def own_challenges(request: HttpRequest, most: int) -> list[Challenge]:
    return list(Challenge.objects.led_by(identity.browser_secret(request))[:most])


@register.simple_tag
def authors(entries: list[Entry]) -> dict[str, str]:
    """By challenge, for the attempts in a list of matches."""
    ids = [entry.match.challenge for entry in entries if not entry.kind.shows_code_at_end]
    named = Challenge.objects.filter(id__in=ids, group__isnull=False).exclude(group__name="")
    return dict(named.values_list("id", "group__name"))


@register.filter
def author_of(names: dict[str, str], challenge_id: str) -> str:
    return names.get(challenge_id, "")


@register.simple_tag
def about_attempt(request: HttpRequest, challenge_id: str, may_see_code: bool) -> SafeString:
    """What the match page's script needs to lead from an attempt back to its challenge."""
    found = lookup.stored(challenge_id)
    secret = identity.browser_secret(request)
    own = found and attempts.own(found, secret)
    about = {
        "id": challenge_id,
        "url": links.share_origin(request) + page_of(challenge_id),
        "path": page_of(challenge_id),
        "daily": addresses.is_day(challenge_id),
        "name": found.name if found else "",
        "latest": found is not None and not found.later().exists(),
        "leads": found is not None and found.is_led_by(secret),
        "own": own and own.match_id,
        "maySeeCode": may_see_code,
        "closesAt": found and results.closing_time(found),
    }
    return json_script(about, "about-attempt")


@register.simple_tag(takes_context=True)
def if_day(context: template.Context, kinds: str) -> SafeString:
    """Attributes that show a part if the page's day is "past", "today" or "future" for the reader.
    The script knows better, and decides again."""
    guess = "past" if context["challenge"].closed else "today"
    return format_html('data-if-day="{}"{}', kinds, "" if guess in kinds else " hidden")
