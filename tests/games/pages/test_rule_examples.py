from games.pages import rule_examples


def test_the_lesson_shows_the_right_keys():
    keys = {
        name: [(r["black"], r["white"]) for r in e["rows"]]
        for name, e in rule_examples.examples().items()
    }
    assert keys == {
        "basic": [(1, 1), (2, 2), (5, 0)],
        "repeats": [(2, 0), (0, 2)],
        "blanks": [(1, 0), (1, 2)],
        "partial": [(1, 1)],
    }
