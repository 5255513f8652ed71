"""The friends on a home page: what each is called, and the one thing to do next."""

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from django.db.models import Count, Q

from games import runtime, signals
from games.friends import nicknames, privacy
from games.friends.pairs import Circle, Meeting, Pair, Tally, tally_of
from games.match.seat_requests import DAY
from games.models import Credential, match_kind
from games.realtime import last_seen, presence, rooms
from scoring import endings
from scoring.rules import Rules
from scoring.seats import Seat, other

# Both in the order of urgency.
Wanted = Literal["let_in", "invites", "move", "rules", "call_off", "rematch"]
Awaited = Literal["lapse", "their_move", "invited"]
URGENCY = (*get_args(Wanted), *get_args(Awaited))
COLOURS = ("red", "green", "blue", "purple", "orange", "pink", "brown", "yellow")


class Step(NamedTuple):
    """What one open match needs."""

    what: Wanted | Awaited
    match_id: str
    since: datetime
    is_slow: bool  # whether that is over a day ago
    rules: Rules
    scores: list[int]  # this player's and the friend's, once a round has been scored

    @property
    def is_wanted(self) -> bool:
        """Whether the friend waits for this player."""
        return self.what in get_args(Wanted)


@dataclass(frozen=True, eq=False)
class Friend:
    pair: Pair
    nickname: str
    here: bool
    steps: list[Step]  # the most urgent first
    news: Meeting | None  # the latest match, if it has ended since this player last looked
    colour: str
    namesake: int = 0  # among friends of one name, the place in the order of meeting

    @property
    def id(self) -> str:
        return self.pair.latest.match.id

    @property
    def seat(self) -> Seat:
        """This player's own, in an invitation from their list."""
        return self.pair.latest.seat

    @property
    def rules(self) -> Rules:
        return self.pair.last_rules(self.seat)

    @property
    def name(self) -> str:
        return self.nickname or self.pair.their_name

    @property
    def initial(self) -> str:
        return next((letter for letter in self.name if letter.isalnum()), self.name[0])

    @property
    def since(self) -> datetime:
        return self.pair.begun[0].match.created_at

    @property
    def tally(self) -> Tally:
        return tally_of(self.pair.meetings)

    @property
    def step(self) -> Step | None:
        return self.steps[0] if self.steps else None

    @property
    def waits(self) -> bool:
        return self.step is not None and self.step.is_wanted


def friends_in(circle: Circle) -> list[Friend]:
    """Those who wait come first, and then the latest."""
    pairs = sorted(circle.friends, key=lambda pair: pair.begun[0].match.first_round or 0)
    if not pairs:
        return []
    digests = {digest for pair in pairs for digest in pair.theirs}
    given, now = nicknames.given_by(circle.browsers), runtime.world().now()
    here = presence.among(digests) - privacy.private_among(privacy.PRESENCE, digests)
    friends = [
        Friend(
            pair,
            nickname=nicknames.among(given, pair.theirs),
            here=not here.isdisjoint(pair.theirs),
            steps=steps_of(pair.meetings, now),
            news=_news(pair),
            colour=COLOURS[number % len(COLOURS)],
        )
        for number, pair in enumerate(pairs)
    ]
    return sorted(_numbered(friends), key=_rank)


def _numbered(friends: list[Friend]) -> list[Friend]:
    names = [" ".join(friend.name.casefold().split()) for friend in friends]
    everyone, so_far, numbered = Counter(names), Counter[str](), []
    for friend, name in zip(friends, names, strict=True):
        so_far[name] += 1
        numbered.append(replace(friend, namesake=so_far[name]) if everyone[name] > 1 else friend)
    return numbered


def _rank(friend: Friend) -> tuple[bool, bool, float]:
    """Not by who is here, or the rows would move about under a finger."""
    latest = max(each.match.created_at for each in friend.pair.meetings)
    return not friend.waits, friend.news is None, -latest.timestamp()


def steps_of(meetings: Collection[Meeting], now: float) -> list[Step]:
    """Of one pair's matches, or of a single loose one."""
    begun = [each.match.created_at for each in meetings if each.match.first_round]
    latest = max(begun, default=None)
    steps = [_step_of(each, what, now) for each in meetings if (what := _needs(each, latest, now))]
    return sorted(steps, key=lambda step: (URGENCY.index(step.what), step.since))


def _needs(meeting: Meeting, latest: datetime | None, now: float) -> Wanted | Awaited | None:
    match, seat, own, theirs, held = meeting
    if own is None and not match.winner:
        return "invites"
    if not held:
        return None
    if theirs and theirs.asked_at and now < theirs.asked_at + DAY:
        return "let_in"
    if match.winner:
        # An offer of a rematch mustn't keep "Play" away for good.
        is_old = now - match.changed_at.timestamp() > endings.LAPSE_DAYS * DAY
        if not match.to_move or is_old or (latest and match.changed_at < latest):
            return None
        return "rematch" if seat in match.to_move else "invited"
    if match.calling_off == other(seat):
        return "call_off"
    if seat in match.to_move:
        return "move" if match.first_round else "rules"
    if (since := _owed_since(meeting)) and endings.can_lapse(since.timestamp(), now):
        return "lapse"
    return "their_move" if theirs else "invited"


def _owed_since(meeting: Meeting) -> datetime | None:
    match = meeting.match
    return match.red_owes_since if meeting.seat == "blue" else match.blue_owes_since


def _step_of(meeting: Meeting, what: Wanted | Awaited, now: float) -> Step:
    match, rules = meeting.match, meeting.match.rules
    since = _owed_since(meeting) or match.changed_at
    earned = {"blue": match.blue_earned, "red": match.red_earned}
    seats = (meeting.seat, other(meeting.seat))
    has_score = any(each is not None for each in earned.values())
    scores = [rules.head_start(seat) + (earned[seat] or 0) for seat in seats] if has_score else []
    return Step(what, match.id, since, now - since.timestamp() > DAY, rules, scores)


def _news(pair: Pair) -> Meeting | None:
    held = [each for each in pair.meetings if each.held and each.theirs]
    last = max(held, key=lambda each: (each.match.created_at, each.match.first_round or 0))
    match, seen_at = last.match, last.own and last.own.seen_at
    if not (match.winner and seen_at and seen_at < match.changed_at) or match.ending == "lapsed":
        return None
    has_looked = last_seen.is_noted(match.id, last.seat) or rooms.is_watching(match.id, last.seat)
    return None if has_looked else last


def count_waiting(circle: Circle) -> int:
    """In how many matches somebody waits for this player."""
    groups = [*(pair.meetings for pair in circle.friends), *([each] for each in circle.loose)]
    now = runtime.world().now()
    return sum(step.is_wanted for group in groups for step in steps_of(group, now))


def edition(circle: Circle, friends: list[Friend]) -> str:
    """It changes when the home page would. It must hold nothing that the page may not show."""
    shown = [
        (each.id, each.name, each.here, each.tally, each.steps, each.news and each.news.match.id)
        for each in friends
    ]
    loose = sorted((each.match.id, each.match.changed_at) for each in circle.loose)
    others = [answer for _, answer in signals.friends_listed.send(None, friends=friends)]
    # The host may remove a game alone or at one device, or erase its names.
    local = Credential.objects.filter(
        match_kind(lambda kind: not kind.apart), digest__in=circle.browsers
    )
    games = local.aggregate(all=Count("id"), nameless=Count("id", filter=Q(seat__name="")))
    return hashlib.sha256(repr((shown, loose, games, others)).encode()).hexdigest()[:16]
