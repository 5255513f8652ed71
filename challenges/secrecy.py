"""Who may know a challenge's code, and so see the pegs, reviews and retries of its attempts."""

from challenges import lookup
from challenges.models import Attempt, Challenge
from games.players.viewers import CodeAccess
from games.storage import store


def code_access(challenge: str, secret: str | None, **kwargs: object) -> CodeAccess:
    if found := lookup.stored(challenge):
        return access_to(found, secret)
    if Challenge.with_pruned.filter(id=challenge).exists():
        raise store.not_found()
    return CodeAccess(may_see_code=True)  # only a retry is left of it


def access_to(challenge: Challenge, secret: str | None) -> CodeAccess:
    if not secret:
        return CodeAccess(may_see_code=challenge.closed)
    leads, own = challenge.is_led_by(secret), list(Attempt.objects.held_by(secret, challenge.id))
    hid_it = leads and not challenge.drawn
    # A daily code has no names or places, so giving up to see it wins nothing.
    earned = any(attempt.is_over if challenge.day else attempt.solved for attempt in own)
    return CodeAccess(
        known=leads or bool(own) or _is_in_group(challenge, secret),
        may_see_code=challenge.closed or hid_it or earned,
    )


def _is_in_group(challenge: Challenge, secret: str) -> bool:
    return Attempt.objects.held_by(secret).in_group_of(challenge).exists()
