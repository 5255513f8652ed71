"""What becomes of an author's groups as their browsers come and go, or they are forgotten."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from challenges.models import Author, groups_of


def forget(digests: Collection[str], **_: Any) -> Counter[str]:
    """The challenges stay, since they are their players' too."""
    return Counter(challenges=groups_of(digests).exclude(name="").touch(name=""))


def pass_on(digests: Collection[str], remaining: Collection[str], **_: Any) -> None:
    """The remaining browsers led those groups through ties that are ending, so each gets a row."""
    groups = list(groups_of(digests).values_list("id", flat=True))
    Author.objects.filter(digest__in=digests).delete()
    rows = [Author(group_id=group, digest=each) for group in groups for each in remaining]
    Author.objects.bulk_create(rows, ignore_conflicts=True)
