"""Work out the role of each stored credential, and which shared devices a player has left."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def sort_out_version_1(apps: Any, _: Any) -> None:
    """It gave no credential a kind. The first in a seat took it, and the rest came later.

    Of those, a browser is known only if it has a player link or took a seat elsewhere. Any other
    may be a link, and must end when links do.
    """
    credentials = apps.get_model("games", "Credential").objects
    kindless = credentials.filter(kind="")
    later = Exists(kindless.filter(seat=OuterRef("seat"), id__lt=OuterRef("id")))
    took_a_seat = Exists(kindless.filter(~later, digest=OuterRef("digest")))
    tied = Exists(apps.get_model("games", "Browser").objects.filter(digest=OuterRef("digest")))
    kindless.filter(later, took_a_seat | tied).update(kind="device", role="linked")
    kindless.filter(later).update(kind="used", role="linked")


def find_guests(apps: Any, _: Any) -> None:
    """A browser has its seat on loan if it came by a device link, beside whoever took the seat."""
    credentials = apps.get_model("games", "Credential").objects
    browsers = apps.get_model("games", "Browser").objects
    here = credentials.filter(seat=OuterRef("seat"))
    taker = here.filter(kind="")
    same_player = browsers.filter(player__browsers__digest=OuterRef(OuterRef("digest")))
    tied_to_taker = Exists(taker.filter(digest__in=same_player.values("digest")))
    # With no sign of a link, it opened the seat's own token. Only a player link's "Remove" and
    # "Forget me" have ended links.
    has_player = Exists(taker.filter(digest__in=browsers.values("digest")))
    by_link = Exists(here.filter(kind="used")) | Q(seat__name="") | has_player
    devices = credentials.filter(kind="device")
    devices.filter(tied_to_taker).update(role="")
    devices.filter(Exists(taker), ~tied_to_taker, by_link).update(role="linked")
    credentials.filter(kind__in=("link", "used"), match__shared=False).update(role="linked")


def find_moved(apps: Any, _: Any) -> None:
    """The API gives each seat a token of its own, while a shared device took only one."""
    credentials = apps.get_model("games", "Credential").objects
    taken = Exists(credentials.filter(seat=OuterRef("id"), kind=""))
    untaken = apps.get_model("games", "Seat").objects.filter(~taken, match=OuterRef("id"))
    local = apps.get_model("games", "Match").objects.filter(opponent="local", shared=False)
    local.filter(Exists(untaken)).update(moved=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_seat_requests")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (sort_out_version_1, find_guests, find_moved)
    ]
