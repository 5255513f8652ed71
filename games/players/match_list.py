"""One browser's matches, and what the home page remembers from them."""

from dataclasses import dataclass
from typing import cast

from django.core.paginator import Page, Paginator
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils.translation import gettext

from games import models, runtime
from games.match import kinds, labels
from games.match.seat_requests import DAY
from games.models import match_kind
from games.players import credentials, identity
from games.players.credentials import Role
from scoring.rules import Rules
from scoring.seats import SEATS, Seat, other

PAGE = 6
FRIEND_WAITS, YOUR_MOVE, OPEN, FINISHED = range(-1, 3)


def _your_move() -> Q:
    on_shared_device = match_kind(lambda kind: kind.shared_device) & Q(match__phase="playing")
    return Q(match__to_move__contains=F("seat__colour")) | on_shared_device


def _friend_waits() -> Q:
    asked_to_call_off = ~Q(match__calling_off="") & ~Q(match__calling_off=F("seat__colour"))
    return match_kind(lambda kind: kind.apart) & (_your_move() | asked_to_call_off) | Q(
        asked_back=True
    )


@dataclass(frozen=True)
class Entry:
    match: models.Match
    seat: Seat
    asked_back: bool  # whether the friend asks to be let back in

    @property
    def kind(self) -> kinds.Kind:
        return kinds.BY_NAME[self.match.kind]

    @property
    def title(self) -> object:
        """None for an invitation that nobody has taken."""
        if self.kind.title:
            return gettext(self.kind.title)
        return " – ".join(map(str, self.names.values())) if self.kind.shared_device else self.rival

    @property
    def can_be_nudged(self) -> bool:
        return self.kind.apart and not (self.is_invitation or self.your_move or self.match.winner)

    @property
    def is_invitation(self) -> bool:
        """One that nobody has taken."""
        return self.kind.starts_in_lobby and self.rival is None

    @property
    def names_a_person(self) -> bool:
        return self.kind.two_people and not self.is_invitation

    @property
    def can_be_dropped(self) -> bool:
        return self.kind.can_be_dropped and not self.match.winner

    @property
    def your_move(self) -> bool:
        to_move = self.match.to_move.split()
        return bool(to_move) if self.kind.shared_device else self.seat in to_move

    @property
    def asked_to_call_off(self) -> bool:
        return self.match.calling_off == other(self.seat)

    @property
    def friend_waits(self) -> bool:
        return self.asked_back or (self.kind.apart and (self.your_move or self.asked_to_call_off))

    @property
    def colour(self) -> Seat:
        """The peg beside the rival's name is theirs. On a shared device, the winner's."""
        if self.kind.shared_device and self.match.winner == self.seat:
            return self.seat
        return self.seat if self.kind.alone else other(self.seat)

    @property
    def scores(self) -> list[int] | None:
        """This player's, then the rival's, once a round of theirs has been scored."""
        scored = [(r.breaker, r.score) for r in self.match.rounds.all() if r.score is not None]
        if not scored or self.kind.alone:
            return None
        start = Rules(**self.match.rules).head_start
        return [
            start(seat) + sum(score for breaker, score in scored if breaker == seat)
            for seat in (self.seat, other(self.seat))
        ]

    @property
    def names(self) -> dict[str, object]:
        """By seat, this one first."""
        seats = sorted(self.match.seats.all(), key=lambda seat: seat.colour != self.seat)
        return {seat.colour: labels.player_name(seat.name, seat.colour) for seat in seats}

    @property
    def winner(self) -> object:
        return self.names.get(self.match.winner)

    @property
    def rival(self) -> object:
        """None while the seat is empty."""
        theirs = next((s for s in self.match.seats.all() if s.colour != self.seat), None)
        return theirs and labels.player_name(theirs.name, theirs.colour, theirs.computer)


def _held(secret: str) -> QuerySet[models.Credential]:
    return models.Credential.objects.filter(digest=identity.digest(secret))


def _other_seat() -> QuerySet[models.Seat]:
    return models.Seat.objects.filter(match=OuterRef("match")).exclude(id=OuterRef("seat"))


def _with_requests(secret: str) -> QuerySet[models.Credential]:
    asking = _other_seat().filter(asked_at__gt=runtime.world().now() - DAY)
    return _held(secret).annotate(asked_back=Exists(asking))


def matches(
    secret: str, loose: list[str], number: str | None
) -> tuple[Page[models.Credential], list[Entry]]:
    """Of the matches with other people, only the `loose` ones: the rest stand under a friend."""
    urgency = Case(
        When(_friend_waits(), then=FRIEND_WAITS),
        When(_your_move(), then=YOUR_MOVE),
        When(match__phase="over", then=FINISHED),
        default=OPEN,
    )
    held = _with_requests(secret).filter(
        match_kind(lambda kind: not kind.apart) | Q(match__in=loose)
    )
    held = held.exclude(
        match_kind(lambda kind: kind.listed == "never")
        | (match_kind(lambda kind: kind.listed == "while open") & Q(match__phase="over"))
        | (match_kind(lambda kind: kind.alone) & Q(match__ending="called_off"))
        | (Q(match__ending="cancelled") & ~Exists(_other_seat()))
    )
    held = held.select_related("match", "seat").prefetch_related("match__seats", "match__rounds")
    page = Paginator(held.order_by(urgency, "-match__changed_at", "id"), PAGE).get_page(number)
    return page, [
        Entry(each.match, cast(Seat, each.seat.colour), vars(each)["asked_back"]) for each in page
    ]


def last_name(secret: str) -> str:
    seat = last_named_seat(secret)
    return seat.name if seat else ""


def last_local_names(secret: str) -> tuple[str, str]:
    """The two who last played on this device."""
    held = _held(secret).filter(match_kind(lambda kind: kind.names_both_players))
    last = held.order_by("-match__created_at").first()
    names = dict(last.match.seats.values_list("colour", "name")) if last else {}
    return names.get("blue") or last_name(secret), names.get("red", "")


def last_named_seat(secret: str) -> models.Seat | None:
    """A browser that has opened a player link goes by that player's name, not its own last."""
    named = models.Seat.objects.exclude(name="")
    players = named.filter(id__in=credentials.player_of(secret).values("named_as"))
    own = (
        _held(secret).filter(match_kind(lambda kind: kind.remembers_name)).exclude(role=Role.LINKED)
    )
    return players.first() or named.filter(id__in=own.values("seat")).last()


def seats(digest: str) -> list[tuple[str, Seat]]:
    """Those of all the player's browsers, with both seats of a shared device. In a seat on loan,
    the name is somebody else's."""
    held = credentials.seats_of(credentials.tied_to(digest), Role.OWNER, Role.RETURNED)
    return [
        (match_id, seat)
        for match_id, own, kind in held.values_list("match", "colour", "match__kind")
        for seat in (SEATS if kinds.BY_NAME[kind].shared_device else [cast(Seat, own)])
    ]


def first_held(match_id: str, secret: str) -> str:
    """The earliest match of this series in which that cookie or token has a seat."""
    held = _held(secret).filter(match__in=models.with_earlier([match_id]))
    first = held.exclude(match__previous__credentials__digest=identity.digest(secret))
    return next(iter(first.values_list("match", flat=True)), match_id)
