from dataclasses import replace
from random import Random

import pytest

from scoring import endings, lobby, play
from scoring.keys import Keys, keys_for
from scoring.round import MOST_SPARES
from scoring.rules import PRESETS, Rules, preset_name
from tests.scoring.test_match import CODE, MISS, refusal, started
from tests.strategies import all_codes

SPARE = (0, 1, 2, 4, 3)  # MISS earns the same keys from it as from CODE
UNFIT = (7, 6, 5, 4, 3)


def hidden(**rules):
    return play.set_code(started(**{"escape": True} | rules), "red", 1, CODE)


def with_spare(spare=SPARE, **rules):
    return hidden(**rules).rounds[0].keep_spare(spare)


@pytest.mark.parametrize(
    "board",
    [
        Rules(3, 4, 6),
        Rules(3, 3, 3, max_same=3, keys="automatic"),
        Rules(3, 2, 8, max_same=2, blanks=True),
    ],
)
def test_a_maker_escapes_once_and_only_to_a_code_of_which_every_key_is_true(board):
    rules, chance, seen = replace(board, escape=True), Random(1), set()
    codes, opened = all_codes(rules), lobby.start_agreed("blue", rules, "red").rounds[0]
    for _ in range(100):
        round, left, spare, escapes = opened.set_code(chance.choice(codes)), codes, None, []
        while not round.ending:
            offer = chance.choice(chance.choice([left, left, codes]))
            if offer != round.code and not escapes:
                round, spare = round.keep_spare(offer), offer
            row, pegs, code = len(round.rows) + 1, chance.choice(left), round.code
            slips_away = pegs == code and spare in left and not escapes
            round = round.guess(row, pegs, 0)
            assert round.code == (spare if slips_away else code)
            assert round.solved == (pegs == code and not slips_away)
            assert round.solved or len(left) > 1
            if round.phase == "keying":
                round = round.place_keys(row, keys_for(round.code, pegs))
            escapes += [row] * slips_away
            left = [each for each in left if keys_for(each, pegs) == round.rows[-1].keys]
        assert round.code in left
        assert [round.escaped] == (escapes or [None])
        seen.add((round.solved, bool(escapes)))
    assert {(True, True), (True, False)} <= seen


def test_an_escape_in_the_last_row_leaves_the_code_unbroken():
    match = play.keep_spare(hidden(rows=1), "red", 1, SPARE)
    over, following = play.guess(match, "blue", 1, 1, CODE, 0).rounds
    assert (over.ending, over.escaped, over.code, over.score) == ("out_of_rows", 1, SPARE, 0)
    assert (over.rows[0].keys, following.phase) == ((3, 2), "coding")


def test_by_hand_the_escaped_row_is_keyed_at_once_and_later_ones_against_the_new_code():
    round = with_spare().guess(1, CODE, 0)
    assert (round.phase, round.rows[0].keys, round.auto_keys) == ("guessing", (3, 2), False)
    round = round.guess(2, UNFIT, 0)
    assert refusal(round.place_keys, 2, keys_for(CODE, UNFIT)) == "wrong_keys"
    assert round.place_keys(2, Keys(2, 0)).guess(3, SPARE, 0).solved


def test_a_row_contradicts_a_spare_only_once_it_has_its_keys():
    round = hidden().rounds[0].guess(1, MISS, 0).keep_spare(UNFIT)
    assert round.contradicting(UNFIT) == []
    round = round.place_keys(1, Keys(1, 1))
    assert round.contradicting(UNFIT) == [1]
    assert round.guess(2, CODE, 0).solved


def test_a_round_takes_50_spares_and_then_keeps_the_last():
    round, (*allowed, extra) = hidden().rounds[0], [SPARE, UNFIT] * 25 + [MISS]
    for spare in allowed:
        round = round.keep_spare(spare)
    assert (round.spares_kept, refusal(round.keep_spare, extra)) == (MOST_SPARES, "not_allowed")
    assert round.keep_spare(UNFIT) is round
    assert round.guess(1, CODE, 0).code == UNFIT


def test_a_resend_changes_nothing_before_or_after_an_escape():
    kept = with_spare()
    escaped = kept.guess(1, CODE, 0)
    for round in (kept, kept.give_up(), escaped, escaped.guess(2, SPARE, 0)):
        assert round.keep_spare(SPARE) is round
        assert round.set_code(CODE) is round
    assert escaped.guess(1, CODE, 0) is escaped
    assert refusal(escaped.set_code, SPARE) == "stale"


@pytest.mark.parametrize("spare", [CODE, (0, 0, 1, 2, 3), (0, 1, 2), (0, 1, 2, 3, None)])
def test_a_spare_is_a_legal_code_other_than_the_present_one(spare):
    assert refusal(with_spare, spare) == "bad_row"


def test_a_spare_needs_escape_a_hidden_code_and_an_open_round_with_no_escape_yet():
    escaped = play.guess(play.keep_spare(hidden(), "red", 1, SPARE), "blue", 1, 1, CODE, 0)
    over = play.give_up(hidden(), "blue", 1)
    for match in (hidden(escape=False), started(escape=True), over, escaped):
        assert refusal(play.keep_spare, match, "red", 1, UNFIT) == "not_allowed"


def test_a_breaker_cannot_test_a_code_by_sending_it_as_a_spare():
    match = play.keep_spare(hidden(), "red", 1, SPARE)
    answers = {refusal(play.keep_spare, match, "blue", 1, code) for code in (CODE, SPARE, UNFIT)}
    assert answers == {"not_allowed"}


def test_a_spare_leaves_a_request_to_call_off_standing():
    match = play.keep_spare(endings.call_off(hidden(), "blue"), "red", 1, SPARE)
    assert (match.rounds[0].spare, match.calling_off) == (SPARE, "blue")


def test_escape_leaves_a_presets_name_alone():
    names = [preset_name(replace(rules, escape=True)) for rules in PRESETS.values()]
    assert names == list(PRESETS)


def test_only_a_computer_under_escape_can_be_asked_to_wait_and_only_by_the_maker():
    assert refusal(play.let_play, hidden(), "red", 1, 1, ()) == "not_allowed"
    assert refusal(play.let_play, hidden(escape=False), "red", 1, 1, ["blue"]) == "not_allowed"
    assert refusal(play.let_play, hidden(), "blue", 1, 1, ["blue", "red"]) == "not_allowed"
    for row in (0, 13):
        assert refusal(play.let_play, hidden(), "red", 1, row, ["blue"]) == "bad_row"


def test_a_late_resend_takes_back_no_row_that_the_computer_was_allowed():
    round = hidden().rounds[0].let_play(1).let_play(2)
    assert round.let_play(1) is round.let_play(2) is round
