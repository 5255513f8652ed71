"""Which puzzles to offer a player: the level that suits them, and their own missed codes."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from games import models
from games.players import identity
from games.protocol.incoming import HIGHEST_LEVEL

LATEST_ROUNDS = 200  # are searched for missed codes
LATEST_UNREVIEWED = 10


class OwnPuzzles(NamedTuple):
    unsolved: list[tuple[str, int]]  # each a match and a round, the least tried first
    unreviewed: list[str]  # rounds that may hold another, each as `MATCH/ROUND`


def level_for(secret: str) -> int:
    """One up after a puzzle that was solved with no hint, and one down after a miss."""
    ended = _rounds(secret).filter(match__puzzle__level__isnull=False)
    latest = ended.exclude(ending="closed").order_by("-match__changed_at", "-id")
    for level, ending, hinted in latest.values_list("match__puzzle__level", "ending", "hinted")[:1]:
        step = -1 if ending != "solved" else 0 if hinted else 1
        return max(1, min((level or 1) + step, HIGHEST_LEVEL))
    return 1


def own_puzzles(secret: str) -> OwnPuzzles:
    """From the rounds in which this player had one code left, and guessed something else."""
    puzzles = _rounds(secret).filter(match__puzzle__source__isnull=False)
    endings = list(puzzles.values_list("match__puzzle__source", "ending"))
    tries = Counter(source for source, _ in endings)
    solved = {source for source, ending in endings if ending == "solved"}
    unsolved, unreviewed = [], []
    for round_id, match_id, number, ending, rows, reviewed, certain_after in _played(secret):
        misses = rows - (ending == "solved")
        if certain_after and misses > certain_after and round_id not in solved:
            unsolved.append((tries[round_id], match_id, number))
        elif not reviewed and misses > 1:
            unreviewed.append(f"{match_id}/{number}")
    unsolved.sort(key=lambda each: each[0])
    return OwnPuzzles([each[1:] for each in unsolved], unreviewed[:LATEST_UNREVIEWED])


def _played(secret: str) -> QuerySet[models.Round, tuple[int, str, int, str, int, int, int]]:
    """Newest first. A challenge's code stays secret from those who didn't break it."""
    shows_code = models.match_kind(lambda kind: kind.shows_code_at_end) | Q(ending="solved")
    own = models.match_kind(lambda kind: not (kind.practice or kind.shared_device))
    latest = _rounds(secret).filter(shows_code, own).order_by("-id").values("id")[:LATEST_ROUNDS]
    rounds = models.Round.objects.filter(id__in=latest).annotate(played=Count("guesses"))
    return rounds.order_by("-id").values_list(
        "id", "match", "number", "ending", "played", "review", "review__findings__certain_after"
    )


def _rounds(secret: str) -> QuerySet[models.Round]:
    """Those that this browser has played to their end, as the breaker."""
    return models.Round.objects.filter(
        match__credentials__digest=identity.digest(secret),
        match__credentials__seat__colour=F("breaker"),
    ).exclude(ending="")
