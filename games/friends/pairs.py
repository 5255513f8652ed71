"""Sorting a player's matches by whom they were against.

Two seats are one person's if any cookie or token holds both. So a friend who was let back in, or
who linked two browsers, is one friend; and removing a newcomer parts the two again.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from games import models
from games.friends import meetings
from games.friends.meetings import Place, Places, Summary
from games.match import kinds
from games.players import credentials
from games.players.credentials import Role
from scoring.refusal import N_, Refusal
from scoring.rules import Rules
from scoring.seats import SEATS, Seat, other


class Meeting(NamedTuple):
    """A match from one player's side. In an invitation, one of the places is empty."""

    match: Summary
    seat: Seat
    own: Place | None
    theirs: Place | None
    held: bool  # by the very cookie or token that asks

    @property
    def counts(self) -> bool:
        """In the tally."""
        return self.match.winner in (*SEATS, "draw") and not self.match.uncounted

    @property
    def is_void(self) -> bool:
        """Between two who aren't friends: whether it has left their home pages."""
        return self.match.unfriended or bool(self.match.invited_from and not self.theirs)

    @property
    def is_named(self) -> bool:
        return bool(self.own and self.own.name and self.theirs and self.theirs.name)


class Tally(NamedTuple):
    won: int
    lost: int
    drawn: int


def tally_of(played: Iterable[Meeting]) -> Tally:
    results = [(each.match.winner, each.seat) for each in played if each.counts]
    won = sum(winner == seat for winner, seat in results)
    drawn = sum(winner == "draw" for winner, _ in results)
    return Tally(won, len(results) - won - drawn, drawn)


@dataclass(eq=False)
class Pair:
    """Two players who have sat at a match together, as the first of them sees it."""

    own: set[str] = field(default_factory=set)  # the digests of each
    theirs: set[str] = field(default_factory=set)
    meetings: list[Meeting] = field(default_factory=list)
    was_let_in: bool = False  # whether the other has let this browser back into a seat

    @cached_property
    def begun(self) -> list[Meeting]:
        """The earliest first."""
        begun = (each for each in self.meetings if each.match.first_round)
        return sorted(begun, key=lambda each: each.match.first_round or 0)

    @cached_property
    def _bond(self) -> Meeting | None:
        """Their latest match, until one unfriends the other or has their name forgotten."""
        kept = [each for each in self.begun if each.held and not each.match.unfriended]
        return kept[-1] if kept and kept[-1].is_named else None

    @property
    def are_friends(self) -> bool:
        return self._bond is not None

    @property
    def latest(self) -> Meeting:
        """Of two friends. Their names are taken from it, and its id names the friend's page."""
        assert self._bond
        return self._bond

    @property
    def own_name(self) -> str:
        return self.latest.own.name if self.latest.own else ""

    @property
    def their_name(self) -> str:
        return self.latest.theirs.name if self.latest.theirs else ""

    def last_rules(self, seat: Seat) -> Rules:
        """For a match in which this player has that seat. Any help stays with the same person."""
        last = self.begun[-1]
        return last.match.rules if last.seat == seat else last.match.rules.with_seats_swapped()

    def meeting(self, match_id: str) -> Meeting | None:
        return next((each for each in self.meetings if each.match.id == match_id), None)

    def matches_as(self, colour: Seat) -> QuerySet[models.Match]:
        """As they are stored now, those in which this player has that colour."""
        held = models.Credential.objects.exclude(role=Role.LINKED).values("match")
        return models.Match.objects.filter(
            kind__in=kinds.names_where(lambda kind: kind.apart),
            id__in=held.filter(digest__in=self.own, seat__colour=colour),
        ).filter(id__in=held.filter(digest__in=self.theirs, seat__colour=other(colour)))

    def matches(self) -> QuerySet[models.Match]:
        """As they are stored now, with the invitations that have no guest yet."""
        blue, red = (self.matches_as(colour).values("id") for colour in SEATS)
        invitations = models.Match.objects.filter(invited_from__in=blue.union(red)).values("id")
        return models.Match.objects.filter(id__in=blue.union(red, invitations))


class Circle(NamedTuple):
    """All of one cookie's or token's matches with other people."""

    browsers: list[str]  # the digests of its player
    pairs: list[Pair]
    loose: list[Meeting]  # those that are under no friend, such as an invitation by a link

    @property
    def friends(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.are_friends]

    def pair_in(self, match_id: str) -> Pair | None:
        return next((pair for pair in self.pairs if pair.meeting(match_id)), None)

    def friend_in(self, match_id: str) -> Pair:
        """The same refusal for a stranger and for a friendship that has ended."""
        pair = self.pair_in(match_id)
        if pair is None or not pair.are_friends:
            raise not_friends()
        return pair

    def is_invited_to(self, match_id: str) -> bool:
        """Whether this player may take the seat that is kept there, or sits there already."""
        pair = self.pair_in(match_id)
        invitation = pair.meeting(match_id) if pair and pair.are_friends else None
        return bool(invitation and invitation.theirs and (invitation.held or not invitation.own))


def not_friends() -> Refusal:
    return Refusal("not_allowed", N_("That player isn’t among your friends. Send them a link."))


def circle_of(digest: str, client: str | None = None) -> Circle:
    browsers, found = credentials.tied_to(digest), meetings.around(digest, client)
    held = [
        Meeting(match, seat, place, places.get(other(seat)), held=True)
        for match, places in found
        for seat, place in places.items()
        if digest in place.holders
    ]
    # Somebody else's seat, on loan, makes no friend.
    by_digest = _pair_up(
        (each for each in held if each.own and digest in each.own.digests), browsers
    )
    pairs = list(dict.fromkeys(by_digest.values()))
    for pair in pairs:
        sides = [each.own for each in pair.meetings if each.own]
        pair.own = set().union(*(place.digests for place in sides))
        pair.was_let_in = any(place.holders[digest] == Role.RETURNED for place in sides)
    held_ids = {each.match.id for each in held}
    for match, places in found:
        if match.id not in held_ids and len(places) == len(SEATS):
            _add_from_other_browser(match, places, by_digest)
    _add_invitations(found, pairs, digest)
    listed = {each.match.id for pair in pairs if pair.are_friends for each in pair.meetings}
    loose = [each for each in held if each.match.id not in listed and not each.is_void]
    return Circle(browsers, pairs, loose)


def _pair_up(held: Iterable[Meeting], browsers: Collection[str]) -> dict[str, Pair]:
    """By each digest of the other player. Nobody is their own friend."""
    by_digest: dict[str, Pair] = {}
    for meeting in held:
        theirs = meeting.theirs
        if not (theirs and theirs.digests and theirs.digests.isdisjoint(browsers)):
            continue
        known = {by_digest[each] for each in theirs.digests if each in by_digest}
        pair = max(known, key=lambda each: len(each.meetings), default=None) or Pair()
        newcomers = set(theirs.digests)
        for same in known - {pair}:
            pair.meetings += same.meetings
            newcomers |= same.theirs
        pair.theirs |= newcomers
        pair.meetings.append(meeting)
        by_digest.update(dict.fromkeys(newcomers, pair))
    return by_digest


def _add_from_other_browser(match: Summary, places: Places, by_digest: dict[str, Pair]) -> None:
    """A player who was let back into one seat keeps their whole tally with that friend."""
    for seat, own in places.items():
        theirs = places[other(seat)]
        for pair in filter(None, map(by_digest.get, theirs.digests)):
            if not own.digests.isdisjoint(pair.own):
                pair.meetings.append(Meeting(match, seat, own, theirs, held=False))
                return


def _add_invitations(found: list[tuple[Summary, Places]], pairs: list[Pair], digest: str) -> None:
    """Those with no guest yet. Both players keep the colours of the match that it came from.

    Only the friend's word lets a browser answer for a match that it doesn't hold.
    """
    by_source = defaultdict(list)
    for match, places in found:
        if match.invited_from and len(places) == 1:
            by_source[match.invited_from].append((match, places))
    for pair in pairs:
        for source in [each for each in pair.meetings if each.held or pair.was_let_in]:
            for match, places in by_source[source.match.id]:
                own, theirs = places.get(source.seat), places.get(other(source.seat))
                held = own is not None and digest in own.holders
                pair.meetings.append(Meeting(match, source.seat, own, theirs, held))
