"""Who has won, asked whenever no round is open."""

from typing import NamedTuple

from scoring import track
from scoring.match import Match, Winner
from scoring.rules import Rules
from scoring.seats import Seat

MOST_ROUNDS = 30


class Standing(NamedTuple):
    holes: int  # 0 unless the match is on the track
    rows: int
    seconds: float

    @property
    def rank(self) -> tuple[int, int, float]:
        return self.holes, -self.rows, -self.seconds


def standing(match: Match, seat: Seat) -> Standing:
    holes = match.score(seat) if match.rules.scoring == "track" else 0
    return Standing(holes, match.charged(seat), match.time_used(seat))


def winner(match: Match) -> Winner | None:
    """None means that the match goes on."""
    if match.solo:
        return match.host if match.rounds[0].ending == "solved" else "nobody"
    blue, red = standing(match, "blue"), standing(match, "red")
    if not is_decided(match.rules, len(match.rounds), max(blue.holes, red.holes)):
        return None
    if blue.rank == red.rank:
        return "draw"
    return "blue" if blue.rank > red.rank else "red"


def is_decided(rules: Rules, rounds: int, leaders_hole: int) -> bool:
    if rules.scoring == "fewest":
        return rounds == 2 * rules.pairs
    if (rules.equal_turns or rules.together) and rounds % 2:
        return False
    return rounds == MOST_ROUNDS or leaders_hole >= track.LENGTH
