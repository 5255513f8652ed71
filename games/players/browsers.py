"""One player in several browsers: the player link, and joining or leaving by it.

Each browser keeps its own cookie, and gets its own credential for each of the player's seats. So
nothing that reads seats needs to know of players, and removing a browser touches no other.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import ua_parser
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games import models, runtime, signals
from games.players import access, credentials, identity, match_list
from games.players.credentials import Kind
from scoring.refusal import N_, Refusal

MOST_BROWSERS = 20  # a further one replaces the longest unused, so that a link always works
LONGEST_USER_AGENT = 300
USE_IS_NOTED_AFTER = timedelta(hours=12)


@dataclass(frozen=True)
class Merge:
    """What opening a link would do."""

    name: str
    their_matches: int
    own_matches: int
    opposite_seats: int
    ends_own_link: bool
    crowds_out: int


def listed(secret: str) -> QuerySet[models.Browser]:
    return models.Browser.objects.filter(player__in=credentials.player_of(secret)).order_by("id")


def note_use(secret: str) -> None:
    """It reads first, since even an update of no row waits for SQLite's one writer."""
    own = models.Browser.objects.filter(digest=identity.digest(secret))
    if own.filter(used_at__lt=_now() - USE_IS_NOTED_AFTER).exists():
        own.update(used_at=_now())


@transaction.atomic
def new_link(secret: str, user_agent: str) -> str:
    """Returns its token, which is never seen again. The player's earlier link stops working."""
    token = identity.new_secret()
    if not credentials.player_of(secret).update(link=identity.digest(token)):
        named_as = match_list.last_named_seat(secret)
        player = models.Player.objects.create(link=identity.digest(token), named_as=named_as)
        if _add(player, secret, user_agent).player != player:  # a double tap's other half won
            player.delete()
            credentials.player_of(secret).update(link=identity.digest(token))
    return token


def merge_by(token: str, secret: str) -> Merge | None:
    """None if this browser is that player already."""
    player = _owner_of(token)
    theirs, own = _digests(player), credentials.browsers_of(secret)
    if identity.digest(secret) in theirs:
        return None
    their_seats, own_seats = credentials.seats_of(theirs), credentials.seats_of(own)
    only_own = own_seats.exclude(id__in=their_seats)
    return Merge(
        name=player.named_as.name if player.named_as else "",
        their_matches=their_seats.values("match").distinct().count(),
        own_matches=only_own.values("match").distinct().count(),
        opposite_seats=only_own.filter(match__in=their_seats.values("match")).count(),
        ends_own_link=credentials.player_of(secret).exists(),
        crowds_out=max(0, len(theirs) + len(own) - MOST_BROWSERS),
    )


@transaction.atomic
def merge(token: str, secret: str, user_agent: str) -> list[str]:
    """Make this browser, and any that are tied to it, the link's player.

    Returns the matches in which a browser that was crowded out has lost its seat.
    """
    _lock([_owner_of(token), *credentials.player_of(secret)])
    player = _owner_of(token)
    theirs, own = _digests(player), credentials.browsers_of(secret)
    if identity.digest(secret) in theirs:
        return []
    _hold_rematches([*theirs, *own])
    credentials.share_seats(own, theirs)  # first, while they are few
    credentials.share_seats(theirs, own)
    if former := credentials.player_of(secret).first():
        former.browsers.update(player=player)
        former.delete()
    if _add(player, secret, user_agent).player != player:
        raise Refusal("stale", N_("This browser has just got another link. Open yours again."))
    crowded_out = player.browsers.order_by("-used_at", "-id")[MOST_BROWSERS:]
    return [match_id for browser in crowded_out for match_id in access.revoke(_leave(browser))]


def has_link(secret: str, token: str) -> bool:
    return credentials.player_of(secret).filter(link=identity.digest(token)).exists()


@transaction.atomic
def remove(secret: str, browser_id: int) -> tuple[list[str], str] | None:
    """Remove one of this player's browsers, and replace every link that it may have seen.

    Returns the matches in which a seat was lost, and the new player link's token; or None if the
    player has no such browser.
    """
    own = _hold_all(identity.digest(secret))
    browser = listed(secret).filter(id=browser_id).first()
    if browser is None:
        return None
    if listed(secret).count() == 1:
        raise Refusal("not_allowed", N_("This is your only browser, so it can’t be removed."))
    token = identity.new_secret()
    credentials.player_of(secret).update(link=identity.digest(token))
    return access.revoke_with_ways_back(_leave(browser), own), token


@transaction.atomic
def remove_guest(secret: str, guest_id: int) -> list[str] | None:
    return access.remove_guest(_hold_all(identity.digest(secret)), guest_id)


@transaction.atomic
def end_links(secret: str) -> list[str]:
    return access.revoke(access.in_whole_series(access.links(_hold_all(identity.digest(secret)))))


def _leave(browser: models.Browser) -> access.Credentials:
    """Returns what it loses. It keeps a seat that no other browser has, since nobody else could
    finish that match."""
    browser.delete()
    others = _digests(browser.player)
    signals.browsers_left.send(None, digests=[browser.digest], remaining=others)
    shared = credentials.seats_of(others)
    return models.Credential.objects.filter(digest=browser.digest, seat__in=shared)


@transaction.atomic
def unlink(digest: str) -> tuple[Counter[str], list[str]]:
    """For "Forget me": end the player's links, tokens and guests, and the ties between their
    browsers. Each of those keeps its seats.

    Returns what was removed, and the matches in which a seat was lost.
    """
    own = _hold_all(digest)
    given = access.issued(own)
    kinds = dict(given.values_list("digest", "kind").distinct()).values()
    removed = Counter("guests" if kind == Kind.DEVICE else "device_links" for kind in kinds)
    ended = access.revoke(given)
    held = models.Credential.objects.filter(digest__in=own)
    held.exclude(label="").update(label="")
    if player := credentials.player_with(digest).first():
        removed.update(player_link=1, browsers=len(own))
        credentials.mark_as_browser(own)
        player.delete()
    removed += signals.count_removed(signals.player_forgotten, digests=own)
    removed += signals.count_removed(signals.browsers_left, digests=own, remaining=own)
    return removed, ended


def remove_seatless(unused_for: timedelta) -> None:
    """For `prune`: players who hold nothing, and so with nothing for a link to bring back."""
    own = models.Browser.objects.filter(player=OuterRef("id"))
    holding = (
        own.filter(Exists(held.filter(digest=OuterRef("digest")))) for held in credentials.holders()
    )
    recent = own.filter(used_at__gte=_now() - unused_for)
    models.Player.objects.filter(*(~Exists(each) for each in (*holding, recent))).delete()


def _owner_of(token: str) -> models.Player:
    player = models.Player.objects.filter(link=identity.digest(token)).first()
    if player is None:
        message = N_(
            "This link doesn’t work here. It may have been replaced or ended."
            " Make a new one in a browser that has your matches."
        )
        raise Refusal("bad_token", message)
    return player


def label_of(user_agent: str) -> str:
    found = ua_parser.parse(user_agent[:LONGEST_USER_AGENT])
    label = " · ".join(part.family for part in (found.user_agent, found.os) if part)
    return "".join(filter(str.isprintable, label))[:60]


def _add(player: models.Player, secret: str, user_agent: str) -> models.Browser:
    known = {"label": label_of(user_agent), "used_at": _now()}
    browser, _ = models.Browser.objects.update_or_create(
        digest=identity.digest(secret),
        defaults=known,
        create_defaults=known | {"player": player, "added_at": _now()},
    )
    return browser


def _digests(player: models.Player) -> list[str]:
    return list(player.browsers.values_list("digest", flat=True))


def _lock(players: Iterable[models.Player]) -> None:
    """As `credentials.admit` does, so that a seat taken meanwhile reaches the right browsers."""
    same = models.Player.objects.filter(id__in=[player.id for player in players])
    list(same.select_for_update().order_by("id"))


def _hold_all(digest: str) -> list[str]:
    """Before ending anything. Returns the player's digests."""
    _lock(credentials.player_with(digest))
    own = credentials.tied_to(digest)
    _hold_rematches(own)
    return own


def _hold_rematches(digests: Collection[str]) -> None:
    """A friend who accepts a rematch meanwhile would copy the credentials as they were before."""
    offered = models.Match.objects.filter(phase="over", rematch=None).exclude(to_move="")
    offered = offered.filter(id__in=credentials.seats_of(digests).values("match"))
    list(offered.select_for_update(no_key=True).order_by("id").values("id"))


def _now() -> datetime:
    return datetime.fromtimestamp(runtime.world().now(), UTC)
