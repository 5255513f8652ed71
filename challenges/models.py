"""An attempt's name and rows are kept only in its match, so "Forget me" and `prune` reach them."""

from collections.abc import Collection
from functools import cached_property

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse

from challenges import addresses, days
from games import identity, runtime
from games.models import Credential, Match
from scoring.rules import Rules

MOST_ATTEMPTS = 500  # a daily code takes any number


class GroupQuerySet(models.QuerySet["Group"]):
    def touch(self, **changes: object) -> int:
        """Raise the version, which also locks the row."""
        return self.update(version=F("version") + 1, **changes)


class Group(models.Model):
    """One author's codes for the same players. Most have only one."""

    name = models.CharField(max_length=30, blank=True)
    version = models.PositiveIntegerField(default=1)  # raised by what the author does

    objects = GroupQuerySet.as_manager()

    def __str__(self) -> str:
        return f"group {self.pk}"


class Author(models.Model):
    """A cookie or token that leads a group. So do the browsers that are tied to it."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="authors")
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_author_row", fields=["digest", "group"])]

    def __str__(self) -> str:
        return f"author of group {self.group_id}"


def groups_of(digests: Collection[str]) -> GroupQuerySet:
    return Group.objects.filter(id__in=Author.objects.filter(digest__in=digests).values("group"))


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def led_by(self, secret: str) -> "ChallengeQuerySet":
        """The latest code of each of this player's groups, the newest first."""
        later = Challenge.objects.filter(group=OuterRef("group"), number__gt=OuterRef("number"))
        own = self.filter(~Exists(later), group__in=groups_of(identity.browsers_of(secret)))
        return own.select_related("group").order_by("-created_at")


class Challenge(models.Model):
    class State(models.TextChoices):
        OPEN = "open"  # a daily one stays so, and closes by the calendar
        CLOSING = "closing"  # closed, but some attempts may be yet to end
        CLOSED = "closed"

    id = models.CharField(primary_key=True, max_length=10)
    group = models.ForeignKey(
        Group, models.CASCADE, null=True, related_name="challenges", db_index=False
    )
    number = models.PositiveSmallIntegerField(default=1)  # in its group
    day = models.DateField(null=True)
    rules = models.JSONField()
    code = models.JSONField()
    drawn = models.BooleanField()  # by the server, so that its author doesn't know it
    state = models.CharField(max_length=7, choices=State, default=State.OPEN)
    taken = models.PositiveIntegerField(default=0)  # attempts so far, with those that were removed
    created_at = models.DateTimeField()

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(name="closing_challenges", fields=["id"], condition=Q(state="closing")),
        ]
        constraints = [
            models.UniqueConstraint(name="one_code_per_number", fields=["group", "number"]),
            models.CheckConstraint(
                name="challenge_of_a_group_or_a_day",
                condition=Q(group=None, day__isnull=False) | Q(group__isnull=False, day=None),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return page_of(self.id)

    @cached_property
    def game(self) -> Rules:
        return Rules(**self.rules)

    @property
    def name(self) -> str:
        return self.group.name if self.group else ""

    @property
    def closed(self) -> bool:
        if self.day:
            return days.has_ended(self.day, runtime.world().now())
        return self.state != self.State.OPEN

    @property
    def is_full(self) -> bool:
        return not self.day and self.taken >= MOST_ATTEMPTS

    def later(self) -> ChallengeQuerySet:
        """The codes that followed it in its group."""
        return Challenge.objects.filter(group=self.group_id, number__gt=self.number)

    def latest(self) -> "Challenge | None":
        """The last of those."""
        return self.later().order_by("number").last()

    def is_led_by(self, secret: str) -> bool:
        return (
            not self.day
            and groups_of(identity.browsers_of(secret)).filter(challenges=self).exists()
        )


def page_of(challenge_id: str) -> str:
    return reverse("daily" if addresses.is_day(challenge_id) else "challenge", args=[challenge_id])


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def held_by(self, secret: str, challenge_id: str | None = None) -> "AttemptQuerySet":
        """Found from the player's seats, so the cost doesn't grow with a challenge's attempts."""
        held = Credential.objects.filter(digest=identity.digest(secret))
        if challenge_id:
            held = held.filter(match__challenge=challenge_id)
        return self.filter(match__in=held.values("match"))

    def in_group_of(self, challenge: Challenge) -> "AttemptQuerySet":
        return (
            self.filter(challenge__group=challenge.group_id) if challenge.group_id else self.none()
        )

    def listed(self) -> "AttemptQuerySet":
        return self.filter(removed=False)

    def scored(self) -> "AttemptQuerySet":
        return self.listed().filter(counts=True, seconds__isnull=False)


class Attempt(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="attempts")
    member = models.CharField(max_length=12)  # the player's first attempt in the group
    counts = models.BooleanField()  # not a practice, nor one that ended after the closing
    removed = models.BooleanField(default=False)  # by the author
    run_before = models.PositiveIntegerField(default=0)  # the streak that a daily one goes on from
    started_at = models.FloatField()  # seconds since 1970
    # These follow from the match. They are kept so that results needn't load it.
    solved = models.BooleanField(default=False)
    rows = models.PositiveSmallIntegerField(default=0)
    seconds = models.FloatField(null=True)  # null until it ends

    objects = AttemptQuerySet.as_manager()

    def __str__(self) -> str:
        return f"attempt {self.match_id}"

    @property
    def is_over(self) -> bool:
        return self.seconds is not None
