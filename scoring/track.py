"""The 30-hole scoring track."""

LENGTH = 30
HOLES_BY_ROW = (12, 12, 12, 12, 10, 10, 8, 8, 6, 6, 4, 4)
MOST_ROWS = len(HOLES_BY_ROW)


def holes(solving_row: int | None) -> int:
    """How far the breaker's peg moves for a code solved in that row, or in none."""
    return HOLES_BY_ROW[solving_row - 1] if solving_row else 0
