"""What a player has played so far, read across matches."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q

from games import identity, models
from scoring.rules import PRESETS


@dataclass(frozen=True)
class SoloRecord:
    preset: str
    played: int
    wins_by_row: Counter[int]

    @property
    def won(self) -> int:
        return self.wins_by_row.total()

    @property
    def best(self) -> int | None:
        return min(self.wins_by_row, default=None)

    @property
    def bars(self) -> list[tuple[int, int, int]]:
        """Rows needed, how often, and that as a percentage of the longest bar."""
        wins = self.wins_by_row
        rows = range(min(wins), max(wins) + 1) if wins else ()
        return [(row, wins[row], 100 * wins[row] // max(wins.values())) for row in rows]


def solo_records(secret: str) -> list[SoloRecord]:
    """A record for each game that this browser has finished alone. Custom rules share one."""
    rounds = models.Round.objects.filter(
        match__credentials__digest=identity.digest(secret), match__opponent="solo"
    ).exclude(Q(ending="") | Q(match__ending="called_off"))  # a dropped game is no loss
    tallies = rounds.values_list("match__preset", "ending", "charged").annotate(Count("id"))
    played: Counter[str] = Counter()
    wins: dict[str, Counter[int]] = {preset: Counter() for preset in (*PRESETS, "")}
    for preset, ending, rows, count in tallies.order_by():
        played[preset] += count
        if ending == "solved" and rows:
            wins[preset][rows] += count
    return [SoloRecord(preset, played[preset], wins[preset]) for preset in wins if played[preset]]
