"""Two friends' whole history, for the friend's page."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mean
from typing import Any, NamedTuple

from games import models
from games.friends.pairs import Meeting, Pair, Tally, tally_of
from games.players.rivalry import same_board
from games.players.solo_records import is_unfinished, place_in_plot
from scoring.rules import PRESETS, Rules
from scoring.seats import Seat, other

PLOTTED = 12  # matches


class Code(NamedTuple):
    """A round that was scored."""

    number: int
    breaker: str
    charged: int
    score: int
    ending: str
    skill: int | None  # None until it has been reviewed


class Both(NamedTuple):
    own: Any
    theirs: Any


@dataclass(frozen=True)
class Played:
    meeting: Meeting
    rules: Rules
    codes: list[Code]

    def broken_by(self, seat: Seat) -> list[Code]:
        return [code for code in self.codes if code.breaker == seat]

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return self.meeting.seat, other(self.meeting.seat)

    @property
    def scores(self) -> Both:
        """In holes or in rows, as the match is scored."""
        earned = (sum(code.score for code in self.broken_by(seat)) for seat in self.seats)
        return Both(*map(sum, zip(map(self.rules.head_start, self.seats), earned, strict=True)))


class PresetLine(NamedTuple):
    preset: str
    tally: Tally
    mean_rows: Both


class Point(NamedTuple):
    skill: int
    x: str
    y: str


class Plot(NamedTuple):
    points: Both  # a list for each player
    unreviewed: list[str]  # each as `MATCH/ROUND`, the latest first

    @property
    def lines(self) -> Both:
        return Both(*(list(pairwise(points)) for points in self.points))


def of(pair: Pair) -> list[Played]:
    """The earliest first."""
    rounds = models.Round.objects.filter(match__in=pair.matches(), charged__isnull=False)
    codes = defaultdict(list)
    for match_id, *code in rounds.values_list(
        "match", *Code._fields[:-1], "review__findings__skill"
    ):
        codes[match_id].append(Code(*code))
    return [Played(each, each.match.rules, codes[each.match.id]) for each in pair.begun]


def _counted(history: list[Played]) -> list[Played]:
    return [played for played in history if played.meeting.counts]


def by_preset(history: list[Played]) -> list[PresetLine]:
    lines = defaultdict(list)
    for played in _counted(history):
        lines[played.meeting.match.preset].append(played)
    return [
        PresetLine(
            preset,
            tally_of(played.meeting for played in lines[preset]),
            Both(_mean_rows(lines[preset], 0), _mean_rows(lines[preset], 1)),
        )
        for preset in (*PRESETS, "")
        if lines[preset]
    ]


def _mean_rows(history: list[Played], side: int) -> float | None:
    """Without the codes that a handicap made easier."""
    rows: list[int] = []
    for played in history:
        board = played.rules.for_breaker(played.seats[side])
        if same_board(board, played.rules):
            rows += (code.charged for code in played.broken_by(played.seats[side]))
    return mean(rows) if rows else None


def longest_streaks(history: list[Played]) -> Both:
    """Of wins. A draw ends one."""
    runs = groupby(tally_of([played.meeting]) for played in _counted(history))
    lengths = [(tally, len(list(run))) for tally, run in runs]
    return Both(
        max((length for tally, length in lengths if tally.won), default=0),
        max((length for tally, length in lengths if tally.lost), default=0),
    )


def closest(history: list[Played]) -> Played | None:
    """Of those that were played to the end; the latest, if several were as close. A row costs
    about one hole, so the two kinds of score can be compared."""

    def margin(played: Played) -> tuple[int, bool]:
        return abs(played.scores.own - played.scores.theirs), played.meeting.match.winner != "draw"

    ended = [played for played in _counted(history) if played.meeting.match.ending == "played"]
    return min(reversed(ended), key=margin, default=None)


def plot(history: list[Played]) -> Plot:
    """Each player's mean skill in each of the latest matches."""
    latest = [each for each in _counted(history) if each.codes and each.meeting.held][-PLOTTED:]
    points = Both([], [])
    for index, played in enumerate(latest):
        for seat, own_points in zip(played.seats, points, strict=True):
            skills = [_skill(code) for code in played.broken_by(seat)]
            if skills and None not in skills:
                skill = round(mean(skill or 0 for skill in skills))
                own_points.append(Point(skill, *place_in_plot(index, len(latest), skill)))
    unreviewed = [
        f"{played.meeting.match.id}/{code.number}"
        for played in reversed(latest)
        for code in played.codes
        if _skill(code) is None
    ]
    return Plot(points, unreviewed)


def _skill(code: Code) -> int | None:
    return 0 if is_unfinished(code.ending) else code.skill
