"""A player's solo record: wins by row, and skill in the latest games, laid out for charts."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from games import models
from games.players import identity
from scoring.rules import PRESETS

LATEST = 20  # games in a chart of skill


def is_unfinished(ending: str) -> bool:
    """Such a round has skill 0, or stopping after one good row would score 100. A match's result
    does the same."""
    return ending not in ("solved", "out_of_rows")


def place_in_plot(index: int, count: int, skill: int) -> tuple[str, str]:
    """In text, since a template would give a number the language's decimal comma."""
    return f"{(index + 0.5) * (100 / count):.1f}%", f"{100 - skill}%"


@dataclass(frozen=True)
class Game:
    match_id: str
    skill: int | None  # None until it has been reviewed
    helped: bool = False
    unfinished: bool = False


@dataclass(frozen=True)
class Point:
    game: Game
    x: str
    y: str


@dataclass(frozen=True)
class Trend:
    games: tuple[Game, ...] = ()  # oldest first

    @property
    def unreviewed(self) -> list[str]:
        """The ids of those matches, newest first."""
        return [game.match_id for game in reversed(self.games) if game.skill is None]

    @property
    def mean(self) -> int | None:
        """None until every game is in it."""
        if self.unreviewed or not self.games:
            return None
        return round(sum(game.skill or 0 for game in self.games) / len(self.games))

    @property
    def points(self) -> list[Point]:
        return [
            Point(game, *place_in_plot(index, len(self.games), game.skill or 0))
            for index, game in enumerate(self.games)
        ]

    @property
    def lines(self) -> list[tuple[Point, Point]]:
        pairs = pairwise(self.points)
        return [pair for pair in pairs if all(point.game.skill is not None for point in pair)]

    @property
    def any_helped(self) -> bool:
        return any(game.helped for game in self.games)

    @property
    def any_unfinished(self) -> bool:
        return any(game.unfinished for game in self.games)


class Bar(NamedTuple):
    """The wins in so many rows. Widths are percentages of the longest bar."""

    rows: int
    wins: int
    helped: int
    width: int
    unhelped_width: int


@dataclass(frozen=True)
class SoloRecord:
    preset: str
    played: int
    wins_by_row: Counter[int]
    helped_by_row: Counter[int] = field(default_factory=Counter)  # those of them that had hints
    trend: Trend = field(default_factory=Trend)

    @property
    def won(self) -> int:
        return self.wins_by_row.total()

    @property
    def won_with_hints(self) -> int:
        return self.helped_by_row.total()

    @property
    def best(self) -> int | None:
        return min(self.wins_by_row, default=None)

    @property
    def best_without_hints(self) -> int | None:
        return min(self.wins_by_row - self.helped_by_row, default=None)

    @property
    def best_needed_hints(self) -> bool:
        return self.best != self.best_without_hints

    @property
    def bars(self) -> list[tuple[int, int, int]]:
        """Rows needed, how often, and that as a percentage of the longest bar."""
        wins = self.wins_by_row
        rows = range(min(wins), max(wins) + 1) if wins else ()
        return [(row, wins[row], 100 * wins[row] // max(wins.values())) for row in rows]

    @property
    def split_bars(self) -> list[Bar]:
        helped, most = self.helped_by_row, max(self.wins_by_row.values(), default=0)
        return [
            Bar(rows, wins, helped[rows], width, 100 * (wins - helped[rows]) // most)
            for rows, wins, width in self.bars
        ]


def of(secret: str) -> list[SoloRecord]:
    """A record for each game that this browser has finished alone. Custom rules share one."""
    rounds = models.Round.objects.filter(
        models.match_kind(lambda kind: kind.in_solo_record),
        match__credentials__digest=identity.digest(secret),
    ).exclude(Q(ending="") | Q(match__ending="called_off"))  # a dropped game is no loss
    outcomes = rounds.values_list("match__preset", "ending", "charged")
    tallies = outcomes.annotate(Count("id"), Count("hinted")).order_by()
    played: Counter[str] = Counter()
    wins: dict[str, Counter[int]] = defaultdict(Counter)
    helped: dict[str, Counter[int]] = defaultdict(Counter)
    for preset, ending, rows, count, hinted in tallies:
        played[preset] += count
        if ending == "solved" and rows:
            wins[preset][rows] += count
            helped[preset][rows] += hinted
    games = _latest_games(rounds)
    return [
        SoloRecord(
            preset, played[preset], wins[preset], helped[preset], Trend(tuple(games[preset]))
        )
        for preset in (*PRESETS, "")
        if played[preset]
    ]


def _latest_games(rounds: QuerySet[models.Round]) -> dict[str, list[Game]]:
    """By preset, oldest first. Only these rounds' reviews are read."""
    age = Window(RowNumber(), partition_by="match__preset", order_by="-id")
    latest = rounds.annotate(age=age).filter(age__lte=LATEST).order_by().values("id")
    found = models.Round.objects.filter(id__in=latest).order_by("id")
    games = defaultdict(list)
    for preset, match_id, ending, hinted, skill in found.values_list(
        "match__preset", "match", "ending", "hinted", "review__findings__skill"
    ):
        unfinished = is_unfinished(ending)
        games[preset].append(Game(match_id, 0 if unfinished else skill, bool(hinted), unfinished))
    return games
