"""What anyone may see of a challenge. No peg of an attempt is ever read here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from django.db.models import Count

from challenges import fingerprints, roster
from challenges.fingerprints import Fingerprint
from challenges.messages import (
    AttemptLine,
    ChallengeView,
    DailyView,
    ResultLine,
    RowCount,
    TotalLine,
)
from challenges.models import NAME, Attempt, AttemptQuerySet, Challenge
from challenges.roster import Entry, Labels, Players
from games import runtime
from games.models import Guess
from games.storage import store
from scoring.pegs import Pegs

REMEMBERED_CODES = 32
REMEMBERED_GROUPS = 16

Keys = list[tuple[int, int]]
Lines = tuple[list[ResultLine], list[AttemptLine]]
Line = TypeVar("Line", ResultLine, TotalLine)


class WholeGroup(NamedTuple):
    lines: dict[int, Lines]  # by the code's number; only the unfinished ones have their keys
    totals: list[TotalLine]
    members: dict[str, str]  # by attempt


class _Memory:
    """What this process has read, so that a guess costs neither its group's earlier codes nor
    the keys of the other attempts. Each is called with all that could change its answer."""

    def __init__(self) -> None:
        self.view = lru_cache(REMEMBERED_CODES)(_read)
        self.history = lru_cache(REMEMBERED_GROUPS)(
            lambda group, *fingerprint: _history(_entries(group))
        )
        self.keys: Callable[[str], dict[tuple[str, int], Keys]]  # of a code, by match and version
        self.keys = lru_cache(REMEMBERED_CODES)(lambda challenge_id: {})


_memory = runtime.per_process(_Memory)


def view_of(challenge: Challenge) -> ChallengeView | DailyView:
    return of_day(challenge) if challenge.day else of_group(challenge)


def of_group(challenge: Challenge, fingerprint: Fingerprint | None = None) -> ChallengeView:
    """Feeds, pages and the API share it until something changes."""
    return _memory().view(challenge, fingerprint or fingerprints.of(challenge))


def _read(challenge: Challenge, fingerprint: Fingerprint) -> ChallengeView:
    # Before the keys, so that a finished attempt has all of its own.
    entries = _by_code(Attempt.objects.filter(challenge=challenge))[challenge.number]
    history = _memory().history(
        challenge.group_id, fingerprint.group_version, fingerprint.erased_names
    )
    players = roster.after(_up_to(challenge.number - 1, history), entries)
    # Whoever joins a later code changes nobody's label, unless they raise the group's version.
    latest = challenge.latest()
    labels = Labels({**players, **_up_to(latest.number, history)} if latest else players)
    results, unfinished = _lines(entries, labels, _current_keys(challenge, entries))
    return ChallengeView(
        id=challenge.id,
        name=challenge.name,
        rules=challenge.game,
        closed=challenge.closed,
        closes_at=closing_time(challenge),
        code=_code(challenge),
        drawn=challenge.drawn,
        number=challenge.number,
        next=latest.id if latest else None,
        results=results,
        unfinished=unfinished,
        totals=_totals(players, labels) if challenge.number > 1 else [],
    )


def closing_time(challenge: Challenge) -> str | None:
    return None if challenge.closed else challenge.closes_at.isoformat(timespec="seconds")


def of_whole_group(challenge: Challenge) -> WholeGroup:
    by_code = _entries(challenge.group_id)
    players = _up_to(max(by_code, default=0), _history(by_code))
    labels, entries = Labels(players), [entry for each in by_code.values() for entry in each]
    keys = _keys([entry.match for entry in entries if not entry.is_scored])
    return WholeGroup(
        {number: _lines(each, labels, keys) for number, each in by_code.items()},
        _totals(players, labels),
        {entry.match: entry.member for entry in entries},
    )


def _entries(group_id: int | None) -> dict[int, list[Entry]]:
    return _by_code(Attempt.objects.filter(challenge__group=group_id))


def _by_code(attempts: AttemptQuerySet) -> dict[int, list[Entry]]:
    """By the code's number, and then as they joined."""
    listed = attempts.listed().order_by("challenge__number", "started_at", "match")
    columns = "match", "match__version", "member", NAME, "counts", "solved", "rows", "seconds"
    found = defaultdict(list)
    for row in listed.values_list("challenge__number", *columns):
        found[row[0]].append(Entry._make(row[1:]))
    return found


def _history(by_code: Mapping[int, list[Entry]]) -> dict[int, Players]:
    """The players after each code that has any."""
    history: dict[int, Players] = {}
    for number, entries in by_code.items():
        history[number] = roster.after(_up_to(number, history), entries)
    return history


def _up_to(number: int, history: Mapping[int, Players]) -> Players:
    return history.get(max((each for each in history if each <= number), default=0), {})


def _lines(entries: list[Entry], labels: Labels, keys: Mapping[str, Keys]) -> Lines:
    """The scored attempts, the best first; and the others, as they joined."""
    results, unfinished = [], []
    for entry in entries:
        who = entry.match, *labels.of_entry(entry), keys.get(entry.match, [])
        if entry.is_scored:
            results.append(ResultLine(*who, entry.solved, entry.rows, round(entry.seconds or 0, 3)))
        else:
            unfinished.append(AttemptLine(*who))
    return _best_first(results), unfinished


def _totals(players: Players, labels: Labels) -> list[TotalLine]:
    return _best_first(
        TotalLine(
            each.match, *labels.of_player(member), each.solved, each.rows, round(each.seconds, 3)
        )
        for member, each in players.items()
    )


def _best_first(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (-line.solved, line.rows, line.seconds))


def _current_keys(challenge: Challenge, entries: list[Entry]) -> dict[str, Keys]:
    """Only those of the attempts that have moved are read again."""
    remembered = _memory().keys(challenge.id)
    known, wanted = remembered.copy(), [(entry.match, entry.version) for entry in entries]
    read = _keys([match for match, version in wanted if (match, version) not in known])
    current = {each: known[each] if each in known else read[each[0]] for each in wanted}
    remembered.clear()
    remembered.update(current)
    return {match: keys for (match, _), keys in current.items()}


def _keys(match_ids: list[str]) -> dict[str, Keys]:
    keys = defaultdict(list)
    for some in store.in_batches(match_ids):
        rows = Guess.objects.filter(round__match__in=some)
        for match, black, white in rows.values_list("round__match", "black", "white"):
            keys[match].append((black or 0, white or 0))
    return keys


def of_day(challenge: Challenge) -> DailyView:
    scored = Attempt.objects.filter(challenge=challenge).scored()
    tally = list(scored.values_list("solved", "rows").annotate(Count("match")).order_by("rows"))
    counts = [RowCount(True, rows, count) for solved, rows, count in tally if solved]
    if unsolved := sum(count for solved, _, count in tally if not solved):
        counts.append(RowCount(False, None, unsolved))
    return DailyView(challenge.id, "", challenge.game, challenge.closed, _code(challenge), counts)


def _code(challenge: Challenge) -> Pegs | None:
    return tuple(challenge.code) if challenge.closed else None
