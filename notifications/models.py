"""Times here are seconds since 1970, as the runtime's clock gives them."""

from django.db import models

from games.models import Match


class ServerKey(models.Model):
    """The one VAPID key. Every subscription is tied to it, so it is never replaced."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "the VAPID key"


class Subscription(models.Model):
    """It covers every seat that its holder opens."""

    holder = models.CharField(max_length=64, db_index=True)  # as `Credential.digest`
    by_token = models.BooleanField()  # else by a browser's cookie
    endpoint = models.TextField()
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    language = models.CharField(max_length=8)
    site = models.TextField()  # the origin under which its holder knows this server
    quiet_until = models.FloatField(default=0)  # as the service's Retry-After asks

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_endpoint_per_holder", fields=["endpoint", "holder"]),
        ]

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Notice(models.Model):
    """A notification that is owed. A later one for the same match takes its row."""

    class Kind(models.TextChoices):
        INVITED = "invited"
        JOINED = "joined"
        TURN = "turn"
        CALL_OFF = "call_off"
        REMATCH = "rematch"
        RESULT = "result"
        RETURN = "return"
        NEWCOMER = "newcomer"

    # With no constraint, a subscription that ends during a move can't make the move fail.
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, db_constraint=False, db_index=False
    )
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    seat = models.CharField(max_length=4)
    kind = models.CharField(max_length=8, choices=Kind)
    replaced = models.CharField(max_length=8, db_default="")  # to send if an offer is withdrawn
    version = models.PositiveIntegerField()  # of the change that it tells of
    moves = models.PositiveIntegerField()  # that the seat had made by then
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.FloatField(db_index=True)
    claimed_until = models.FloatField(db_default=0)  # by the process that is sending it

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_notice_per_seat", fields=["subscription", "match", "seat"]
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.seat} in {self.match_id}"


class LastNotice(models.Model):
    """In A code a day, the last time that a seat's player was told to come."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seat = models.CharField(max_length=4)
    moves = models.PositiveIntegerField()  # that the seat had made by then

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_last_notice_per_seat", fields=["match", "seat"])
        ]

    def __str__(self) -> str:
        return f"last notice for {self.seat} in {self.match_id}"
