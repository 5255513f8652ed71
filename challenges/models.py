"""An attempt's name and rows are kept only in its match, so "Forget me" and `prune` reach them."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Q, Value, When
from django.urls import reverse

from challenges import addresses
from games import runtime
from games.models import Credential, Match
from games.players import credentials, identity
from games.storage import columns
from scoring.rules import Rules

MOST_ATTEMPTS = 500  # a daily code takes any number
QUIET_TIME = timedelta(days=7)  # without a new attempt, after which a challenge closes
NAME = "match__seats__name"  # an attempt's


def now() -> datetime:
    return columns.moment(runtime.world().now())


class GroupQuerySet(models.QuerySet["Group"]):
    def touch(self, **changes: object) -> int:
        """Raise the version, which also locks the row."""
        return self.update(version=F("version") + 1, **changes)


class Group(models.Model):
    """One author's codes for the same players. Most have only one."""

    name = models.CharField(max_length=30, blank=True)
    # Raised by whatever changes the view of an earlier code.
    version = models.PositiveIntegerField(default=1)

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


class State(models.TextChoices):
    OPEN = "open"
    CLOSING = "closing"  # closed, but some attempts may be yet to end
    CLOSED = "closed"
    PRUNED = "pruned"  # gone for everyone, but some of its group's rows are yet to be deleted


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def led_by(self, secret: str) -> "ChallengeQuerySet":
        """The latest code of each of this player's groups, the newest first."""
        later = Challenge.objects.filter(group=OuterRef("group"), number__gt=OuterRef("number"))
        own = self.filter(~Exists(later), group__in=groups_of(credentials.browsers_of(secret)))
        return own.select_related("group").order_by("-created_at")

    def close_overdue(self) -> None:
        overdue = self.filter(state=State.OPEN, closes_at__lte=now())
        if overdue.exists():  # an update would wait for SQLite's lock even with nothing to do
            # A day's attempts may be played to the end, so it has nothing more to do.
            of_a_group = When(day=None, then=Value(State.CLOSING))
            overdue.update(state=Case(of_a_group, default=Value(State.CLOSED)))


class _Unpruned(models.Manager["Challenge"]):
    def get_queryset(self) -> models.QuerySet["Challenge"]:
        return super().get_queryset().exclude(state=State.PRUNED)


UnprunedManager = _Unpruned.from_queryset(ChallengeQuerySet)


class Challenge(models.Model):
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
    closes_at = models.DateTimeField()  # unless it is closed sooner, or a new attempt puts that off

    objects = UnprunedManager()
    with_pruned = ChallengeQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(name="challenges_by_state", fields=["state", "closes_at"])]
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
        """Only as stored. `lookup` stores the closing of one that is overdue."""
        return self.state != State.OPEN

    @property
    def is_overdue(self) -> bool:
        return not self.closed and self.closes_at <= now()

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
        if self.group_id is None:
            return False
        browsers = credentials.browsers_of(secret)
        return Author.objects.filter(group=self.group_id, digest__in=browsers).exists()


def page_of(challenge_id: str) -> str:
    return reverse("daily" if addresses.is_day(challenge_id) else "challenge", args=[challenge_id])


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def held_by(self, secret: str, challenge_id: str | None = None) -> "AttemptQuerySet":
        """Found from the player's seats, so the cost doesn't grow with a challenge's attempts."""
        held = Credential.objects.filter(digest=identity.digest(secret))
        if challenge_id:
            held = held.filter(match__challenge=challenge_id)
        return self.filter(match__in=held.values("match"))

    def owned_by(self, digest: str) -> "AttemptQuerySet":
        """Without seats on loan, which don't make a browser that player."""
        own = Credential.objects.filter(digest=digest, role=Credential.Role.OWNER)
        return self.filter(match__in=own.values("match"))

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
    # A day's attempt from before friends could see results was promised to stay nameless.
    for_friends = models.BooleanField(db_default=False)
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
