"""Matches and their players. Only `storage.store` writes a match's state, when `play.writer` asks.

"Forget me" and `prune` work on many matches at once, so they write columns and raise the versions.
"""

from collections.abc import Callable, Collection, Sequence
from typing import get_args

from django.db import connection, models
from django.db.models import F, Q
from django.db.models.expressions import RawSQL
from django.utils import timezone

from games.match import kinds
from scoring.match import Ending, Phase
from scoring.round import RoundEnding
from scoring.seats import SEATS


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=12)
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=20, db_default="friend")  # see `match.kinds`
    calling_off = models.CharField(max_length=4, blank=True)
    winner = models.CharField(max_length=6, blank=True)
    ending = models.CharField(max_length=10, blank=True)
    chat_version = models.PositiveIntegerField(default=0)
    sealed_round = models.PositiveSmallIntegerField(db_default=0)
    seat_requests = models.JSONField(null=True)  # null if there has been none
    uncounted = models.BooleanField(db_default=False)  # in no tally; no part of the match's state
    unfriended = models.BooleanField(db_default=False)  # on no home page; no part of it either
    # With no constraint: if that match is pruned, this one's seat must not open to strangers.
    invited_from = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    blue_owes_since = models.DateTimeField(null=True)
    red_owes_since = models.DateTimeField(null=True)
    challenge = models.CharField(max_length=10, blank=True, db_default="")
    is_rematch = models.BooleanField(default=False)
    rematch_offers = models.JSONField(default=list)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")
    # These follow from the proposals and rounds. They are kept so that a list needn't load those.
    rules = models.JSONField()
    preset = models.CharField(max_length=8, blank=True)
    phase = models.CharField(max_length=7)
    to_move = models.CharField(max_length=8, blank=True)
    computer_to_move = models.BooleanField(default=False)
    # Which process acts for the server here, and until when in steady time: see `storage.leases`.
    leased_to = models.CharField(max_length=16, blank=True, db_default="")
    leased_until = models.FloatField(db_default=0)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(name="computers_turns", fields=["id"], condition=Q(computer_to_move=True)),
        ]
        constraints = [
            models.CheckConstraint(name="match_phase", condition=Q(phase__in=get_args(Phase))),
            models.CheckConstraint(
                name="match_has_result_once_over",
                condition=Q(
                    phase="over",
                    winner__in=(*SEATS, "draw", "nobody"),
                    ending__in=get_args(Ending),
                )
                | (~Q(phase="over") & Q(winner="", ending="")),
            ),
        ]

    def __str__(self) -> str:
        return self.id


def match_kind(question: Callable[[kinds.Kind], object]) -> Q:
    """For a query of seats, credentials or rounds: those whose match's kind says yes."""
    return Q(match__kind__in=kinds.names_where(question))


def bump_versions(*, views: Collection[str] = (), chats: Collection[str] = ()) -> None:
    """For whatever changes matches without the writer: their sockets then find themselves behind.

    One match at a time, in a group commit's order of locks, so that the two can't deadlock.
    """
    views, chats = set(views), set(chats)
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE games_match SET version = version + %s, chat_version = chat_version + %s "
            "WHERE id = %s",
            [(int(each in views), int(each in chats), each) for each in sorted(views | chats)],
        )


def with_rematches(match_ids: Sequence[str]) -> RawSQL:
    """For `__in`: these matches and all that follow from them."""
    return _linked(match_ids, "SELECT id FROM later")


def with_earlier(match_ids: Sequence[str]) -> RawSQL:
    """For `__in`: these matches and all that they follow from."""
    return _linked(match_ids, "SELECT id FROM earlier")


def whole_series(match_ids: Sequence[str]) -> RawSQL:
    """For `__in`: these matches, all that follow from them, and all that they follow from."""
    return _linked(match_ids, "SELECT id FROM later UNION SELECT id FROM earlier")


def _linked(match_ids: Sequence[str], select: str) -> RawSQL:
    # The ORM has no recursion, and would need a query for each match of a series.
    return RawSQL(
        f"""WITH RECURSIVE
        given AS (SELECT id FROM games_match WHERE id IN ({", ".join(["%s"] * len(match_ids))})),
        later AS (
            SELECT id FROM given UNION
            SELECT rematch_id FROM games_match JOIN later USING (id) WHERE rematch_id IS NOT NULL
        ),
        earlier AS (
            SELECT id FROM given UNION
            SELECT games_match.id FROM games_match JOIN earlier ON rematch_id = earlier.id
        )
        {select}""",
        match_ids,
    )


class Proposal(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="proposals", db_index=False)
    number = models.PositiveSmallIntegerField()
    by = models.CharField(max_length=4)
    rules = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_proposal_per_number", fields=["match", "number"]),
            models.CheckConstraint(name="proposal_by_a_seat", condition=Q(by__in=SEATS)),
        ]

    def __str__(self) -> str:
        return f"proposal {self.number} in {self.match_id}"


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    colour = models.CharField(max_length=4)
    name = models.CharField(max_length=30, blank=True)
    computer = models.CharField(max_length=16, blank=True, db_default="")  # empty for a person
    seen_at = models.DateTimeField(null=True)  # when its player was last looking
    sealed_round = models.PositiveSmallIntegerField(db_default=0)  # each new credential copies it
    asked_at = models.FloatField(null=True)  # of the request for it that has no answer yet
    newcomer_removed = models.BooleanField(db_default=False)  # until told if the match counts

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_player_per_seat", fields=["match", "colour"]),
            models.CheckConstraint(name="seat_is_blue_or_red", condition=Q(colour__in=SEATS)),
        ]

    def __str__(self) -> str:
        return f"{self.colour} in {self.match_id}"


class Credential(models.Model):
    """The hash of a browser's cookie or of a token, and the seat that it opens."""

    class Kind(models.TextChoices):
        OWN = ""  # the cookie or token that took the seat, or a token that asked for it back
        LINK = "link"  # a device link that nobody has used
        USED = "used"  # one that somebody has
        DEVICE = "device"  # a browser that came by a link or a token, or asked for the seat back

    class Role(models.TextChoices):
        """A link or token gives its role to the browser that opens it. The strongest is first."""

        OWNER = ""
        RETURNED = "returned"  # the other player let it in
        LINKED = "linked"  # it has the seat on loan

    digest = models.CharField(max_length=64)
    kind = models.CharField(max_length=6, blank=True, db_default="")
    role = models.CharField(max_length=8, blank=True, db_default="")
    # The digest that a friend let in, if this is that one or got the seat through it.
    admission = models.CharField(max_length=64, blank=True, db_default="")
    sealed_round = models.PositiveSmallIntegerField(db_default=0)  # it may not see that code
    label = models.CharField(max_length=60, blank=True, db_default="")  # of a browser
    added_at = models.DateTimeField(null=True)
    match = models.ForeignKey(Match, models.CASCADE, related_name="credentials", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="credentials")

    class Meta:
        indexes = [models.Index(name="credentials_by_match", fields=["match"])]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_holder", fields=["digest", "match"]),
        ]

    def __str__(self) -> str:
        return f"credential in {self.match_id}"


class Player(models.Model):
    """Browsers that one link has tied together. Each has its own credential for every seat."""

    link = models.CharField(max_length=64, unique=True)  # its hash
    named_as = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"player {self.pk}"


class Browser(models.Model):
    """Only a browser that has made or opened a player link has one."""

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="browsers")
    label = models.CharField(max_length=60, blank=True)
    added_at = models.DateTimeField()
    used_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"browser of player {self.player_id}"


class Nickname(models.Model):
    """What one player calls another, each by the digest of one of their browsers."""

    holder = models.CharField(max_length=64)
    friend = models.CharField(max_length=64, db_index=True)
    text = models.CharField(max_length=30)

    class Meta:
        indexes = [models.Index(name="nicknames_by_holder", fields=["holder"])]

    def __str__(self) -> str:
        return f"nickname {self.pk}"


class Privacy(models.Model):
    """Something that a browser's player keeps from their friends."""

    digest = models.CharField(max_length=64)
    subject = models.CharField(max_length=16)
    chosen_at = models.FloatField()  # seconds since 1970

    class Meta:
        verbose_name_plural = "privacies"
        constraints = [models.UniqueConstraint(name="one_choice", fields=["digest", "subject"])]

    def __str__(self) -> str:
        return f"private {self.subject}"


class Presence(models.Model):
    """A browser has a page in sight, at one process. It runs out, in case that process dies."""

    digest = models.CharField(max_length=64)
    process = models.CharField(max_length=16)
    until = models.FloatField()  # seconds since 1970

    class Meta:
        constraints = [models.UniqueConstraint(name="one_presence", fields=["digest", "process"])]

    def __str__(self) -> str:
        return f"presence at {self.process}"


class Round(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    rules = models.JSONField(null=True)  # null where they are the match's
    maker = models.CharField(max_length=4, blank=True)
    breaker = models.CharField(max_length=4)
    code = models.JSONField(null=True)
    auto_keys = models.BooleanField()
    ending = models.CharField(max_length=11, blank=True)
    charged = models.PositiveSmallIntegerField(null=True)
    score = models.PositiveSmallIntegerField(null=True)
    hinted = models.JSONField(null=True)  # the rows that had a hint; null if none did
    spare = models.JSONField(null=True)
    spares_kept = models.PositiveSmallIntegerField(db_default=0)
    escaped = models.PositiveSmallIntegerField(null=True)  # that row's pegs were the first code
    pause_after = models.PositiveSmallIntegerField(null=True)
    # In seconds of game time. The deadline follows from the rest, and is there to be polled.
    clock_used = models.FloatField(db_default=0)
    clock_since = models.FloatField(null=True)
    deadline = models.FloatField(null=True)

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(
                name="deadlines", fields=["deadline"], condition=Q(deadline__isnull=False)
            ),
            models.Index(
                name="timed_moves", fields=["clock_since"], condition=Q(clock_since__isnull=False)
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="one_round_per_number", fields=["match", "number"]),
            models.CheckConstraint(
                name="round_has_two_sides",
                condition=Q(breaker__in=SEATS, maker__in=(*SEATS, "")) & ~Q(maker=F("breaker")),
            ),
            models.CheckConstraint(
                name="round_ending", condition=Q(ending__in=(*get_args(RoundEnding), ""))
            ),
            models.CheckConstraint(
                name="round_is_scored_once_played",
                condition=Q(ending__in=("", "closed"), score=None, charged=None)
                | (
                    ~Q(ending__in=("", "closed"))
                    & Q(score__isnull=False, charged__isnull=False, code__isnull=False)
                ),
            ),
        ]

    def __str__(self) -> str:
        return f"round {self.number} in {self.match_id}"


class GameTime(models.Model):
    """One row, which `storage.game_time` keeps."""

    reading = models.FloatField(default=0)
    taken_at = models.FloatField(null=True)

    def __str__(self) -> str:
        return "game time"


class OutsideChanges(models.Model):
    """One row, which counts the host's commands for `realtime.outside_changes`."""

    count = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "outside changes"

    def __str__(self) -> str:
        return f"{self.count} outside changes"


class Guess(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="guesses", db_index=False)
    row = models.PositiveSmallIntegerField()
    pegs = models.JSONField()
    black = models.PositiveSmallIntegerField(null=True)
    white = models.PositiveSmallIntegerField(null=True)
    sent_at = models.DateTimeField()

    class Meta:
        ordering = ["row"]
        verbose_name_plural = "guesses"
        constraints = [
            models.UniqueConstraint(name="one_guess_per_row", fields=["round", "row"]),
            models.UniqueConstraint(
                name="one_row_waits_for_keys", fields=["round"], condition=Q(black=None)
            ),
            models.CheckConstraint(name="guess_on_the_board", condition=Q(row__range=(1, 30))),
            models.CheckConstraint(
                name="keys_come_together",
                condition=Q(black=None, white=None)
                | Q(black__isnull=False, white__isnull=False, black__lte=7 - F("white")),
            ),
        ]

    def __str__(self) -> str:
        return f"row {self.row}"


class Review(models.Model):
    round = models.OneToOneField(Round, models.CASCADE, primary_key=True)
    findings = models.JSONField()

    def __str__(self) -> str:
        return f"review of round row {self.round_id}"


class Puzzle(models.Model):
    """Where a puzzle came from. One that came by a link has neither a level nor a source."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    level = models.PositiveSmallIntegerField(null=True)
    source = models.ForeignKey(Round, models.SET_NULL, null=True, related_name="puzzles")

    def __str__(self) -> str:
        return f"puzzle {self.match_id}"


class Message(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="messages", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.CharField(max_length=4)
    text = models.CharField(max_length=300)  # empty once its sender is forgotten
    given_id = models.TextField(blank=True)  # the sender's own id for it, as JSON

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_message_per_number", fields=["match", "number"]),
            models.UniqueConstraint(
                name="a_resend_is_no_new_message",
                fields=["match", "seat", "given_id"],
                condition=~Q(given_id=""),
            ),
            models.CheckConstraint(name="message_from_a_seat", condition=Q(seat__in=SEATS)),
        ]

    def __str__(self) -> str:
        return f"message {self.number} in {self.match_id}"
