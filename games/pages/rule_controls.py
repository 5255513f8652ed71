"""The rules editor's controls: one for each field of `Rules`, chosen by its type."""

from collections.abc import Sequence
from typing import NamedTuple

from django.forms.utils import pretty_name

from games.match import labels
from scoring import rules

TEMPLATES = {int: "rules/stepper.html", bool: "rules/switch.html", str: "rules/either.html"}
# The templates in rules/ place these themselves.
DRAWN_BY_HAND = ("turns", "equal_turns", "keys", "clock", "handicap", "coach", "escape")
OF_BOARD = ("pegs", "colours", "rows", "palette")
SHOWN_WHEN = {"pairs": "scoring=fewest", "head_start": "scoring=track"}


class Control(NamedTuple):
    name: str
    template: str
    label: object
    values: Sequence[object]
    when: str

    @property
    def choices(self) -> list[tuple[object, object]]:
        named = labels.RULE_CHOICES.get(self.name, {})
        return [(value, named.get(str(value), pretty_name(str(value)))) for value in self.values]


def of_board() -> list[Control]:
    return [control for control in _controls() if control.name in OF_BOARD]


def of_code() -> list[Control]:
    """The other rules of a single round. A new rule lands here."""
    of_round = [control for control in _controls() if not _is_of_match(control.name)]
    return [control for control in of_round if control.name not in OF_BOARD]


def of_match() -> list[Control]:
    return [control for control in _controls() if _is_of_match(control.name)]


def of_clock_and_handicap() -> dict[str, Control]:
    """Steppers that the templates place themselves."""
    ranges = {
        "clock": rules.RANGES["clock"],
        "easier_pegs": rules.RANGES["pegs"],
        "easier_colours": rules.RANGES["colours"],
        "head_start": rules.HEAD_STARTS,
    }
    return {
        name: Control(name, TEMPLATES[int], labels.STEPPERS[name], legal, SHOWN_WHEN.get(name, ""))
        for name, legal in ranges.items()
    }


def _is_of_match(name: str) -> bool:
    return name == "scoring" or name in rules.PACE


def _controls() -> list[Control]:
    """In the order of their labels. A rule that has no label comes last, under its own name."""
    return [
        Control(
            name,
            TEMPLATES[rules.FIELDS[name]],
            labels.RULES.get(name, pretty_name(name)),
            rules.legal_values(name) or (),
            SHOWN_WHEN.get(name, ""),
        )
        for name in dict.fromkeys([*labels.RULES, *rules.FIELDS])
        if name not in DRAWN_BY_HAND
    ]
