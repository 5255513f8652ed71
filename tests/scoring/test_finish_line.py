"""`stakes` reasons from two extremes. Here every future is played, with the real moves."""

from dataclasses import replace
from itertools import takewhile
from random import Random

import pytest

from scoring import lobby, play, timing
from scoring.finish_line import Stakes, stakes
from scoring.rules import Handicap, Rules
from scoring.seats import SEATS, other
from tests.scoring.test_match import CODE, MISS, played

CLOCK = 8


class Futures:
    """Each round keeps a time of its own, so that a slow row uses up no other round's clock."""

    def __init__(self, untimed):
        self.untimed, self.known = untimed, {}

    def made(self, match, number, move, seconds=0):
        """`move` is "hide", "miss", "solve", "give up" or "flag"."""
        round = match.rounds[number - 1]
        code, miss = CODE[: round.rules.pegs], MISS[: round.rules.pegs]
        row = round.breaker, number, len(round.rows) + 1
        moves = {
            "hide": lambda match: play.set_code(match, round.maker, number, code),
            "miss": lambda match: play.guess(match, *row, miss, 0),
            "solve": lambda match: play.guess(match, *row, code, 0),
            "give up": lambda match: play.give_up(match, round.breaker, number),
            "flag": lambda match: play.run_out_of_time(match, number),
        }
        if not match.rules.clock:
            return moves[move](match)
        return timing.timed(match, moves[move], (round.clock.since or 0) + seconds, self.untimed)

    def endings(self, match, number):
        """The solving row, or None, and the match, for each way in which that round can end."""
        if match.rounds[number - 1].code is None:
            match = self.made(match, number, "hide")
        while not (round := match.rounds[number - 1]).ending:
            for seconds in {0, CLOCK - round.clock.used} if timing.is_running(round) else {0}:
                yield len(round.rows) + 1, self.made(match, number, "solve", seconds)
                yield None, self.made(match, number, "flag" if seconds else "give up", seconds)
            match = self.made(match, number, "miss")
        yield None, match

    def can_end_unwon_by(self, seat, match):
        if match.result:
            return match.result.winner != seat
        open = [round for round in match.rounds if not round.ending]
        key = (
            seat,
            *((round.number, round.breaker, len(round.rows), round.clock.used) for round in open),
            *(match.score(each) for each in SEATS if match.rules.scoring == "track"),
            match.charged("blue") - match.charged("red"),
            match.time_used("blue") - match.time_used("red"),
        )
        if key not in self.known:
            futures = (after for _, after in self.endings(match, open[0].number))
            self.known[key] = any(self.can_end_unwon_by(seat, after) for after in futures)
        return self.known[key]

    def stakes(self, match, round):
        """A row that has been played is judged as if the round had no rows yet."""
        done, rounds = len(round.rows), list(match.rounds)
        rounds[round.number - 1] = replace(round, rows=())
        rewound = self.endings(replace(match, rounds=tuple(rounds)), round.number)
        past = takewhile(lambda ending: (ending[0] or 0) <= done, rewound)
        endings = [*(ending for ending in past if ending[0]), *self.endings(match, round.number)]

        def rows_that_can_end_unwon_by(seat):
            return {row for row, after in endings if self.can_end_unwon_by(seat, after)}

        unsure = rows_that_can_end_unwon_by(round.breaker)
        line = max({*range(1, round.rules.rows + 1)} - unsure, default=None)
        hopeful = rows_that_can_end_unwon_by(other(round.breaker))
        loses_after = None if None in hopeful else max(hopeful, default=0)
        missed = line is not None and line <= done
        return Stakes(None if missed else line, line if missed else None, loses_after)


def positions(futures, match, chance):
    """Those of one match, played at random."""
    while not match.result:
        yield match
        round = chance.choice([round for round in match.rounds if not round.ending])
        luck = [round.rules.rows / 2, 1, 0.1]
        [move] = chance.choices(["miss", "solve", "give up"], luck) if round.code else ["hide"]
        seconds = chance.choice([0, 0.5, 1]) * (CLOCK - round.clock.used)
        match = futures.made(match, round.number, move, seconds)


def ahead(holes, **eased):
    return {"handicap": Handicap("red", head_start=holes, **eased)}


FEWEST, TOGETHER, TIMED = {"scoring": "fewest"}, {"turns": "together"}, {"clock": CLOCK}
# The rules, the rounds that are given up first, and the seats that take no time.
GAMES = {
    "printed": ({"rows": 9, **ahead(20)}, 0, ()),
    "equal turns": ({"rows": 5, "equal_turns": True, **ahead(8, pegs=3)}, 0, ()),
    "together": ({"rows": 3, **TOGETHER}, 0, ()),
    "timed track": ({"rows": 2, "equal_turns": True, **TIMED}, 0, ()),
    "round limit": ({"rows": 5, **ahead(2)}, 26, ()),
    "round limit, together": ({"rows": 2, **TOGETHER}, 26, ()),
    "fewest": ({"rows": 4, **FEWEST}, 0, ()),
    "three pairs": ({"rows": 3, "pairs": 3, **FEWEST}, 0, ()),
    "two timed pairs": ({"rows": 3, "pairs": 2, **FEWEST, **TIMED}, 0, ()),
    "one timed row": ({"rows": 1, "pairs": 2, **FEWEST, **TIMED}, 1, ()),
    "duel": ({"rows": 3, **FEWEST, **TOGETHER, **TIMED}, 0, ()),
    "duel with a computer": ({"rows": 3, **FEWEST, **TOGETHER, **TIMED}, 0, ("red",)),
}


@pytest.mark.parametrize(("rules", "given_up", "untimed"), GAMES.values(), ids=GAMES)
def test_the_stakes_are_what_every_future_agrees_on(rules, given_up, untimed):
    futures, chance, found = Futures(untimed), Random(1), []
    start = timing.started(played(*[None] * given_up, **rules), 0, untimed)
    while len(found) < 150:
        for match in positions(futures, start, chance):
            for round in match.rounds[-2:]:
                expected = Stakes() if round.ending else futures.stakes(match, round)
                assert stakes(match, round, untimed) == expected
                found += [] if round.ending else [expected]
    assert any(each.wins_by for each in found)


def test_under_the_printed_rule_a_breaker_on_hole_22_wins_by_row_8():
    match = played(4, None, 5, None)
    assert (match.score("blue"), stakes(match, match.rounds[-1])) == (22, Stakes(wins_by=8))


def test_what_is_left_of_the_clock_can_settle_a_tie_in_advance():
    """Red took 8 seconds for each code. Blue took 6 for the first, and has used 4 of this one."""
    futures = Futures(untimed=())
    match = timing.started(played(rows=3, pairs=2, **FEWEST, **TOGETHER, **TIMED), 0)
    for number, seconds in ((1, 6), (2, 8), (4, 8)):
        for move in ("hide", "miss", "miss"):
            match = futures.made(match, number, move)
        match = futures.made(match, number, "solve", seconds)
    for move, seconds in (("hide", 0), ("miss", 0), ("miss", 4)):
        match = futures.made(match, 3, move, seconds)
    round = match.rounds[2]
    assert stakes(match, round) == futures.stakes(match, round) == Stakes(3, None, 3)


def test_alone_the_last_row_is_the_line():
    match = lobby.start_solo("blue", Rules(rows=9), CODE)
    assert stakes(match, match.rounds[0]) == Stakes(wins_by=9, loses_after=9)
