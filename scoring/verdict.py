"""Who has won, asked whenever no round is open."""

from scoring import track
from scoring.match import Match, Winner
from scoring.seats import SEATS

MOST_ROUNDS = 30


def winner(match: Match) -> Winner | None:
    """None means that the match goes on."""
    if match.solo:
        return match.host if match.rounds[0].ending == "solved" else "nobody"
    if not _is_decided(match):
        return None
    on_track = match.rules.scoring == "track"
    blue, red = (
        (match.score(seat) if on_track else 0, -match.charged(seat), -match.time_used(seat))
        for seat in SEATS
    )
    if blue == red:
        return "draw"
    return "blue" if blue > red else "red"


def _is_decided(match: Match) -> bool:
    rules, played = match.rules, len(match.rounds)
    if rules.scoring == "fewest":
        return played == 2 * rules.pairs
    # Played together, rounds close in pairs, so the turns are equal without asking.
    if rules.equal_turns and played % 2:
        return False
    return played == MOST_ROUNDS or max(map(match.score, SEATS)) >= track.LENGTH
