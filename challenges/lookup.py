"""Finding a challenge. A day's code is drawn when it is first asked for."""

import contextlib
from datetime import date

from msgspec import to_builtins

from challenges import addresses, days
from challenges.models import Challenge
from games import runtime
from games.storage import columns
from scoring import lobby
from scoring.pegs import Pegs, check_code, random_code
from scoring.refusal import N_, Refusal
from scoring.rules import PRESETS, Rules
from scoring.seats import Seat

SEAT: Seat = "blue"  # every attempt's


def find(typed: str) -> Challenge:
    """Any kind."""
    return of_day(typed) if addresses.is_day(typed) else of_group(typed)


def of_group(typed: str) -> Challenge:
    for found in Challenge.objects.filter(id=addresses.read(typed)).select_related("group"):
        return found
    raise Refusal("not_found", N_("There is no such challenge. Check the address."))


def of_day(typed: str) -> Challenge:
    day = None
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(typed)
    if day is None or not days.has_begun(day, runtime.world().now()):
        raise Refusal("not_found", N_("There is no code for that day."))
    # Of processes that race, one stores its code, and the others read that.
    fields = new_fields(PRESETS["standard"], None) | {"day": day}
    return Challenge.objects.get_or_create(id=day.isoformat(), defaults=fields)[0]


def new_fields(rules: Rules, code: Pegs | None) -> dict[str, object]:
    """Those of a challenge with this code, or with a drawn one."""
    world, rules = runtime.world(), lobby.solo_rules(SEAT, rules).amended({"keys": "automatic"})
    if code is not None:
        check_code(rules, code)
    return {
        "rules": to_builtins(rules),
        "code": list(code or random_code(rules, world.chance)),
        "drawn": code is None,
        "created_at": columns.moment(world.now()),
    }
