"""What an author does. The caller has checked that it is the author."""

import hmac
import itertools

from django.db import IntegrityError, transaction

from challenges import addresses, closing, lookup
from challenges.models import Attempt, Challenge, Group, State
from games import runtime
from games.match import ids
from games.play import forgetting
from games.players import identity
from games.realtime import topics
from games.storage import erasure
from games.storage.database import in_database, timely_transaction
from scoring.pegs import Pegs
from scoring.refusal import N_, Refusal
from scoring.rules import Rules

MOST_CODES = 30  # in a group
NOT_THE_AUTHOR = N_("Only the author of this challenge can do that.")


async def create(name: str, rules: Rules, code: Pegs | None, secret: str, once: str = "") -> str:
    """Returns its id. The same secret and `once` give the same challenge, as after a double tap."""
    fields = lookup.new_fields(rules, code)

    @timely_transaction()
    def insert() -> str:
        group = Group.objects.create(name=name)
        group.authors.create(digest=identity.digest(secret))
        challenge = _add(group, 1, fields, secret, once or identity.new_secret())
        if challenge.group != group:
            group.delete()
        return challenge.id

    return await in_database(insert)


def _add(group: Group, number: int, fields: dict[str, object], key: str, once: str) -> Challenge:
    """Ids are short, so one may be another author's already."""
    for tries in itertools.count():
        noise = hmac.digest(key.encode(), f"{tries} {once}".encode(errors="replace"), "sha256")
        challenge = Challenge(id=addresses.id_from(noise), group=group, number=number, **fields)
        try:
            with transaction.atomic():
                challenge.save(force_insert=True)
            break
        except IntegrityError:
            challenge = Challenge.with_pruned.get(id=challenge.id)
            if number == 1 and challenge.state != State.PRUNED and challenge.is_led_by(key):
                break
    return challenge


async def start_next(challenge: Challenge, rules: Rules, code: Pegs | None) -> str:
    """Close this code, and give its group another. Asking again gives the same one."""
    fields = lookup.new_fields(rules, code)

    @timely_transaction()
    def insert() -> str:
        assert challenge.group
        closing.begin(challenge)
        if later := challenge.later().order_by("number").first():
            compared = ("rules", "drawn") if code is None else ("rules", "drawn", "code")
            if any(getattr(later, name) != fields[name] for name in compared):
                raise Refusal("stale", N_("The next code has started already."))
            return later.id
        if challenge.number >= MOST_CODES:
            message = N_("A group can have %(most)s codes. Start a new challenge.")
            raise Refusal("not_allowed", message, most=MOST_CODES)
        return _add(challenge.group, challenge.number + 1, fields, identity.new_secret(), "").id

    next_id = await in_database(insert)
    await runtime.shielded(closing.finish(challenge.id))
    return next_id


async def remove_name(challenge: Challenge, match_id: str, everywhere: bool = False) -> None:
    """Take that attempt off the lists and erase its name, or all of its player's in the group.
    They can play on."""

    in_group = Attempt.objects.in_group_of(challenge)
    chosen = in_group.filter(match=match_id if ids.is_match_id(match_id) else "")
    if everywhere:
        chosen = in_group.filter(member__in=chosen.values("member"))
    match_ids = await in_database(lambda: list(chosen.values_list("match", flat=True)))
    if not match_ids:
        raise Refusal("not_found", N_("That attempt isn’t in this challenge."))

    @timely_transaction()
    def unlist() -> None:
        Group.objects.filter(challenges=challenge).touch()
        Attempt.objects.filter(match__in=match_ids).update(removed=True)

    # The name first: if the rest fails, the line is still there to be removed again.
    await forgetting.forget((each, lookup.SEAT) for each in match_ids)
    await in_database(unlist)
    topics.notify(challenge.id)


async def erase_own_name(challenge: Challenge) -> None:
    await in_database(Group.objects.filter(challenges=challenge).touch, name="")
    erasure.note()
    await erasure.empty_log()
    topics.notify(challenge.id)
