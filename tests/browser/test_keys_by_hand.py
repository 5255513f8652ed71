"""The maker answers each row, and can't stall the breaker."""

import re

import pytest

from tests.browser.player import centre
from tests.browser.waiting import expect
from tests.client import CODE, MISS, age_rows, guessing, playing


def the_meter_counts_the_codes_left(player, breaker):
    guess = [0, 1, 2, 4, 3]
    breaker.do("guess", round=1, row=1, pegs=guess)
    player.answer(CODE, guess)
    player.has_meter(10)
    expect(player("#announcer")).to_contain_text("10 codes still possible")


def the_code_stands_over_the_guess(player, breaker):
    breaker.do("guess", round=1, row=2, pegs=MISS)
    player.at("keys")
    code, guess = (player(f"[aria-current] {part} .peg").all() for part in (".code", ".guess"))
    assert len(code) == 5
    for above, below in zip(code, guess, strict=True):
        (x, y), (under_x, under_y) = centre(above), centre(below)
        assert x == pytest.approx(under_x, abs=1)
        assert 0 < under_y - y < 1.5 * below.bounding_box()["height"]


def a_second_miscount_is_helped(player, breaker):
    player.press("Right place")
    player.press("Send keys")
    player.says("Count again")
    expect(player("[data-match]")).to_have_count(0)
    player.press("Right place")
    player.press("Send keys")
    player.says("The marked pegs earn keys")
    marks = "(holes) => holes.map((hole) => hole.dataset.match ?? '-').join(' ')"
    assert player(".answering .code .hole").evaluate_all(marks) == "black - white - -"
    assert player(".answering .guess .hole").evaluate_all(marks) == "black white - - -"
    player.click(".answering .keys")  # takes the last key out
    player.press("Wrong place")
    player.press("Send keys")
    breaker.until(lambda view: view["rounds"][0]["rows"][1]["black"] == 1)
    expect(player("[data-match]")).to_have_count(0)


def count_for_me_is_undone(player, breaker):
    breaker.do("guess", round=1, row=3, pegs=[6] * 5)
    player.at("keys")
    player.press("Count for me")
    breaker.until(lambda view: view["rounds"][0]["phase"] == "guessing")
    player.press("I’ll count again")
    breaker.until(lambda view: not view["rounds"][0]["auto_keys"])
    breaker.do("guess", round=1, row=4, pegs=[7] * 5)
    player.answer(CODE, [7] * 5)
    expect(player(".keyed")).to_have_count(4)


def a_covered_random_code_stays_covered_after_a_miscount(player, server):
    maker, breaker = playing(server)
    player.sit(maker)
    player.place([0, 0])
    expect(player("#main-button")).to_be_disabled()
    player.offers("A colour repeats")
    player.page.keyboard.press("Enter")
    player.says("The code can’t repeat a colour.")
    player.press("Cover: Your code")
    player.press("Random")
    player.holds(*["covered"] * 5)
    player.press("Hide the code")
    breaker.until(lambda view: view["rounds"][0]["phase"] == "guessing")
    breaker.do("guess", round=1, row=1, pegs=[maker.current()["rounds"][0]["code"][0]] * 5)
    player.submit("keys", [1])
    player.says("Count again")
    expect(player(".answering .code [data-colour=covered]")).to_have_count(5)
    expect(player("#main-board .code [data-digit]")).to_have_count(0)
    player.press("Count for me")
    player.at("watch")


def test_the_maker_counts_the_keys_with_help_and_may_cover_the_code(visitor, server):
    maker, breaker = guessing(server)
    player = visitor().sit(maker)
    the_meter_counts_the_codes_left(player, breaker)
    the_code_stands_over_the_guess(player, breaker)
    a_second_miscount_is_helped(player, breaker)
    count_for_me_is_undone(player, breaker)
    a_covered_random_code_stays_covered_after_a_miscount(player, server)


def a_reaction_shows_on_both_boards_without_the_chat(*both):
    both[0].click(both[0]("#dock").get_by_role("button", name="🤔"))
    for player in both:
        expect(player("#main-board .reaction")).to_have_text("🤔")
        expect(player("#talk")).to_be_hidden()
        expect(player("#unread")).to_be_empty()
        player.page.clock.run_for(4000)
        expect(player(".reaction")).to_have_count(0)


def a_maker_who_is_there_gets_thirty_seconds(player, maker, breaker):
    player.submit("guess", MISS)
    player.offers("Waiting for keys")
    note = player("#main-button small")
    expect(note).to_contain_text("Get automatic keys in")
    seconds = int(re.search(r"\d+", note.inner_text())[0])
    assert 5 < seconds <= 30
    player.page.clock.run_for(2000)
    expect(note).to_have_text(f"Get automatic keys in {seconds - 2} s")
    player.hurry_to("#main-button", "Get the keys now")
    age_rows(breaker, 31)
    player.page.reload()
    player.offers("Get the keys now")
    assert maker.current()["rounds"][0]["phase"] == "keying"
    player.press("Get the keys now")
    expect(player.rows()).to_contain_text(["1 in place, 1 misplaced"])


def the_page_takes_the_keys_from_a_maker_who_is_away(player):
    player.submit("guess", [7] * 5)
    expect(player("#main-button small")).to_have_text(re.compile("The keys come in [1-5] s"))
    player.hurry_until(lambda: player(".keyed").count() == 2)
    player.says("Your move: row 3")


def test_the_breaker_gets_the_keys_from_a_slow_or_absent_maker_who_is_told(visitor, server):
    maker, breaker = guessing(server)
    friend, player = (visitor().stop_the_clock().sit(seat) for seat in (maker, breaker))
    a_reaction_shows_on_both_boards_without_the_chat(friend, player)
    a_maker_who_is_there_gets_thirty_seconds(player, maker, breaker)
    friend.is_told("The keys are counted for you now")
    friend.press("I’ll count again")
    player.is_told("places the keys again")

    link = friend.page.url
    friend.page.goto("about:blank")
    maker.close()
    expect(player(".player.absent")).to_have_count(1)
    the_page_takes_the_keys_from_a_maker_who_is_away(player)
    friend.open(link).is_told("The keys are counted for you now")
