"""Which seats a cookie or token opens. A `Credential` ties its hash to one seat."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple, cast

from django.db import connection, transaction
from django.db.models import Count, Exists, Model, OuterRef, QuerySet, Subquery, Value

from games import models, runtime
from games.match import kinds
from games.players.identity import digest
from scoring.refusal import N_, Refusal
from scoring.seats import Seat

MOST_LINKS = 20  # unused ones in a seat; a new one replaces the oldest
MOST_DEVICES = 50  # in a seat; a further one is refused, since any of these may be in use

Kind = models.Credential.Kind
Role = models.Credential.Role
LINKS = (Kind.LINK, Kind.USED)

_holders: list[type[Model]] = [models.Credential]


class Holder(NamedTuple):
    """A cookie or token that is getting a seat."""

    digest: str
    kind: Kind = Kind.OWN
    role: Role = Role.OWNER
    label: str = ""
    admission: str = ""


def is_known(secret: str) -> bool:
    """Whether it holds anything, or belongs to a player."""
    known = (*holders(), models.Browser.objects.all())
    return any(each.filter(digest=digest(secret)).exists() for each in known)


def add_holders(model: type[Model]) -> None:
    """For an app whose rows, like seats, belong to the cookie or token in their `digest`."""
    if model not in _holders:
        _holders.append(model)


def holders() -> list[QuerySet[Any]]:
    return [model._default_manager.all() for model in _holders]


def credential(match_id: str, secret: str) -> models.Credential | None:
    """A device link is kept from its first use on."""
    held = models.Credential.objects.filter(match=match_id, digest=digest(secret))
    for found in held.select_related("seat"):
        if found.kind == Kind.LINK:
            _keep_link(found.digest)
        return found
    return None


def seat_of(match_id: str, secret: str) -> Seat | None:
    """The seat that a cookie or token opens."""
    found = credential(match_id, secret)
    return cast(Seat, found.seat.colour) if found else None


def playing(seat: Seat | None) -> Seat:
    if seat is None:
        raise watching()
    return seat


def watching() -> Refusal:
    return Refusal("not_allowed", N_("You are watching this match, not playing it."))


def admit(match_id: str, seat: Seat, holder: Holder) -> Seat:
    """Let a cookie or token open a seat, here and in the rematches, and with it the player's other
    browsers. If one opens a seat in this match already, that stays."""
    with transaction.atomic(savepoint=False):
        own_player = player_with(holder.digest)
        player = own_player.select_for_update(of=["self"]).first()
        place = models.Seat.objects.select_for_update().get(match=match_id, colour=seat)
        held = seats_of([holder.digest]).filter(match=match_id).first()
        seat = cast(Seat, held.colour) if held else seat
        seats = models.Seat.objects.filter(match__in=models.with_rematches([match_id]), colour=seat)
        takes_seat = (holder.kind, holder.role) == (Kind.OWN, Role.OWNER)
        if holder.kind == Kind.LINK:
            _make_room_for_link(seats)
        elif not takes_seat:
            seats = _with_room_for_device(seats)
        admitted = held or takes_seat or seats.filter(id=place.id).exists()
        if admitted and not held:
            _add_to_each(seats, holder)
            if player:
                _share(seats, tied_to(holder.digest), holder)
        # On a shared device, the name may be anyone's in the family.
        named = player and takes_seat and place.name
        if named and not kinds.BY_NAME[place.match.kind].shared_device:
            own_player.update(named_as=place)
    if not admitted:
        message = N_("This seat is open on too many devices. Use one of those.")
        raise Refusal("not_allowed", message)
    return seat


def player_of(secret: str) -> QuerySet[models.Player]:
    return player_with(digest(secret))


def player_with(digest: str) -> QuerySet[models.Player]:
    """None or one."""
    return models.Player.objects.filter(browsers__digest=digest)


def browsers_of(secret: str) -> list[str]:
    return tied_to(digest(secret))


def tied_to(digest: str) -> list[str]:
    """The digests of this browser and of all that are the same player."""
    tied = models.Browser.objects.filter(player__browsers__digest=digest)
    return list(tied.values_list("digest", flat=True)) or [digest]


def seats_of(digests: Collection[str], *roles: Role) -> QuerySet[models.Seat]:
    """By default, in any role."""
    held = models.Credential.objects.filter(digest__in=digests)
    held = held.filter(role__in=roles) if roles else held
    return models.Seat.objects.filter(id__in=held.values("seat"))


def share_seats(givers: Collection[str], takers: Collection[str]) -> None:
    """Each seat in the strongest role that any of them has there."""
    given = models.Credential.objects.filter(digest__in=givers)
    theirs = models.Credential.objects.filter(digest__in=takers)
    roles = list(Role)
    for place, role in enumerate(roles, 1):
        ways = given.filter(role=role).order_by("admission").values_list("admission", flat=True)
        for admission in list(ways.distinct()):
            held = given.filter(role=role, admission=admission)
            seats = models.Seat.objects.filter(id__in=held.values("seat"))
            _share(seats, takers, Holder("", role=role, admission=admission))
            weaker = theirs.filter(seat__in=seats, role__in=roles[place:])
            weaker.update(role=role, admission=admission)


def _share(seats: QuerySet[models.Seat], digests: Collection[str], like: Holder) -> None:
    """A browser that holds the other seat in one of these matches keeps that."""
    for each in digests:
        holder = Holder(each, Kind.DEVICE, like.role, admission=like.admission)
        _add_to_each(_with_room_for_device(seats).order_by("id"), holder)


def _add_to_each(seats: QuerySet[models.Seat], holder: Holder) -> None:
    """In one statement, since a series may have thousands of matches."""
    given = {**holder._asdict(), "added_at": datetime.fromtimestamp(runtime.world().now(), UTC)}
    given |= {"kind": holder.kind.value, "role": holder.role.value}
    rows = seats.values_list("match", "id", "sealed_round", *map(Value, given.values()))
    select, values = rows.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO games_credential (match_id, seat_id, sealed_round, {', '.join(given)}) "
            f"{select} ON CONFLICT DO NOTHING",
            values,
        )


def _make_room_for_link(seats: QuerySet[models.Seat]) -> None:
    links = models.Credential.objects.filter(kind=Kind.LINK)
    newest = links.filter(seat=OuterRef("id")).order_by("-id").values("id")
    links.filter(id__in=seats.values(last=Subquery(newest[MOST_LINKS - 1 : MOST_LINKS]))).delete()


def _with_room_for_device(seats: QuerySet[models.Seat]) -> QuerySet[models.Seat]:
    devices = models.Credential.objects.filter(seat=OuterRef("id")).exclude(kind=Kind.LINK)
    devices = devices.exclude(kind=Kind.OWN, role=Role.OWNER)
    full = devices.values("seat").annotate(count=Count("id")).filter(count__gte=MOST_DEVICES)
    return seats.filter(~Exists(full))


def _keep_link(digest: str) -> None:
    link = models.Credential.objects.filter(digest=digest, kind=Kind.LINK)
    seats = _with_room_for_device(models.Seat.objects.filter(id__in=link.values("seat")))
    link.filter(seat__in=seats).update(kind=Kind.USED)


def mark_as_browser(digests: Collection[str]) -> None:
    """Or the player's untied browsers would take these for tokens, and end them with those."""
    models.Credential.objects.filter(digest__in=digests, kind=Kind.OWN).update(kind=Kind.DEVICE)


def browsers_in(match_id: str) -> QuerySet[models.Credential]:
    """Its credentials, without the device links."""
    return models.Credential.objects.filter(match=match_id, kind__in=(Kind.OWN, Kind.DEVICE))


def change_seats(match_id: str, seat: Seat, secret: str) -> None:
    """Every browser gets the other seat, except that one, which a player link may have seated."""
    seats = models.Seat.objects.filter(match=match_id)
    browsers_in(match_id).update(seat=seats.exclude(colour=seat).get())
    browsers_in(match_id).filter(digest=digest(secret)).update(seat=seats.get(colour=seat))
    # So a socket there proves its seat again, even if no message reaches it.
    models.bump_versions(chats=[match_id])


def carry_over(match_id: str, rematch_id: str) -> None:
    """Whatever opens a seat in a match opens the same seat in its rematch."""
    seats = {seat.colour: seat for seat in models.Seat.objects.filter(match=rematch_id)}
    held = models.Credential.objects.filter(match=match_id).order_by("id")
    models.Credential.objects.bulk_create(
        models.Credential(match_id=rematch_id, seat=seats[each.pop("seat__colour")], **each)
        for each in map(dict, held.values("seat__colour", "added_at", *Holder._fields))
    )


def bring_owners(source_id: str, match_id: str, seat: Seat, digest: str) -> None:
    """For an invitation that came of another match. If this cookie or token owns its seat there,
    the other owners come along. A guest or a newcomer there gets no further match that way."""
    there = browsers_in(source_id).filter(seat__colour=seat, role=Role.OWNER).order_by("id")
    locked = there.select_for_update(of=["self"])  # or one that is being ended would be copied
    owners = [Holder(each.digest, Kind(each.kind), label=each.label) for each in locked]
    if digest in (owner.digest for owner in owners):
        place = models.Seat.objects.get(match=match_id, colour=seat)
        rows = (models.Credential(match_id=match_id, seat=place, **o._asdict()) for o in owners)
        models.Credential.objects.bulk_create(rows, ignore_conflicts=True)
