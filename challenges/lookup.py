"""Finding a challenge. A day's code is drawn when it is first asked for."""

import contextlib
from datetime import date

from msgspec import to_builtins

from challenges import addresses, days
from challenges.models import QUIET_TIME, Challenge, now
from games import runtime
from games.match import kinds
from scoring import lobby
from scoring.pegs import Pegs, check_code, random_code
from scoring.refusal import N_, Refusal
from scoring.rules import PRESETS, Rules
from scoring.seats import Seat

SEAT: Seat = "blue"  # every attempt's


def find(typed: str) -> Challenge:
    """Any kind."""
    return of_day(typed) if addresses.is_day(typed) else of_group(typed)


def stored(challenge_id: str) -> Challenge | None:
    """If its time is up, it is closed first."""
    same = Challenge.objects.filter(id=challenge_id).select_related("group")
    if (found := same.first()) and found.is_overdue:
        same.close_overdue()
        return same.first()
    return found


def of_group(typed: str) -> Challenge:
    if (challenge_id := addresses.read(typed)) and (found := stored(challenge_id)):
        return found
    raise Refusal("not_found", N_("There is no such challenge. Check the address."))


def of_day(typed: str) -> Challenge:
    day = None
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(typed)
    found = day and stored(day.isoformat())
    # If the clock was set back, a day may have closed that is now yet to begin.
    if day is None or not (days.has_begun(day, runtime.world().now()) or (found and found.closed)):
        raise Refusal("not_found", N_("There is no code for that day."))
    if found:
        return found
    # Of processes that race, one stores its code, and the others read that.
    fields = new_fields(PRESETS["standard"], None) | {"day": day, "closes_at": days.end_of(day)}
    Challenge.objects.get_or_create(id=day.isoformat(), defaults=fields)
    return of_day(typed)


def new_fields(rules: Rules, code: Pegs | None) -> dict[str, object]:
    """Those of a challenge with this code, or with a drawn one."""
    kinds.CHALLENGE.check_rules(rules)
    world, rules = runtime.world(), lobby.solo_rules(SEAT, rules).amended({"keys": "automatic"})
    if code is not None:
        check_code(rules, code)
    return {
        "rules": to_builtins(rules),
        "code": list(code or random_code(rules, world.chance)),
        "drawn": code is None,
        "created_at": now(),
        "closes_at": now() + QUIET_TIME,
    }
