"""Skill in a player's latest solo games, laid out for a chart."""

from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Game:
    match_id: str
    skill: int | None  # None until it has been reviewed
    helped: bool = False
    unfinished: bool = False


@dataclass(frozen=True)
class Point:
    """Its place is in text, since a template would give a number the language's decimal comma."""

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
        width = 100 / max(len(self.games), 1)
        return [
            Point(game, f"{(index + 0.5) * width:.1f}%", f"{100 - (game.skill or 0)}%")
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
