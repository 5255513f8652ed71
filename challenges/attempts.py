"""Starting an attempt, and noting how it ended."""

from collections.abc import Mapping
from datetime import date

from django.db.models import F

from challenges import days, members
from challenges.lookup import SEAT
from challenges.models import MOST_ATTEMPTS, QUIET_TIME, Attempt, Challenge, Group, now
from games import runtime
from games.limits import rates
from games.match import ids, kinds
from games.match.state import MatchState
from games.play import writer
from games.storage import steady_time
from games.storage.database import in_database
from scoring import lobby
from scoring.refusal import N_, Refusal


class _HasOne(Exception):
    def __init__(self, match_id: str) -> None:
        self.match_id = match_id


def own(challenge: Challenge, secret: str) -> Attempt | None:
    """Browsers that were tied together afterwards may have one each. The first stands for all."""
    return Attempt.objects.held_by(secret, challenge.id).order_by("started_at").first()


def own_days(secret: str) -> dict[date, Attempt]:
    """The attempt that `own` gives, for each day."""
    held = Attempt.objects.held_by(secret).filter(challenge__group=None).order_by("-started_at")
    return {date.fromisoformat(attempt.challenge_id): attempt for attempt in held}


def record_of(by_day: Mapping[date, Attempt]) -> days.Record:
    scored = {day: each for day, each in by_day.items() if each.counts and each.is_over}
    return {day: each.run_before if each.solved else None for day, each in scored.items()}


async def start(
    challenge: Challenge, name: str, secret: str, client: str, practice: bool = False
) -> str:
    """Returns the match of the player's one attempt, which may have begun already."""
    if found := await in_database(own, challenge, secret):
        return found.match_id
    await rates.charge_for_attempt(client)
    kind, counts = kinds.CHALLENGE, True
    if challenge.day:
        counts = not (practice or challenge.closed)
        kind = kinds.DAILY if counts else kinds.PAST_DAILY
    match = lobby.start_solo(SEAT, challenge.game, tuple(challenge.code))
    match_id = ids.new_match_id(runtime.world().chance)
    state = MatchState(match_id, kind, match, {SEAT: name}, challenge=challenge.id)
    try:
        await writer.create(state, secret, also=lambda new: _enter(challenge, new, secret, counts))
    except _HasOne as earlier:
        return earlier.match_id
    return state.id


def _enter(challenge: Challenge, state: MatchState, secret: str, counts: bool) -> None:
    """Under the challenge's lock, so that a double tap, the last place and closing can't race."""
    # Closing takes the group's lock first, and a new name needs it.
    Group.objects.filter(id=challenge.group_id or 0).select_for_update(no_key=True).first()
    same = Challenge.objects.filter(id=challenge.id)
    current = same.select_for_update(no_key=True).first()
    if found := own(challenge, secret):
        raise _HasOne(found.match_id)
    current = _joinable(current, secret)
    later = current.closes_at if current.day else max(current.closes_at, now() + QUIET_TIME)
    same.update(taken=F("taken") + 1, closes_at=later)
    record = record_of(own_days(secret)) if challenge.day else {}
    Attempt.objects.create(
        match_id=state.id,
        challenge=challenge,
        member=members.on_joining(challenge, secret, state.names[SEAT]) or state.id,
        counts=counts,
        for_friends=counts and challenge.day is not None,
        run_before=days.run_up_to(challenge.day - days.ONE, record) if challenge.day else 0,
        started_at=steady_time.fresh(),
    )


def _joinable(challenge: Challenge | None, secret: str) -> Challenge:
    if challenge is None or (challenge.closed and not challenge.day):
        raise Refusal("not_allowed", N_("This challenge is closed."))
    if not challenge.drawn and challenge.is_led_by(secret):
        raise Refusal("not_allowed", N_("You hid this code, so you can’t play it."))
    if challenge.is_full:
        message = N_("This challenge is full: it takes %(most)s players.")
        raise Refusal("match_full", message, most=MOST_ATTEMPTS)
    return challenge


def record_result(old: MatchState | None, new: MatchState, **kwargs: object) -> None:
    """In the last move's transaction. Other moves write nothing here.

    Resigning or calling off counts as giving up.
    """
    if not (new.challenge and new.match.result and old and not old.match.result):
        return
    round = new.match.rounds[0]
    for attempt in Attempt.objects.filter(match=new.id).select_related("challenge"):
        attempt.solved, attempt.rows = round.solved, len(round.rows)
        attempt.seconds = max(0, steady_time.fresh() - attempt.started_at)
        attempt.counts &= not (attempt.challenge.closed or attempt.challenge.is_overdue)
        attempt.save(update_fields=["solved", "rows", "seconds", "counts"])
