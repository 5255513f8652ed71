"""Random players, right and wrong, can't bring a match into a state that the rules forbid."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scoring import endings, lobby, play
from scoring.keys import Keys, keys_for
from scoring.pegs import check_code, check_guess
from scoring.refusal import Refusal
from scoring.seats import SEATS
from tests import strategies

seats = st.sampled_from(SEATS)
numbers = st.integers(0, 4)
any_pegs = st.lists(st.none() | st.integers(-1, 3), min_size=2, max_size=4).map(tuple)
TOGGLES = (play.hand_over_keys, play.take_back_keys)


class Players(RuleBasedStateMachine):
    @initialize(rules=strategies.rules(pegs=3, colours=3, rows=3), maker=seats)
    def start(self, rules, maker):
        self.match = lobby.agree(lobby.join(lobby.invite("blue", rules)), "red", 1, maker)
        self.codes = strategies.all_codes(rules)
        self.applied = []

    def attempt(self, move, *args):
        before = self.match
        try:
            self.match = move(before, *args)
        except Refusal:
            return False
        assert self.match is before or not before.result
        for old, new in zip(before.rounds, self.match.rounds, strict=False):
            assert new == old or not old.ending
            assert old.code in (None, new.code)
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
            round = data.draw(st.sampled_from([r for r in self.match.rounds if not r.ending]))
            pegs, played = data.draw(st.sampled_from(self.codes)), len(round.rows)
            if round.phase == "coding":
                assert self.attempt(play.set_code, round.maker, round.number, pegs)
            elif round.phase == "guessing":
                assert self.attempt(play.guess, round.breaker, round.number, played + 1, pegs, 0)
            else:
                keys = keys_for(round.code, round.rows[-1].pegs)
                assert self.attempt(play.place_keys, round.maker, round.number, played, keys)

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
            assert move(self.match, *args) is self.match

    @invariant()
    def rounds_follow_the_rules(self):
        rules = self.match.rules
        for round in self.match.rounds:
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
TestPlayers.settings = settings(max_examples=60, stateful_step_count=25)
