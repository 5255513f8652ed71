"""The daily code among friends. Only a player who has finished a day gets more than their names."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from challenges import addresses, days
from challenges.models import Attempt
from games import runtime
from games.friends import privacy
from games.friends.listing import Friend
from games.match.state import MatchState
from games.models import Credential, Guess
from games.realtime import home_news

SUBJECT = "daily"  # of `privacy`


class Result(NamedTuple):
    friend: Friend
    solved: bool
    rows: list[dict[str, Any]]  # as in a round's view


def _attempts(friends: list[Friend], day_ids: Collection[str]) -> dict[str, dict[Friend, Attempt]]:
    """By day, each friend's first attempt, if it is over and they show it."""
    by_digest = {digest: friend for friend in friends for digest in friend.pair.theirs}
    if not by_digest:
        return {}
    private = privacy.private_among(SUBJECT, by_digest)
    # From the friends' seats, so that the cost doesn't grow with the day's other players.
    held = Credential.objects.filter(
        digest__in=by_digest.keys() - private,
        role=Credential.Role.OWNER,
        match__challenge__in=day_ids,
    )
    owners = defaultdict(list)
    for match_id, digest in held.values_list("match", "digest"):
        owners[match_id].append(by_digest[digest])
    shown = Attempt.objects.filter(match__in=held.values("match"), for_friends=True).scored()
    found: dict[str, dict[Friend, Attempt]] = defaultdict(dict)
    for attempt in shown.order_by("started_at"):
        for friend in owners[attempt.match_id]:
            found[attempt.challenge_id].setdefault(friend, attempt)
    return found


def who_played(friends: list[Friend], day_ids: Collection[str]) -> dict[str, list[Friend]]:
    """In the order of their names, which says nothing of how they did."""
    found = _attempts(friends, day_ids)
    return {day: sorted(found.get(day, ()), key=lambda each: each.name) for day in day_ids}


def results_beside(own: Attempt, friends: list[Friend]) -> list[Result]:
    """The best first. Empty until the player's own attempt is over."""
    if not own.is_over:
        return []
    attempts = _attempts(friends, [own.challenge_id]).get(own.challenge_id, {})
    rows = defaultdict(list)
    guesses = Guess.objects.filter(round__match__in=[each.match_id for each in attempts.values()])
    for match_id, pegs, black, white in guesses.values_list(
        "round__match", "pegs", "black", "white"
    ):
        rows[match_id].append({"pegs": pegs, "black": black, "white": white})
    results = [
        Result(friend, each.solved, rows[each.match_id]) for friend, each in attempts.items()
    ]
    return sorted(results, key=lambda each: (not each.solved, len(each.rows), each.friend.name))


def open_days() -> list[str]:
    return [day.isoformat() for day in days.open_days(runtime.world().now())]


def for_edition(friends: list[Friend], **_: Any) -> object:
    played = who_played(friends, open_days())
    return [(day, friend.id) for day, some in played.items() for friend in some]


def note_result(state: MatchState, **_: Any) -> None:
    if state.challenge and addresses.is_day(state.challenge) and state.match.result:
        home_news.note_players_of([state.id])
