from django.db import models


class ServerProcess(models.Model):
    """A process that serves from this PostgreSQL database. `serving_lease` keeps its row."""

    name = models.CharField(primary_key=True, max_length=16)
    alone = models.BooleanField()  # it has no Redis, so no other may run
    seen_at = models.DateTimeField()  # by the database's clock

    def __str__(self) -> str:
        return f"process {self.name}"


class Pruning(models.Model):
    """One of the flags of the last run of `prune`, for /about/."""

    flag = models.CharField(primary_key=True, max_length=16)
    days = models.PositiveIntegerField()
    ran_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"prune --{self.flag} {self.days}"
