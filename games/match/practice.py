"""Solo games that count in no record: a round tried again, a puzzle, and the lesson's codes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.match import kinds
from games.match.ids import new_match_id
from games.match.state import MatchState
from games.match.world import World
from scoring import lobby
from scoring.keys import Keys, keys_for
from scoring.pegs import Pegs, random_code
from scoring.refusal import N_, Refusal
from scoring.round import Round
from scoring.rules import Rules
from scoring.seats import Seat


@dataclass(frozen=True)
class Lesson:
    """A tiny board whose first row is played already, so that there are keys to explain."""

    rules: Rules
    first_row: Pegs
    keys: Keys


def _tiny(colours: int, max_same: int) -> Rules:
    return Rules(3, colours, 6, max_same, palette="levels", keys="automatic", scoring="fewest")


# The page's coach/lesson.js has the words for each.
LESSONS = (
    Lesson(_tiny(colours=3, max_same=1), (0, 1, 2), Keys(1, 2)),
    Lesson(_tiny(colours=4, max_same=1), (0, 1, 2), Keys(2, 0)),
    Lesson(_tiny(colours=3, max_same=3), (0, 0, 0), Keys(2, 0)),
)


def lesson(step: int, world: World) -> MatchState:
    given = LESSONS[step - 1]
    code = random_code(given.rules, world.chance)
    while keys_for(code, given.first_row) != given.keys:
        code = random_code(given.rules, world.chance)
    return _practice(kinds.LESSON, "blue", given.rules, code, [given.first_row], world)


def lesson_step(rules: Rules) -> int:
    """Which of the lesson's codes has these rules, from 1; 0 if none has."""
    return next((step for step, each in enumerate(LESSONS, 1) if each.rules == rules), 0)


def check_retry(round: Round, row: int) -> None:
    """It starts from a row that was played, or from the one that its breaker never got to."""
    last = len(round.rows) if round.solved else min(len(round.rows) + 1, round.rules.rows)
    if not 1 <= row <= last:
        raise Refusal("bad_row", N_("Retry from a row between 1 and %(last)s."), last=last)


def retry(
    played: MatchState, round: Round, code: Pegs, rows: Sequence[Pegs], world: World
) -> MatchState:
    kind = kinds.SECRET_RETRY if played.kind.hides_pegs else kinds.RETRY
    state = _practice(kind, round.breaker, round.rules, code, rows, world)
    return replace(state, challenge=played.challenge)


def puzzle(rules: Rules, code: Pegs, rows: Sequence[Pegs], world: World) -> MatchState:
    """The board has one row more than those that are played."""
    board = replace(rules, rows=len(rows) + 1, scoring="fewest", handicap=None)
    return _practice(kinds.PUZZLE, "blue", board, code, rows, world)


def _practice(
    kind: kinds.Kind, seat: Seat, rules: Rules, code: Pegs, played: Sequence[Pegs], world: World
) -> MatchState:
    """Its player has no name, which a `forget` in the match that it came from would leave here."""
    match = lobby.start_practice(seat, rules, code, played, world.now())
    return MatchState(new_match_id(world.chance), kind, match, {seat: ""})
