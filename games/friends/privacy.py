"""What a player keeps from their friends."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef

from games.models import Browser, Credential, Privacy

PRESENCE = "presence"

subjects = {PRESENCE}  # another app may add its own


def keeping(subject: str, digests: Collection[str]) -> set[str]:
    """Those of the digests that keep it private, or whose player does in another browser."""
    chosen = Privacy.objects.filter(subject=subject).values_list("digest", flat=True)
    tied = Browser.objects.filter(digest__in=digests, player__browsers__digest__in=chosen)
    return set(chosen.filter(digest__in=digests).union(tied.values_list("digest", flat=True)))


def choose(subject: str, digests: Collection[str], private: bool) -> None:
    if private:
        rows = [Privacy(digest=digest, subject=subject) for digest in digests]
        Privacy.objects.bulk_create(rows, ignore_conflicts=True)
    else:
        Privacy.objects.filter(subject=subject, digest__in=digests).delete()


def pass_on(digests: Collection[str], remaining: Collection[str], **_: Any) -> None:
    """A choice outlasts the browser that made it."""
    for subject in subjects:
        if keeping(subject, digests):
            choose(subject, remaining, private=True)


def remove_seatless(**_: Any) -> None:
    seats = Credential.objects.filter(digest=OuterRef("digest"))
    Privacy.objects.filter(~Exists(seats)).delete()
