"""One code and the rows played against it.

Each move returns the round after it, or the very same round if the move had been made already.
"""

from dataclasses import dataclass, replace
from typing import Literal

from scoring import track
from scoring.clock import Clock
from scoring.keys import Keys, keys_for
from scoring.pegs import Pegs, check_code, check_guess
from scoring.refusal import N_, Refusal
from scoring.rules import Rules
from scoring.seats import Seat

PATIENCE = 30  # seconds that a row waits before the breaker may ask the server for its keys
PATIENCE_WHEN_AWAY = 5  # the same, while the maker isn't connected
MOST_SPARES = 50  # in one round

RoundPhase = Literal["coding", "guessing", "keying", "over"]
RoundEnding = Literal["solved", "out_of_rows", "out_of_time", "gave_up", "closed"]


def rows_charged(rules: Rules, solving_row: int | None) -> int:
    return solving_row or rules.rows + 1


@dataclass(frozen=True, slots=True)
class Row:
    pegs: Pegs
    keys: Keys | None
    sent_at: float


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    number: int
    maker: Seat | None
    breaker: Seat
    code: Pegs | None = None
    rows: tuple[Row, ...] = ()
    auto_keys: bool = False
    ending: RoundEnding | None = None
    clock: Clock = Clock()  # noqa: RUF009 (it is immutable)
    hinted: tuple[int, ...] = ()  # the rows for which the breaker asked for a hint
    spare: Pegs | None = None  # under Escape, the code that the maker would slip away to
    spares_kept: int = 0
    escaped: int | None = None  # the row that was the code until the maker slipped away
    pause_after: int | None = None  # a computer that breaks this code plays no later row yet

    @property
    def phase(self) -> RoundPhase:
        if self.ending:
            return "over"
        if self.code is None:
            return "coding"
        return "keying" if self.rows and self.rows[-1].keys is None else "guessing"

    @property
    def to_move(self) -> Seat | None:
        if self.ending:
            return None
        return self.breaker if self.phase == "guessing" and not self.paused else self.maker

    @property
    def paused(self) -> bool:
        """Whether a computer waits while the maker thinks of a spare."""
        if self.pause_after is None or self.escaped:
            return False
        return self.phase == "guessing" and len(self.rows) >= self.pause_after

    @property
    def first_code(self) -> Pegs | None:
        return self.rows[self.escaped - 1].pegs if self.escaped else self.code

    def contradicting(self, code: Pegs) -> list[int]:
        """The keyed rows that would have earned other keys from that code."""
        keyed = ((number, row) for number, row in enumerate(self.rows, 1) if row.keys)
        return [number for number, row in keyed if keys_for(code, row.pegs) != row.keys]

    @property
    def solved(self) -> bool:
        return self.ending == "solved"

    @property
    def stopped(self) -> bool:
        """Whether the breaker left it unfinished."""
        return self.ending in ("gave_up", "out_of_time")

    @property
    def charged(self) -> int | None:
        """Rows that count against the breaker; None while open, or if closed unscored."""
        if self.ending in (None, "closed"):
            return None
        return rows_charged(self.rules, len(self.rows) if self.solved else None)

    @property
    def score(self) -> int | None:
        if self.charged is None or self.rules.scoring == "fewest":
            return self.charged
        return track.holes(len(self.rows) if self.solved else None)

    def set_code(self, code: Pegs) -> "Round":
        if self.first_code == code:
            return self
        if self.code is not None:
            raise Refusal("stale", N_("This round has its code already."))
        self._require("coding")
        check_code(self.rules, code)
        return replace(self, code=code)

    def keep_spare(self, code: Pegs) -> "Round":
        if code == (self.code if self.escaped else self.spare):
            return self
        self._require_escape()
        self._require("guessing", "keying")
        if self.escaped:
            raise Refusal("not_allowed", N_("You have escaped already in this round."))
        check_code(self.rules, code)
        if code == self.code:
            raise Refusal("bad_row", N_("The spare must differ from your code."))
        if self.spares_kept == MOST_SPARES:
            message = N_("A round allows %(most)s spares. Your last one stays.")
            raise Refusal("not_allowed", message, most=MOST_SPARES)
        return replace(self, spare=code, spares_kept=self.spares_kept + 1)

    def let_play(self, row: int) -> "Round":
        self._require_escape()
        if not 1 <= row <= self.rules.rows:
            raise Refusal("bad_row", N_("This board has no row %(row)s."), row=row)
        if row <= (self.pause_after or 0):
            return self
        self._require("coding", "guessing")
        return replace(self, pause_after=row)

    def guess(self, row: int, pegs: Pegs, now: float) -> "Round":
        if 1 <= row <= len(self.rows):
            if self.rows[row - 1].pegs == pegs:
                return self
            raise Refusal("stale", N_("Row %(row)s has been played already."), row=row)
        self._require_next(row)
        check_guess(self.rules, pegs, row)
        keys = keys_for(self.code, pegs) if self.code and self.auto_keys else None
        played = replace(self, rows=(*self.rows, Row(pegs, keys, now)))
        if pegs == self.code:
            if self.spare is None or self.contradicting(self.spare):
                return played._ended("solved")
            rows = (*self.rows, Row(pegs, keys_for(self.spare, pegs), now))
            played = replace(self, rows=rows, code=self.spare, spare=None, escaped=row)
        if row == self.rules.rows:
            return played._ended("out_of_rows")
        return played

    def count_hint(self, row: int) -> "Round":
        if row in self.hinted:
            return self
        if 1 <= row <= len(self.rows):
            raise Refusal("stale", N_("Row %(row)s has been played already."), row=row)
        self._require_next(row)
        return replace(self, hinted=(*self.hinted, row))

    def place_keys(self, row: int, keys: Keys) -> "Round":
        self._require_keys_by_hand()
        if not 1 <= row <= len(self.rows):
            raise Refusal("not_allowed", N_("Row %(row)s hasn’t been played yet."), row=row)
        placed = self.rows[row - 1].keys
        if placed == keys:
            return self
        if placed is not None:
            raise Refusal("stale", N_("Row %(row)s has its keys already."), row=row)
        keyed = self._keyed()
        if keyed.rows[-1].keys != keys:
            raise Refusal("wrong_keys", N_("Not quite. Count again, using each peg once."))
        return keyed

    def hand_over_keys(self, seat: Seat, now: float, maker_away: bool = False) -> "Round":
        if self.auto_keys:
            return self
        if self.ending:
            raise Refusal("not_allowed", _WRONG_MOMENT["over"])
        patience = PATIENCE_WHEN_AWAY if maker_away else PATIENCE
        if seat != self.maker and (self.waited(now) or 0) < patience:
            message = N_(
                "You can ask for automatic keys once a row has waited %(seconds)s seconds."
            )
            raise Refusal("not_allowed", message, seconds=patience)
        return replace(self._keyed(), auto_keys=True)

    def take_back_keys(self) -> "Round":
        """No row waits while the server places the keys, so this counts from the next one."""
        self._require_keys_by_hand()
        if not self.auto_keys:
            return self
        self._require("coding", "guessing")
        return replace(self, auto_keys=False)

    def give_up(self) -> "Round":
        if self.ending == "gave_up":
            return self
        self._require("guessing", "keying")
        return self._ended("gave_up")

    def out_of_time(self) -> "Round":
        self._require("guessing")
        return self._ended("out_of_time")

    def closed(self) -> "Round":
        """The round as a resigned or called-off match leaves it."""
        return self if self.ending else self._ended("closed")

    def waited(self, now: float) -> float | None:
        """How long the last row has been waiting for its keys, if it is."""
        return max(0, now - self.rows[-1].sent_at) if self.phase == "keying" else None

    def _require(self, *phases: RoundPhase) -> None:
        if self.phase not in phases:
            raise Refusal("not_allowed", _WRONG_MOMENT[self.phase])

    def _require_next(self, row: int) -> None:
        self._require("guessing")
        if row != len(self.rows) + 1:
            raise Refusal("not_allowed", N_("The next row is %(row)s."), row=len(self.rows) + 1)

    def _require_escape(self) -> None:
        if not self.rules.escape:
            raise Refusal("not_allowed", N_("The rules of this match have no Escape."))

    def _require_keys_by_hand(self) -> None:
        if self.rules.keys == "automatic":
            raise Refusal("not_allowed", N_("In this match the keys are placed automatically."))

    def _keyed(self) -> "Round":
        if self.code is None or self.phase != "keying":
            return self
        *earlier, last = self.rows
        keyed = Row(last.pegs, keys_for(self.code, last.pegs), last.sent_at)
        return replace(self, rows=(*earlier, keyed))

    def _ended(self, ending: RoundEnding) -> "Round":
        return replace(self._keyed(), ending=ending)


_WRONG_MOMENT = {
    "coding": N_("The code isn’t hidden yet."),
    "keying": N_("The last row is still waiting for its keys."),
    "over": N_("This round is over."),
}
