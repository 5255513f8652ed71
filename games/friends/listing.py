"""The friends on a home page: what each is called, and the one thing to do next."""

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from games import runtime, signals
from games.friends import nicknames, privacy
from games.friends.pairs import Circle, Meeting, Pair, Tally, tally_of
from games.match.seat_requests import DAY
from games.realtime import presence
from scoring import endings
from scoring.rules import Rules
from scoring.seats import Seat, other

# Both in the order of urgency.
Wanted = Literal["let_in", "invites", "move", "rules", "call_off", "rematch"]
Awaited = Literal["lapse", "their_move", "invited"]
URGENCY = (*get_args(Wanted), *get_args(Awaited))
COLOURS = ("red", "green", "blue", "purple", "orange", "pink", "brown", "yellow")
NEWS_SECONDS = 2 * DAY


class Step(NamedTuple):
    """What one open match needs."""

    what: Wanted | Awaited
    match_id: str
    since: datetime
    rules: Rules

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
    news: Meeting | None  # a match that has ended lately, if nothing has happened since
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
            news=_news(pair, now),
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


def _rank(friend: Friend) -> tuple[bool, float]:
    """Not by who is here, or the rows would move about under a finger."""
    return not friend.waits, -max(
        each.match.created_at for each in friend.pair.meetings
    ).timestamp()


def steps_of(meetings: Collection[Meeting], now: float) -> list[Step]:
    steps = filter(None, (_step(each, now) for each in meetings))
    return sorted(steps, key=lambda step: (URGENCY.index(step.what), step.since))


def _step(meeting: Meeting, now: float) -> Step | None:
    match, seat, own, theirs, held = meeting
    owed_since = match.red_owes_since if seat == "blue" else match.blue_owes_since
    what: Wanted | Awaited
    if own is None and not match.winner:
        what = "invites"
    elif not held:
        return None
    elif theirs and theirs.asked_at and now < theirs.asked_at + DAY:
        what = "let_in"
    elif match.calling_off == other(seat):
        what = "call_off"
    elif seat in match.to_move:
        if match.winner and now - match.changed_at.timestamp() > endings.LAPSE_DAYS * DAY:
            return None  # an offer that nobody answers mustn't keep "Play" away for good
        what = "rematch" if match.winner else "move" if match.first_round else "rules"
    elif match.winner:
        return None
    elif endings.can_lapse(owed_since.timestamp() if owed_since else None, now):
        what = "lapse"
    else:
        what = "their_move" if theirs else "invited"
    return Step(what, match.id, owed_since or match.created_at, match.rules)


def _news(pair: Pair, now: float) -> Meeting | None:
    held = [each for each in pair.meetings if each.held and each.theirs]
    last = max(held, key=lambda each: (each.match.changed_at, each.match.first_round or 0))
    is_recent = now - last.match.changed_at.timestamp() < NEWS_SECONDS
    return last if last.match.winner and is_recent else None


def count_waiting(circle: Circle) -> int:
    """In how many matches somebody waits for this player."""
    return sum(step.is_wanted for step in steps_of(circle.listed, runtime.world().now()))


def edition(circle: Circle, friends: list[Friend]) -> str:
    """It changes when the home page would. It must hold nothing that the page may not show."""
    shown = [
        (each.id, each.name, each.here, each.tally, each.steps, each.news and each.news.match.id)
        for each in friends
    ]
    loose = sorted((each.match.id, each.match.changed_at) for each in circle.loose)
    others = [answer for _, answer in signals.friends_listed.send(None, friends=friends)]
    return hashlib.sha256(repr((shown, loose, others)).encode()).hexdigest()[:16]
