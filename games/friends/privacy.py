"""What a player keeps from their friends."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef

from games import runtime
from games.match.seat_requests import DAY
from games.models import Browser, Credential, Privacy

PRESENCE = "presence"

subjects = {PRESENCE}  # another app may add its own


def private_among(subject: str, digests: Collection[str]) -> set[str]:
    """Those of the digests that keep it private, or whose player does in another browser."""
    chosen = Privacy.objects.filter(subject=subject).values_list("digest", flat=True)
    in_any_browser = Exists(chosen.filter(digest=OuterRef("player__browsers__digest")))
    tied = Browser.objects.filter(in_any_browser, digest__in=digests)
    return set(chosen.filter(digest__in=digests).union(tied.values_list("digest", flat=True)))


def choose(subject: str, digests: Collection[str], private: bool) -> None:
    if private:
        now = runtime.world().now()
        rows = [Privacy(digest=digest, subject=subject, chosen_at=now) for digest in digests]
        Privacy.objects.bulk_create(rows, ignore_conflicts=True)
    else:
        Privacy.objects.filter(subject=subject, digest__in=digests).delete()


def pass_on(digests: Collection[str], remaining: Collection[str], **_: Any) -> None:
    """A choice outlasts the browser that made it, also if that is lost."""
    for subject in subjects:
        if private_among(subject, digests):
            choose(subject, remaining, private=True)


def remove_seatless(**_: Any) -> None:
    """A choice may be made before the first game, so it waits for one."""
    seats = Credential.objects.filter(digest=OuterRef("digest"))
    Privacy.objects.filter(~Exists(seats), chosen_at__lt=runtime.world().now() - DAY).delete()
