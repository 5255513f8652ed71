"""The maker answers each row, and can't stall the breaker."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import centre
from tests.client import CODE, MISS, age_rows, guessing


@pytest.fixture
def keying(server):
    """Maker and breaker, with MISS waiting for its keys."""
    maker, breaker = guessing(server)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    return maker, breaker


def test_the_code_stands_over_the_guess_and_a_second_miscount_is_helped(visitor, keying):
    maker, breaker = keying
    player = visitor().sit(maker)
    code, guess = (player(f"[aria-current] {part} .peg").all() for part in (".code", ".guess"))
    assert len(code) == 5
    for above, below in zip(code, guess, strict=True):
        (x, y), (under_x, under_y) = centre(above), centre(below)
        assert x == pytest.approx(under_x, abs=1)
        assert 0 < under_y - y < 1.5 * below.bounding_box()["height"]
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
    player(".answering .keys").click()  # takes the last key out
    player.press("Wrong place")
    player.press("Send keys")
    breaker.until(lambda view: view["rounds"][0]["rows"][0]["black"] == 1)
    expect(player("[data-match]")).to_have_count(0)


def test_count_for_me_can_be_undone(visitor, keying):
    maker, breaker = keying
    player = visitor().sit(maker)
    player.press("Count for me")
    breaker.until(lambda view: view["rounds"][0]["phase"] == "guessing")
    player.press("I’ll count again")
    breaker.until(lambda view: not view["rounds"][0]["auto_keys"])
    breaker.do("guess", round=1, row=2, pegs=[7] * 5)
    player.at("keys")
    player.answer(CODE, [7] * 5)
    expect(player(".keyed")).to_have_count(2)


def test_the_page_takes_the_keys_from_a_maker_who_is_away_and_who_is_told(visitor, server):
    maker, breaker = guessing(server)
    friend = visitor().sit(maker)
    link = friend.page.url
    friend.page.goto("about:blank")
    maker.close()
    player = visitor().sit(breaker)
    player.submit("guess", MISS)
    expect(player("#main-button small")).to_have_text(re.compile("They come in [1-5] s"))
    expect(player(".keyed")).to_have_count(1, timeout=15_000)
    player.says("Your move: row 2")
    friend.open(link).is_told("The keys are counted for you now")


def test_a_maker_who_is_there_gets_thirty_seconds_and_is_told(visitor, keying):
    maker, breaker = keying
    friend = visitor().sit(maker)
    player = visitor().stop_the_clock().sit(breaker)
    note = player("#main-button small")
    expect(note).to_contain_text("You may take them in")
    seconds = int(re.search(r"\d+", note.inner_text())[0])
    assert 5 < seconds <= 30
    player.page.clock.run_for(2000)
    expect(note).to_have_text(f"You may take them in {seconds - 2} s")
    age_rows(breaker, 31)
    player.page.clock.resume()
    player.page.reload()
    player.offers("Get the keys now")
    assert maker.current()["rounds"][0]["phase"] == "keying"
    player.press("Get the keys now")
    friend.is_told("The keys are counted for you now")
    expect(player.rows()).to_contain_text(["1 in place, 1 misplaced"])
