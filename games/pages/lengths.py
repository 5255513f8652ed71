"""How long a match takes, from `python -m benchmarks.lengths`. A code a day is in days, and the
other ways in minutes."""

LENGTHS = {
    "standard": {"board": 20, "quick": 3, "daily": 4},
    "advanced": {"board": 25, "quick": 4, "daily": 5},
    "classic": {"board": 5, "quick": 2, "daily": 2},
    "easy": {"board": 4, "quick": 2, "daily": 2},
    "medium": {"board": 5, "quick": 3, "daily": 2},
    "hard": {"board": 8, "quick": 5, "daily": 2},
    "extreme": {"board": 10, "quick": 6, "daily": 2},
}
