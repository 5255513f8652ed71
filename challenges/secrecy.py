"""Who may know a challenge's code, and so see the pegs, reviews and retries of its attempts."""

from challenges import lookup
from challenges.models import Attempt, Challenge
from games.players.viewers import Standing
from games.storage import store


def standing(challenge_id: str, secret: str | None) -> Standing:
    if challenge := lookup.stored(challenge_id):
        return standing_in(challenge, secret)
    if Challenge.with_pruned.filter(id=challenge_id).exists():
        raise store.not_found()
    return Standing(insider=True)  # only a retry is left of it


def standing_in(challenge: Challenge, secret: str | None) -> Standing:
    if not secret:
        return Standing(insider=challenge.closed)
    leads, own = challenge.is_led_by(secret), list(Attempt.objects.held_by(secret, challenge.id))
    hid_it = leads and not challenge.drawn
    # A daily code has no names or places, so giving up to see it wins nothing.
    earned = any(attempt.is_over if challenge.day else attempt.solved for attempt in own)
    return Standing(
        known=leads or bool(own) or _is_in_group(challenge, secret),
        insider=challenge.closed or hid_it or earned,
    )


def _is_in_group(challenge: Challenge, secret: str) -> bool:
    return Attempt.objects.held_by(secret).in_group_of(challenge).exists()
