"""Every gesture by touch, and a whole match by keyboard."""

import re
import time

import pytest
from playwright.sync_api import expect

from scoring.keys import keys_for
from tests.browser.player import DESKTOP, PHONE, TOUCH, roles
from tests.client import CODE, MISS, guessing


@pytest.fixture
def phone(visitor, server):
    """The breaker under Advanced rules, with MISS in row 1."""
    _, breaker = guessing(server, preset="advanced", rules={"keys": "automatic"})
    breaker.do("guess", round=1, row=1, pegs=MISS)
    return visitor(**TOUCH).sit(breaker)


def tap(player, selector, *indexes):
    for index in indexes:
        player(selector).nth(index).tap()


def test_tapping_colours_and_holes(phone):
    tap(phone, "#palette button", 2, 3)
    tap(phone, ".editor .hole", 4)
    tap(phone, "#palette button", 4, 5)
    phone.holds("red", "blue", "yellow", None, "green")
    phone.tool("Clear").tap()
    phone.holds(None, None, None, None, None)


def test_a_double_tap_removes_a_peg_without_zooming(phone):
    tap(phone, "#palette button", 2, 3, 4)
    box = phone(".editor .hole").nth(1).bounding_box()
    touch = phone.context.new_cdp_session(phone.page)
    start = time.time()
    for moment in (0, 0.15):  # the gesture carries its own times, however slow this machine is
        point = {"x": box["x"] + 20, "y": box["y"] + 20}
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": start + moment}
            touch.send("Input.dispatchTouchEvent", event)
    phone.holds("red", None, "green")
    # Headless Chromium never zooms, so look at what stops a phone from doing so.
    expect(phone(".editor .hole").nth(1)).to_have_css(
        "touch-action", re.compile("none|manipulation")
    )


def test_copying_a_peg_and_a_row(phone):
    tap(phone, ".editor .hole", 3)
    tap(phone, "#main-board .played .peg", 2)
    phone.holds(None, None, None, "yellow", None)
    phone.page.get_by_label("Copy row 1", exact=True).tap()
    phone.holds("black", "red", "yellow", "pink", "orange")


def test_an_open_hole_is_not_an_empty_peg(phone):
    tap(phone, "#palette button", 0, 1, 2, 3)
    phone("#main-button").tap(force=True)
    phone.offers("1 hole to fill")
    phone.says("Fill 1 more hole.")
    tap(phone, "#palette button", -1)
    phone("#main-button").tap()
    expect(phone.rows().last).to_have_text(
        "Row 2: black, white, red, blue, empty; 4 in place, 0 misplaced"
    )


def test_notes_survive_a_reload(phone):
    phone.tool("Notes").tap()
    tap(phone, "#palette button", 2, 3, 3)
    phone.page.reload()
    expect(phone.page.get_by_label("red, crossed out")).to_be_visible()
    expect(phone.page.get_by_label("blue, certain")).to_be_visible()
    phone.holds(None, None)


def test_editing_by_keyboard(phone):
    keyboard = phone.page.keyboard
    keyboard.type("34-9")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        keyboard.press(key)
    phone.holds("red", "green", "empty", None)
    keyboard.press("Backspace")
    phone.holds("red", None, "empty", None)
    phone("body").dispatch_event("keydown", {"key": "ě", "code": "Digit2"})  # a Czech keyboard
    phone.holds("red", "white", "empty", None)
    keyboard.press("?")
    expect(phone("#shortcuts")).to_be_visible()


def test_letter_keys_work_on_a_cyrillic_layout(phone):
    phone.page.keyboard.type("3")
    phone("body").dispatch_event("keydown", {"key": "з", "code": "KeyP"})
    expect(phone(".editor .pinned")).to_have_count(1)
    phone("body").dispatch_event("keydown", {"key": "т", "code": "KeyN"})
    expect(phone.tool("Notes")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_escape_leaves_the_chat_box(visitor, server, viewport):
    player = visitor(viewport=viewport).sit(guessing(server)[1])
    if viewport == PHONE:
        player("#open-talk").click()
    player("#message").press_sequentially("12")
    player.page.keyboard.press("Escape")
    player.page.keyboard.type("3")
    player.holds("red", None)
    expect(player("#message")).to_have_value("12")


def test_the_tenth_colour_is_zero(visitor, server):
    _, breaker = guessing(server, rules={"colours": 10})
    player = visitor().sit(breaker)
    player.page.keyboard.type("90")
    player.holds("purple", "brown")


def test_the_other_side_is_announced_and_moves_no_focus(visitor, server):
    maker, breaker = guessing(server)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    player = visitor().sit(breaker)
    player.place([2])
    player("#palette button").nth(4).focus()
    expect(player.page).to_have_title("Mastermind")
    maker.do("keys", round=1, row=1, black=1, white=1)
    row = "Row 1: black, red, yellow, pink, orange; 1 in place, 1 misplaced"
    expect(player("#announcer p").last).to_have_text(row)
    expect(player("#palette button").nth(4)).to_be_focused()
    player.holds("red", None)


@pytest.mark.parametrize("switch", [True, False])
def test_your_move_calls_you(visitor, server, switch):
    maker, breaker = guessing(server)
    player = visitor(at=server.url)  # a secure context, which has the wake lock
    player.page.add_init_script("""
        window.calls = [];
        navigator.vibrate = () => calls.push("vibrate");
        OscillatorNode.prototype.start = () => calls.push("tone");
        OscillatorNode.prototype.stop = () => {};
        navigator.wakeLock.request = async () => {
            if (!window.touched) throw new Error("As Safari does");
            calls.push("awake");
            return {release() {}};
        };
        addEventListener("pointerup", () => { window.touched = true; }, true);
        Object.defineProperty(AudioContext.prototype, "state", {value: "running"});
    """)
    player.sit(maker).settings()
    player("[data-preference=sound]").set_checked(switch)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    expect(player.page).to_have_title("● Your move · Mastermind")
    assert "icon-calling" in player("#icon").get_attribute("href")
    assert set(player.page.evaluate("calls")) == {"awake", *(["vibrate", "tone"] * switch)}


def tab_to(player, selector):
    for _ in range(30):
        if player(f"{selector}:focus").count():
            return
        player.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def enter(player):
    player.settled()
    player.page.keyboard.press("Shift")  # any key makes the next Enter a press of its own
    player.page.keyboard.press("Enter")


def type_row(player, task, pegs):
    player.at(task)
    player.page.keyboard.type("".join(str(peg + 1) for peg in pegs))
    player.offers(re.compile("^(Send row|Send keys|Hide the code)$"))
    enter(player)


def test_a_whole_match_by_keyboard_alone(visitor):
    host, guest = visitor(viewport=DESKTOP), visitor(viewport=DESKTOP)
    host.page.goto(host.origin)
    tab_to(host, "[href='/new/']")
    host.page.keyboard.press("Enter")
    host.page.wait_for_url("**/new/")
    tab_to(host, "[name=name]")
    host.page.keyboard.type("Ada\n")
    guest.open(host("#invite-link").input_value())
    tab_to(guest, "[name=name]")
    guest.page.keyboard.type("İpek\n")
    winner = roles(host, guest)[1]
    for _ in range(5):
        maker, breaker = roles(host, guest)
        type_row(maker, "code", CODE)
        type_row(breaker, "guess", MISS)
        black, white = keys_for(CODE, MISS)
        type_row(maker, "keys", [0] * black + [1] * white)
        type_row(breaker, "guess", CODE)
        for player in (maker, breaker):
            player.at("end")
            enter(player)
            expect(player("#play .lifted:not(.coding):visible")).to_have_count(0)
    expect(winner("#verdict")).to_have_text("You win!")
    expect(winner("#verdict")).to_be_focused()
