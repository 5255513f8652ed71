"""The rules that a start page opens with: only ever those that this browser chose."""

from dataclasses import replace
from itertools import takewhile

from django.db.models import F

from games import models
from games.forms import SOLO_GAMES
from games.match import kinds
from games.match.moves import DEFAULT_RULES
from games.players import identity
from scoring.rules import PRESETS, Rules, preset_name


def last_set_up(secret: str, like: kinds.Kind) -> models.Match | None:
    """The last match that this browser set up. A solo level is not set up. A rematch or an
    invitation to a friend has rules that two players chose."""
    held = models.Credential.objects.filter(
        models.match_kind(lambda kind: kind.remembers_rules and kind.is_like(like)),
        digest=identity.digest(secret),
        match__is_rematch=False,
        match__invited_from=None,
        match__proposals__number=1,
        match__proposals__by=F("seat__colour"),
    )
    if like.alone:
        held = held.exclude(match__preset__in=list(SOLO_GAMES))
    last = held.select_related("match").order_by("-seat").first()
    return last.match if last else None


def hosts_rules(match: models.Match | None) -> Rules:
    """The host's last proposal before any of the guest's, on which later ones may build.

    Help was for one pair of players, and not every kind of match has a choice of keys.
    """
    if match is None:
        return DEFAULT_RULES
    proposals = list(match.proposals.all())
    *_, last = takewhile(lambda proposal: proposal.by == proposals[0].by, proposals)
    rules = replace(Rules(**last.rules), handicap=None, coach="nobody")
    usual = PRESETS.get(preset_name(rules) or "", DEFAULT_RULES)
    return rules if kinds.BY_NAME[match.kind].keys_by_hand else replace(rules, keys=usual.keys)
