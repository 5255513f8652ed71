"""What anyone may see of a challenge. No peg of an attempt is ever read here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from django.db.models import Count, Sum

from challenges.messages import (
    AttemptLine,
    ChallengeView,
    DailyView,
    ResultLine,
    RowCount,
    TotalLine,
)
from challenges.models import Attempt, Challenge
from games import runtime
from games.models import Guess
from scoring.pegs import Pegs

NAME = "match__seats__name"
REMEMBERED = 32  # views

Versions = tuple[int, int]
Line = TypeVar("Line", ResultLine, TotalLine)


def view_of(challenge: Challenge) -> ChallengeView | DailyView:
    return of_day(challenge) if challenge.day else of_group(challenge)


def versions(ids: Iterable[str]) -> dict[str, Versions]:
    """Whatever changes a challenge's view changes these."""
    moves = Sum("group__challenges__attempts__match__version", default=0)
    found = Challenge.objects.filter(id__in=ids).values_list("id", "group__version")
    return {challenge_id: (group, total) for challenge_id, group, total in found.annotate(n=moves)}


@runtime.owned
def _views() -> Callable[[Challenge, object], ChallengeView]:
    return lru_cache(REMEMBERED)(lambda challenge, versions: _read(challenge))


def of_group(challenge: Challenge) -> ChallengeView:
    """Feeds, pages and the API share it until something changes."""
    assert challenge.group  # its own version says how old `challenge` itself is
    return _views()(
        challenge, (challenge.group.version, versions([challenge.id]).get(challenge.id))
    )


def _read(challenge: Challenge) -> ChallengeView:
    (results, unfinished), latest = lines_of(challenge), challenge.latest()
    return ChallengeView(
        id=challenge.id,
        name=challenge.name,
        rules=challenge.game,
        closed=challenge.closed,
        code=_code(challenge),
        drawn=challenge.drawn,
        number=challenge.number,
        next=latest.id if latest else None,
        results=results,
        unfinished=unfinished,
        totals=_totals(challenge) if challenge.number > 1 else [],
    )


def lines_of(challenge: Challenge) -> tuple[list[ResultLine], list[AttemptLine]]:
    """The scored attempts, the best first; and the others, as they joined."""
    listed = Attempt.objects.filter(challenge=challenge).listed().order_by("started_at", "match")
    # Before the keys, so that a finished attempt has all of its own.
    found = list(listed.values_list("match", NAME, "counts", "solved", "rows", "seconds"))
    keys = _keys(challenge)
    results, unfinished = [], []
    namesakes = _namesakes(name for _, name, *_ in found)
    for (match, name, counts, solved, rows, seconds), before in zip(found, namesakes, strict=True):
        who = match, name, before, keys[match]
        if counts and seconds is not None:
            results.append(ResultLine(*who, solved, rows, round(seconds, 3)))
        else:
            unfinished.append(AttemptLine(*who))
    return _best_first(results), unfinished


def _namesakes(names: Iterable[str]) -> Iterator[int]:
    seen = Counter[str]()
    for name in map(str.casefold, names):
        yield seen[name]
        seen[name] += 1


def _best_first(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (-line.solved, line.rows, line.seconds))


def _keys(challenge: Challenge) -> dict[str, list[tuple[int, int]]]:
    rows = Guess.objects.filter(round__match__in=challenge.attempts.values("match"))
    keys = defaultdict(list)
    for match, black, white in rows.values_list("round__match", "black", "white"):
        keys[match].append((black or 0, white or 0))
    return keys


def _totals(challenge: Challenge) -> list[TotalLine]:
    so_far = Attempt.objects.in_group_of(challenge).filter(challenge__number__lte=challenge.number)
    found = so_far.listed().order_by("started_at", "match")
    totals: dict[str, TotalLine] = {}
    for member, match, name, counts, solved, rows, seconds in found.values_list(
        "member", "match", NAME, "counts", "solved", "rows", "seconds"
    ):
        total = totals.setdefault(member, TotalLine(match, name, 0, 0, 0, 0))
        total.match, total.name = match, name
        if counts and solved:
            total.solved += 1
            total.rows += rows
            total.seconds = round(total.seconds + (seconds or 0), 3)
    lines = list(totals.values())
    for line, before in zip(lines, _namesakes(line.name for line in lines), strict=True):
        line.namesakes = before
    return _best_first(lines)


def of_day(challenge: Challenge) -> DailyView:
    scored = Attempt.objects.filter(challenge=challenge).scored()
    tally = list(scored.values_list("solved", "rows").annotate(Count("match")).order_by("rows"))
    counts = [RowCount(True, rows, count) for solved, rows, count in tally if solved]
    if unsolved := sum(count for solved, _, count in tally if not solved):
        counts.append(RowCount(False, None, unsolved))
    return DailyView(challenge.id, "", challenge.game, challenge.closed, _code(challenge), counts)


def _code(challenge: Challenge) -> Pegs | None:
    return tuple(challenge.code) if challenge.closed else None
