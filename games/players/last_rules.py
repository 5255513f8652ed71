"""The rules that a start page opens with."""

from collections.abc import Collection
from dataclasses import replace

from games import identity, models
from games.forms import SOLO_GAMES
from games.match.commands import DEFAULT_RULES
from scoring.rules import PRESETS, Rules


def last_rules(secret: str, opponents: Collection[str]) -> Rules:
    """The rules that this browser last chose. Solo levels don't count, nor do the automatic
    keys that a match against the computer always has, nor help, which was for one pair."""
    held = models.Credential.objects.filter(digest=identity.digest(secret), match__practice="")
    held = held.filter(match__opponent__in=opponents, match__challenge="")
    held = held.exclude(match__opponent="solo", match__preset__in=list(SOLO_GAMES))
    last = held.select_related("match").order_by("-seat").first()
    if last is None:
        return DEFAULT_RULES
    rules = replace(Rules(**last.match.rules), handicap=None, coach="nobody")
    usual = PRESETS.get(last.match.preset, DEFAULT_RULES)
    return rules if last.match.opponent == "friend" else replace(rules, keys=usual.keys)
