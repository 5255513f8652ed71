"""The kinds of match. Other code asks a kind what it allows, and never which kind it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from games.protocol.incoming import Computer
from scoring.refusal import N_, Refusal
from scoring.rules import Rules


@dataclass(frozen=True, slots=True)
class Kind:
    """The defaults are those of a match between two friends."""

    name: str  # as it is stored
    title: str = ""  # in a list of matches; without one, the list names the players
    rematch: str = ""  # the kind of its rematch, if that is another

    # What the protocol calls it. Kinds with one `opponent` share a tally and a rules form.
    opponent: str = "friend"
    practice: str | None = None
    moved: bool = False

    # Who plays.
    starts_in_lobby: bool = True  # the host waits for a guest, and both agree on the rules
    alone: bool = False  # one player breaks a code that the server holds
    has_computer: bool = False
    names_both_players: bool = False  # the host does, so a tally tells players apart by name
    shared_device: bool = False  # one browser acts for both seats
    single_use_links: bool = False  # a link moves a seat to another device, and then ends
    apart: bool = True  # two people wait for each other, each at a device of their own

    # What the players may do.
    chat: bool = True
    meter: bool = True
    keys_by_hand: bool = True
    both_at_once: bool = True
    escape: bool = True  # the maker has a screen of their own, on which to keep a spare
    hints: Literal["if agreed", "always", "never"] = "if agreed"
    can_be_dropped: bool = False
    given_rows: bool = False  # all its rows were there at once, so a hint prefers none

    # Who sees the code.
    hides_pegs: bool = False  # others play the same code, so spectators see only the keys
    shows_code_at_end: bool = True  # otherwise its player learns the code only by breaking it

    # What the page adds.
    guided: bool = False  # the coach speaks without being asked
    next_form: str = ""  # the template of a form that leads on to another match

    # What is remembered of it.
    in_solo_record: bool = False
    listed: Literal["always", "while open", "never"] = "always"  # on the home page
    remembers_name: bool = True  # the next form offers the name that was typed for it
    remembers_rules: bool = True
    start_page: str = "new_match"  # the URL name of the page that sets it up
    can_be_pruned: bool = True  # otherwise the app that started it removes it

    @property
    def two_people(self) -> bool:
        return not (self.alone or self.has_computer)

    @property
    def rematch_kind(self) -> "Kind":
        return BY_NAME[self.rematch] if self.rematch else self

    def check_rules(self, rules: Rules) -> None:
        if rules.escape and not self.escape:
            message = N_("Escape needs a maker with a device of their own, or the computer.")
            raise Refusal("bad_rules", message)

    def is_like(self, other: "Kind") -> bool:
        return self.opponent == other.opponent


BY_NAME: dict[str, Kind] = {}


def register(kind: Kind) -> Kind:
    BY_NAME[kind.name] = kind
    return kind


FRIEND = register(Kind("friend"))
_NO_LOBBY = replace(FRIEND, starts_in_lobby=False, apart=False, chat=False, keys_by_hand=False)

COMPUTER = register(
    replace(
        _NO_LOBBY,
        name="computer",
        opponent="computer",
        has_computer=True,
        hints="always",
        start_page="computer",
    )
)

# Two people at one device. A program gets a token for each seat, but a browser plays for both,
# until one of the two moves to a device of their own.
SIDE_BY_SIDE = register(
    replace(
        _NO_LOBBY,
        name="side_by_side",
        opponent="local",
        names_both_players=True,
        single_use_links=True,
        meter=False,
        both_at_once=False,
        escape=False,
        remembers_name=False,
        start_page="local",
    )
)
SHARED_DEVICE = register(replace(SIDE_BY_SIDE, name="shared_device", shared_device=True))
MOVED_APART = register(
    replace(
        SIDE_BY_SIDE,
        name="moved_apart",
        moved=True,
        apart=True,
        chat=True,
        meter=True,
        escape=True,
    )
)

_ALONE = replace(
    _NO_LOBBY,
    rematch="solo",
    opponent="solo",
    alone=True,
    escape=False,
    hints="always",
    can_be_dropped=True,
    remembers_rules=False,
    start_page="solo",
)
SOLO = register(
    replace(_ALONE, name="solo", title=N_("Solo"), in_solo_record=True, remembers_rules=True)
)

_PRACTICE = replace(_ALONE, title=N_("Practice"), listed="while open", remembers_name=False)
LESSON = register(
    replace(
        _PRACTICE,
        name="lesson",
        practice="lesson",
        guided=True,
        next_form="games/match/next_lesson.html",
        listed="never",
    )
)
RETRY = register(replace(_PRACTICE, name="retry", practice="retry", guided=True))
# Its first rows are those of an attempt at a code that others play too, and so are as secret.
SECRET_RETRY = register(replace(RETRY, name="secret_retry", hides_pegs=True))
PUZZLE = register(
    replace(
        _PRACTICE,
        name="puzzle",
        title=N_("Puzzle"),
        practice="puzzle",
        given_rows=True,
        next_form="games/match/next_puzzle.html",
    )
)

CHALLENGE = register(
    replace(
        _ALONE,
        name="challenge",
        title=N_("Break my code"),
        hints="never",
        can_be_dropped=False,
        hides_pegs=True,
        shows_code_at_end=False,
        can_be_pruned=False,
    )
)
DAILY = register(replace(CHALLENGE, name="daily", title=N_("Daily code")))
PAST_DAILY = register(
    replace(
        DAILY,
        name="past_daily",
        title=N_("Practice"),
        practice="past",
        listed="while open",
        remembers_name=False,
    )
)


def for_opponent(opponent: str, *, in_browser: bool) -> Kind:
    """The kind that a form or the API asks for. They check that the `opponent` is one."""
    if opponent in get_args(Computer):
        return COMPUTER
    local = SHARED_DEVICE if in_browser else SIDE_BY_SIDE
    return {"solo": SOLO, "local": local}.get(opponent, FRIEND)


def names_where(question: Callable[[Kind], object]) -> list[str]:
    """For a query: `filter(kind__in=kinds.names_where(lambda kind: kind.chat))`."""
    return [name for name, kind in BY_NAME.items() if question(kind)]
