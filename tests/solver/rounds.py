from scoring.keys import keys_for
from scoring.pegs import may_leave_holes


def clues_for(code, *guesses):
    return tuple((guess, keys_for(code, guess)) for guess in guesses)


def random_rows(rules, count, chance):
    """Some are repeats, and some have gaps where the rules allow them."""
    rows = []
    while len(rows) < count:
        gaps = chance.choice([0, 0.3, 0.7]) if may_leave_holes(rules, len(rows) + 1) else 0
        row = tuple(
            None if chance.random() < gaps else chance.randrange(rules.colours)
            for _ in range(rules.pegs)
        )
        if set(row) != {None}:
            rows.append(chance.choice(rows) if rows and chance.random() < 0.15 else row)
    return rows
