"""The ways to play a game with a friend. Each is a set of ordinary rules."""

from typing import Any

from scoring.rules import QUICK_DUEL, Rules

WAYS: dict[str, dict[str, Any]] = {
    "board": {"turns": "alternate"},
    "quick": QUICK_DUEL,
    "daily": {"turns": "together", "keys": "automatic", "clock": 0},
}
DUEL_SECONDS_PER_HOLE = 5
SHORTEST_DUEL_CLOCK = 300


def duel_clock(rules: Rules) -> int:
    """Long enough to matter only as the tie-break. Repeated colours take longer to work out."""
    holes = rules.pegs * rules.rows * (2 if rules.max_same > 1 else 1)
    return max(SHORTEST_DUEL_CLOCK, DUEL_SECONDS_PER_HOLE * holes)


def played(way: str, game: Rules) -> Rules:
    """A preset, played that way."""
    return game.amended(WAYS[way] | ({"clock": duel_clock(game)} if way == "quick" else {}))


def way_of(rules: Rules) -> str | None:
    if rules.is_quick_duel:
        return "quick"
    return next((way for way in ("board", "daily") if _follows(way, rules)), None)


def _follows(way: str, rules: Rules) -> bool:
    """Every move asks, so this builds no rules."""
    return all(getattr(rules, name) == value for name, value in WAYS[way].items())
