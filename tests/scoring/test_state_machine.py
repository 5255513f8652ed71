"""Random players, right and wrong, can't bring a match into a state that the rules forbid."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scoring import endings, lobby, play, timing
from scoring.clock import GRACE
from scoring.keys import Keys, keys_for
from scoring.pegs import check_code, check_guess
from scoring.refusal import Refusal
from scoring.seats import SEATS, other
from tests import strategies

seats = st.sampled_from(SEATS)
numbers = st.integers(0, 4)
any_pegs = st.lists(st.none() | st.integers(-1, 3), min_size=2, max_size=4).map(tuple)
TOGGLES = (play.hand_over_keys, play.take_back_keys)
# Every time is a multiple of a power of two, so the model's sums are exact.
pauses = st.sampled_from([0, 0, 1 / 64, 1 / 8, 1 / 2])  # as parts of the clock


def ticks(round):
    return bool(round.rules.clock and round.rows) and round.phase == "guessing"


def is_owed(round):
    """Whether it waits for a code or a first row."""
    return bool(round.rules.clock) and not round.rows and not round.ending


class Players(RuleBasedStateMachine):
    @initialize(rules=strategies.rules(pegs=4, colours=3, rows=3), maker=seats)
    def start(self, rules, maker):
        self.now = 1000
        self.match = timing.started(lobby.start_agreed("blue", rules, maker), self.now)
        self.codes = {seat: strategies.all_codes(rules.for_breaker(seat)) for seat in SEATS}
        self.applied = []
        # The model has stopwatches, which `wait` moves on, where the rules have points in time.
        self.spent, self.owed_for = Counter(), Counter()

    def wait(self, seconds):
        self.now += seconds
        for round in self.match.rounds:
            self.spent[round.number] += seconds * ticks(round)
            self.owed_for[round.number, round.phase] += seconds * is_owed(round)

    def is_late(self, round):
        return ticks(round) and self.spent[round.number] >= round.rules.clock + GRACE

    def used(self, round):
        return min(self.spent[round.number], round.rules.clock)

    def made(self, move, args):
        if move is timing.claim:
            return move(self.match, *args, self.now)
        return timing.timed(self.match, lambda match: move(match, *args), self.now)

    def attempt(self, move, *args):
        before = self.match
        try:
            self.match = self.made(move, args)
        except Refusal:
            return False
        assert self.match is before or not before.result
        for old, new in zip(before.rounds, self.match.rounds, strict=False):
            assert new == old or not old.ending
            if new.escaped == old.escaped:
                assert old.code in (None, new.code)
            else:
                assert (old.escaped, new.code, new.rows[-1].pegs) == (None, old.spare, old.code)
            assert new.rows == old.rows or not self.is_late(old)
            assert [r.pegs for r in old.rows] == [r.pegs for r in new.rows[: len(old.rows)]]
        if move in TOGGLES:  # only the latest is safe to resend without a version
            self.applied = [(m, a) for m, a in self.applied if m not in TOGGLES or a[1] != args[1]]
        if move is not endings.call_off:
            self.applied.append((move, args))
        return True

    @rule(data=st.data(), moves=st.integers(1, 8))
    def play_properly(self, data, moves):
        for _ in range(moves):
            if self.match.result:
                return
            self.wait(data.draw(pauses) * self.match.rules.clock)
            round = data.draw(st.sampled_from([r for r in self.match.rounds if not r.ending]))
            pegs, played = data.draw(st.sampled_from(self.codes[round.breaker])), len(round.rows)
            if self.is_late(round):
                assert not self.attempt(
                    play.guess, round.breaker, round.number, played + 1, pegs, 0
                )
                self.flags_fall()
            elif round.phase == "coding":
                assert self.attempt(play.set_code, round.maker, round.number, pegs)
            elif round.phase == "guessing":
                if round.rules.escape and not round.escaped:
                    self.keep_spare(round, data)
                    pegs = data.draw(st.sampled_from([round.code, pegs]))
                assert self.attempt(play.guess, round.breaker, round.number, played + 1, pegs, 0)
            else:
                keys = keys_for(round.code, round.rows[-1].pegs)
                assert self.attempt(play.place_keys, round.maker, round.number, played, keys)

    def keep_spare(self, round, data):
        """Not through `attempt`: a spare is untimed, and a resent one replaces a later one."""
        others = [code for code in self.codes[round.breaker] if code != round.code]
        spare = data.draw(st.sampled_from(others))
        self.match = play.keep_spare(self.match, round.maker, round.number, spare)

    @rule(clocks=pauses | st.just(1), seconds=st.sampled_from([0, GRACE / 2, GRACE, 7]))
    def time_passes(self, clocks, seconds):
        self.wait(clocks * self.match.rules.clock + seconds)

    @rule(past_zero=st.sampled_from([0, GRACE / 2, GRACE]))
    def time_runs_out(self, past_zero):
        for round in filter(ticks, self.match.rounds):
            self.wait(max(0, round.rules.clock + past_zero - self.spent[round.number]))

    @rule()
    def flags_fall(self):
        before, late = self.match, list(filter(self.is_late, self.match.rounds))
        self.match = timing.end_timed_out_rounds(before, self.now)
        assert (self.match is before) == (not late)
        for old, new in zip(before.rounds, self.match.rounds, strict=False):
            assert (new.ending, new.rows) == (
                "out_of_time" if old in late else old.ending,
                old.rows,
            )
        assert timing.end_timed_out_rounds(self.match, self.now) is self.match

    @rule(seat=seats, in_earnest=st.sampled_from([False, False, True]))
    def claim(self, seat, in_earnest):
        if self.match.result:
            return
        theirs = (r for r in self.match.rounds if is_owed(r) and r.to_move == other(seat))
        if not any(self.owed_for[r.number, r.phase] > r.rules.clock for r in theirs):
            assert not self.attempt(timing.claim, seat)
        elif in_earnest:
            assert self.attempt(timing.claim, seat)
            assert (self.match.result.winner, self.match.result.ending) == (seat, "abandoned")

    @rule(seat=seats, number=numbers, row=numbers, pegs=any_pegs, black=numbers, white=numbers)
    def play_anything(self, seat, number, row, pegs, black, white):
        self.attempt(play.set_code, seat, number, pegs)
        self.attempt(play.guess, seat, number, row, pegs, 0)
        self.attempt(play.place_keys, seat, number, row, Keys(black, white))

    @rule(seat=seats, number=numbers, now=st.sampled_from([0, 60]))
    def toggle_keys_anywhere(self, seat, number, now):
        self.attempt(play.hand_over_keys, seat, number, now)
        self.attempt(play.take_back_keys, seat, number)

    @rule(seat=seats, now=st.sampled_from([4.9, 5, 29.9, 30]), away=st.booleans())
    def hand_over_keys(self, seat, now, away):
        for round in [r for r in self.match.rounds if not r.ending]:
            overdue = round.phase == "keying" and now >= (5 if away else 30)
            allowed = seat == round.maker or overdue or round.auto_keys
            assert self.attempt(play.hand_over_keys, seat, round.number, now, away) == allowed
            assert self.match.rounds[round.number - 1].auto_keys == allowed

    @rule(seat=seats)
    def take_back_keys(self, seat):
        for round in [r for r in self.match.rounds if not r.ending]:
            allowed = seat == round.maker and round.rules.keys == "by_hand"
            assert self.attempt(play.take_back_keys, seat, round.number) == allowed
            after = self.match.rounds[round.number - 1]
            assert (after.auto_keys, after.rows) == (round.auto_keys and not allowed, round.rows)

    @rule()
    def leave_too_late(self):
        assert not self.attempt(endings.leave)

    @rule(seat=seats, number=numbers)
    def give_up(self, seat, number):
        self.attempt(play.give_up, seat, number)

    @rule(seat=seats, move=st.sampled_from([endings.resign, endings.call_off]))
    def stop(self, seat, move):
        if len(self.applied) > 10:
            self.attempt(move, seat)

    @invariant()
    def a_resend_changes_nothing(self):
        for move, args in self.applied:
            assert self.made(move, args) is self.match

    @invariant()
    def the_clocks_agree_with_the_stopwatches(self):
        for round in self.match.rounds:
            clock, due = round.rules.clock, timing.deadline(round)
            left = clock - self.used(round) if clock else None
            assert timing.time_left(round, self.now) == left
            assert (due is not None) == ticks(round)
            assert self.is_late(round) == (due is not None and due <= self.now)
            owed = clock - self.owed_for[round.number, round.phase] if is_owed(round) else None
            assert timing.claim_in(round, self.now) == owed

    @invariant()
    def the_better_player_wins(self):
        def standing(seat):
            rules, own = self.match.rules, [r for r in self.match.rounds if r.breaker == seat]
            eased = rules.handicap and rules.handicap.seat == seat
            score = sum(r.score for r in own) + (rules.handicap.head_start if eased else 0)
            assert self.match.score(seat) == score
            rows, time = sum(r.charged for r in own), sum(map(self.used, own))
            return score * (rules.scoring == "track"), -rows, -time

        if self.match.result and self.match.result.ending == "played":
            blue, red = map(standing, SEATS)
            better = "draw" if blue == red else "blue" if blue > red else "red"
            assert self.match.result.winner == better

    @invariant()
    def rounds_follow_the_rules(self):
        for round in self.match.rounds:
            rules = round.rules
            assert rules == self.match.rules.for_breaker(round.breaker)
            assert round.maker == self.match.rounds[(round.number - 1) % 2].maker != round.breaker
            assert len(round.rows) <= rules.rows
            assert not (round.auto_keys and round.phase == "keying")
            if round.code:
                check_code(rules, round.code)
            for number, row in enumerate(round.rows, 1):
                check_guess(rules, row.pegs, number)
                waiting = round.phase == "keying" and number == len(round.rows)
                assert row.keys == (None if waiting else keys_for(round.code, row.pegs))
            assert (round.ending == "solved") == any(r.pegs == round.code for r in round.rows)

    @invariant()
    def somebody_can_move_until_the_end(self):
        open_rounds = sum(not round.ending for round in self.match.rounds)
        assert bool(open_rounds) == bool(self.match.to_move) == (not self.match.result)
        assert open_rounds <= 1 + self.match.rules.together


TestPlayers = Players.TestCase
TestPlayers.settings = settings(max_examples=60, stateful_step_count=30)
