import pytest

from scoring import endings, lobby, play
from scoring.keys import Keys
from scoring.match import Result
from scoring.refusal import Refusal
from scoring.rules import Rules

CODE, MISS = (0, 1, 2, 3, 4), (0, 2, 5, 6, 7)


def started(**rules):
    """Red makes first, so blue breaks first."""
    return lobby.agree(lobby.join(lobby.invite("blue", Rules(**rules))), "red", 1, "red")


def waiting_for_keys(**rules):
    return play.guess(play.set_code(started(**rules), "red", 1, CODE), "blue", 1, 1, MISS, now=100)


def played(*solving_rows, **rules):
    """A match whose rounds were solved in those rows; None gives up."""
    match = started(keys="automatic", **rules)
    for number, rows in enumerate(solving_rows, 1):
        round = match.rounds[number - 1]
        match = play.set_code(match, round.maker, number, CODE)
        if rows is None:
            match = play.give_up(match, round.breaker, number)
            continue
        for row in range(1, rows + 1):
            match = play.guess(match, round.breaker, number, row, CODE if row == rows else MISS, 0)
    return match


def refusal(move, *args):
    with pytest.raises(Refusal) as caught:
        move(*args)
    return caught.value.code


def test_holes_for_each_solving_row():
    scores = [played(row).score("blue") for row in [*range(1, 13), None]]
    assert scores == [12, 12, 12, 12, 10, 10, 8, 8, 6, 6, 4, 4, 0]


@pytest.mark.parametrize(
    ("rounds", "rules", "winner"),
    [
        ((5, 1, 5, 1), {}, None),
        ((5, 1, 5, 1, 5), {}, "blue"),
        ((5, 1, 5, 1, 5), {"equal_turns": True}, None),
        ((5, 1, 5, 1, 5, 1), {"equal_turns": True}, "red"),
        ((5, 6, 5, 5, 5, 5), {"equal_turns": True}, "blue"),
        ((5, 5, 5, 5, 5, 5), {"equal_turns": True}, "draw"),
        ((5, 1, 5, 1, 5), {"turns": "together"}, None),
        ((5, 1, 5, 1, 5, 1), {"turns": "together"}, "red"),
        ((4, 3), {"scoring": "fewest"}, "red"),
        ((4, 4), {"scoring": "fewest"}, "draw"),
        ((12, None), {"scoring": "fewest"}, "blue"),
        ((4, 3), {"scoring": "fewest", "pairs": 2}, None),
        ((4, 3, 2, 4), {"scoring": "fewest", "pairs": 2}, "blue"),
        ((None,) * 29, {}, None),
        ((None,) * 30, {}, "draw"),
        ((None,) * 29 + (12,), {}, "red"),
        ((None,) * 28 + (1, 2), {}, "blue"),
    ],
)
def test_who_wins(rounds, rules, winner):
    result = played(*rounds, **rules).result
    assert result == (winner and Result(winner, "played"))


def test_roles_swap_and_pairs_open_together():
    assert [r.maker for r in played(1, 1).rounds] == ["red", "blue", "red"]
    assert [r.phase for r in played(1, turns="together").rounds] == ["over", "coding"]
    assert [r.maker for r in played(1, 1, turns="together").rounds] == ["red", "blue"] * 2


def test_the_host_agrees_to_their_own_rules_already_and_proposals_have_a_limit():
    match = lobby.join(lobby.invite("blue", Rules()))
    assert lobby.agree(match, "blue", 1, "red") is match
    for replaces in range(1, lobby.MOST_PROPOSALS):
        match = lobby.propose(match, "red", replaces, Rules(pegs=4))
    assert refusal(lobby.propose, match, "red", lobby.MOST_PROPOSALS, Rules()) == "not_allowed"


def test_a_proposal_withdraws_the_other_agreement():
    match = lobby.propose(lobby.join(lobby.invite("blue", Rules())), "red", 1, Rules(pegs=4))
    assert match.agreed == {"red"}
    assert refusal(lobby.agree, match, "blue", 1, "red") == "stale"
    assert refusal(lobby.propose, match, "blue", 1, Rules(pegs=4)) == "stale"
    match = lobby.agree(lobby.propose(match, "blue", 2, Rules(pegs=6)), "red", 3, "red")
    assert (match.phase, match.rules.pegs) == ("playing", 6)
    assert lobby.propose(match, "red", 1, Rules(pegs=4)) is match
    assert refusal(lobby.propose, match, "red", 3, Rules()) == "not_allowed"


def test_a_miscount_is_refused_and_the_right_keys_stand():
    match = waiting_for_keys()
    assert refusal(play.place_keys, match, "red", 1, 1, Keys(2, 0)) == "wrong_keys"
    assert refusal(play.guess, match, "blue", 1, 2, CODE, 0) == "not_allowed"
    match = play.place_keys(match, "red", 1, 1, Keys(1, 1))
    assert match.rounds[0].phase == "guessing"
    assert refusal(play.place_keys, match, "red", 1, 1, Keys(2, 0)) == "stale"


def test_no_row_can_be_skipped():
    match = play.set_code(started(), "red", 1, CODE)
    assert refusal(play.guess, match, "blue", 1, 2, MISS, 0) == "not_allowed"


def test_the_breaker_takes_the_keys_after_thirty_seconds():
    match = waiting_for_keys()
    assert refusal(play.hand_over_keys, match, "blue", 1, 129.9) == "not_allowed"
    match = play.guess(play.hand_over_keys(match, "blue", 1, 130), "blue", 1, 2, MISS, 131)
    assert [row.keys for row in match.rounds[0].rows] == [(1, 1), (1, 1)]
    assert not play.give_up(match, "blue", 1).rounds[1].auto_keys


def test_the_breaker_waits_only_five_seconds_for_a_maker_who_is_away():
    match = waiting_for_keys()
    assert refusal(play.hand_over_keys, match, "blue", 1, 104.9, True) == "not_allowed"
    keyed = play.hand_over_keys(match, "blue", 1, 105, maker_away=True)
    assert keyed.rounds[0].rows[0].keys == (1, 1)
    assert refusal(play.hand_over_keys, started(), "blue", 1, 999, True) == "not_allowed"


def test_the_maker_takes_the_keys_back_from_the_next_row():
    automatic = play.hand_over_keys(waiting_for_keys(), "red", 1, 100)
    match = play.guess(play.take_back_keys(automatic, "red", 1), "blue", 1, 2, MISS, 101)
    assert [row.keys for row in match.rounds[0].rows] == [(1, 1), None]
    for later in (match, endings.resign(match, "red")):
        assert play.take_back_keys(later, "red", 1) is later
        assert refusal(play.take_back_keys, later, "blue", 1) == "not_allowed"
    for fixed in (started(keys="automatic"), play.give_up(automatic, "blue", 1)):
        assert refusal(play.take_back_keys, fixed, "red", 1) == "not_allowed"


def test_only_a_lobby_can_be_left():
    invitation = lobby.invite("blue", Rules())
    for match in (invitation, lobby.join(invitation)):
        left = endings.leave(match)
        assert (left.result, left.to_move) == (Result("nobody", "cancelled"), set())
        assert endings.leave(left) is left
    for match in (started(), lobby.start_solo("blue", Rules(), CODE)):
        assert refusal(endings.leave, match) == "not_allowed"


def test_a_row_that_ends_the_round_is_keyed_at_once():
    last = waiting_for_keys(rows=1).rounds[0]
    assert (last.ending, last.rows[0].keys, last.charged) == ("out_of_rows", (1, 1), 2)
    assert play.give_up(waiting_for_keys(), "blue", 1).rounds[0].rows[0].keys == (1, 1)
    assert played(1, rows=1).rounds[0].ending == "solved"


def test_resigning_closes_open_rounds_unscored():
    match = endings.resign(waiting_for_keys(turns="together"), "red")
    assert match.result == Result("blue", "resigned")
    assert [(r.phase, r.score) for r in match.rounds] == [("over", None)] * 2
    assert endings.resign(match, "red") is match
    assert refusal(endings.resign, match, "blue") == "not_allowed"
    assert refusal(endings.resign, lobby.invite("blue", Rules()), "blue") == "not_allowed"


def test_calling_off_takes_both_with_no_move_between():
    asked = endings.call_off(started(), "blue")
    assert endings.call_off(asked, "red").result == Result("nobody", "called_off")
    assert endings.call_off(play.set_code(asked, "red", 1, CODE), "red").result is None
