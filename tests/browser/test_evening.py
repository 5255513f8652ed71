"""Two browsers, from one match to the next."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import DESKTOP, play_round, roles
from tests.client import CODE, MISS, guessing

KEEP_COPIES = """addEventListener("copy", () => (window.copied = document.activeElement.value))"""


@pytest.fixture
def friends(visitor):
    """Maker and breaker, with the code not yet hidden."""
    host, guest = visitor(), visitor()
    for player in (host, guest):
        player.context.add_init_script(KEEP_COPIES)
    guest.accept(host.start())
    return roles(host, guest)


def test_a_rematch_with_edited_rules_waits_for_an_absent_friend(friends):
    maker, breaker = friends
    first = maker.page.url
    maker.resign()
    expect(breaker("#so-far .wins td")).to_have_text(["1", "0"])
    maker.page.goto("about:blank")
    breaker.press("Other rules")
    breaker("#rules-editor [value=advanced]").check()
    breaker.press("Propose these rules")
    expect(breaker("#rematch-status")).to_contain_text("You offered")
    maker.page.goto(maker.origin)
    maker("#waiting a").click()
    expect(maker("#rematch-rules .changed").first).to_contain_text("may repeat")
    maker.press("Accept the rematch")
    breaker.at("code")
    maker.says("is hiding a code")
    assert maker.page.url == breaker.page.url != first


def test_talk(friends):
    maker, breaker = friends
    breaker.page.set_viewport_size(DESKTOP)
    breaker("#message").press_sequentially("123 <img src=x>\n")
    expect(maker("#toast")).to_contain_text(": 123 <img src=x>")
    breaker.holds(None, None)
    expect(maker("#unread")).to_have_text("1")
    maker("#open-talk").click()
    maker("#talk").get_by_text("👏").click()
    expect(breaker("#messages bdi")).to_have_text(["123 <img src=x>", "👏"])
    breaker("#message").fill("x" * 301)
    breaker.press("Send")
    expect(breaker("#toast")).to_contain_text("300 characters")
    expect(breaker("#message")).to_have_value("x" * 301)
    breaker("#mute").check()
    breaker.page.reload()
    expect(breaker("#messages bdi")).to_have_text(["123 <img src=x>"])
    maker.page.goto(f"{maker.origin}/forget/")
    maker.press("Remove my name and messages")
    expect(maker("main")).to_contain_text("are gone")
    breaker("#mute").uncheck()
    expect(breaker("#messages bdi")).to_have_text(["123 <img src=x>"])
    expect(breaker(".name").filter(has_text=re.compile("^(Blue|Red)$"))).to_have_count(1)


def test_the_maker_watches_the_breaker_think(friends):
    maker, breaker = friends
    maker.submit("code", CODE)
    expect(breaker("#eye")).to_have_text("Watched")
    breaker.place([2, 3])
    seen = maker("#main-board .pondered [data-digit]")
    expect(seen).to_have_count(2)
    maker.page.reload()
    expect(seen).to_have_count(2)
    breaker("#eye").click()
    expect(seen).to_have_count(0)


def test_both_devices_keep_working(friends, visitor):
    maker, breaker = friends
    maker.menu("Continue on another device")
    expect(maker("#device")).to_contain_text("This is not the invitation.")
    laptop = visitor()
    laptop.page.goto(maker("#device input").input_value())
    maker.page.keyboard.press("Escape")
    laptop.submit("code", CODE)
    breaker.submit("guess", MISS)
    laptop.at("keys")
    maker.answer(CODE, MISS)
    expect(laptop(".row.keyed")).to_have_count(1)


def test_the_grid_and_the_replay(friends):
    maker, breaker = friends
    play_round(maker, breaker, [MISS, CODE])
    breaker.press("Rounds")
    breaker("#rounds .round-line").click()
    breaker.press("Copy grid")
    expect(breaker("#toast")).to_have_text("Copied.")
    assert breaker.page.evaluate("copied") == "Mastermind · Standard · 2/12\n⚫⚪➖➖➖\n⚫⚫⚫⚫⚫"
    breaker.page.keyboard.press("Escape")
    maker.resign()
    breaker("#result .round-line").first.click()
    breaker.page.keyboard.press("Home")
    for rows in range(3):
        expect(breaker.rows("#replay")).to_have_count(rows)
        expect(breaker("#replay .lair.lifted")).to_have_count(rows // 2)
        breaker.page.keyboard.press("ArrowRight")
    breaker.press("Previous")
    expect(breaker.rows("#replay")).to_have_count(1)
    breaker.press("Replay")
    expect(breaker("#replay-story")).to_contain_text("You broke the code in row 2")


def test_nudging_and_cancelling(friends):
    maker, breaker = friends
    link = maker.page.url
    maker.page.goto("about:blank")
    breaker.offers(re.compile("^Nudge"))
    breaker("#main-button").click()
    expect(breaker("#toast")).to_have_text("Copied.")
    assert breaker.page.evaluate("copied").endswith(f"waiting for you! {link}")
    breaker.page.goto(breaker.origin)
    breaker.page.evaluate("() => { navigator.share = async (data) => (window.shared = data); }")
    breaker.press("Nudge")
    assert breaker.page.evaluate("shared.url") == link
    breaker.page.get_by_role("link", name="Play a friend").click()
    breaker.press("Get the link")  # the name is remembered
    breaker.press("Cancel the invitation")
    breaker.press("Cancel it")
    expect(breaker("#verdict")).to_have_text("The invitation was cancelled")


def test_a_counter_offer_replaces_the_offer_and_can_be_declined(friends):
    maker, breaker = friends
    maker.resign()
    maker.press("Rematch: you break first")
    breaker.offers("Accept the rematch")
    breaker.press("Other rules")
    breaker("#rules-editor [value=advanced]").check()
    breaker.press("Propose these rules")
    expect(breaker("#result .main-button")).to_be_disabled()
    maker.press("No, thanks")
    breaker.offers(re.compile("^Rematch"))
    expect(breaker("#rematch-status")).to_contain_text("Your rematch offer was declined")


def test_the_home_page_keeps_its_list_fresh(visitor, server):
    maker, breaker = guessing(server)
    player = visitor().sit(maker)
    player.page.goto(player.origin)
    expect(player(".shelf .standing")).to_have_text("Waiting")
    player(".tile").first.focus()
    breaker.do("guess", round=1, row=1, pegs=CODE)
    breaker.do("resign")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player(".shelf .standing")).to_have_text("Win")
    expect(player(".shelf small")).to_contain_text("Standard · 0–12")
    expect(player(".shelf .runner")).to_have_attribute("data-seat", breaker.seat)
    expect(player(".tile").first).to_be_focused()
