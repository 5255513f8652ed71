"""Playing without a pointer, or without looking."""

import re

from scoring.keys import keys_for
from tests.browser.player import DESKTOP, PHONE, roles
from tests.browser.waiting import expect
from tests.client import CODE, MISS, guessing

NOTE_CALLS = """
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
"""


def editing_by_keyboard(player):
    keyboard = player.page.keyboard
    keyboard.type("34-9")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        keyboard.press(key)
    player.holds("red", "green", "empty", None)
    keyboard.press("Backspace")
    player.holds("red", None, "empty", None)
    player("body").dispatch_event("keydown", {"key": "ě", "code": "Digit2"})  # a Czech keyboard
    player.holds("red", "white", "empty", None)
    keyboard.press("?")
    expect(player("#shortcuts")).to_be_visible()
    keyboard.press("Escape")


def letter_keys_work_on_a_cyrillic_layout(player):
    player.page.keyboard.type("3")
    player("body").dispatch_event("keydown", {"key": "з", "code": "KeyP"})
    expect(player(".editor .pinned")).to_have_count(1)
    player("body").dispatch_event("keydown", {"key": "т", "code": "KeyN"})
    expect(player.tool("Notes")).to_have_attribute("aria-pressed", "true")


def escape_leaves_the_chat_box(player, viewport):
    player.page.set_viewport_size(viewport)
    if viewport == PHONE:
        player.click("#open-talk")
    player("#message").clear()
    player("#message").press_sequentially("12")
    player.page.keyboard.press("Escape")
    player.page.keyboard.type("3")
    player.holds("red", None)
    expect(player("#message")).to_have_value("12")
    player.page.keyboard.press("Backspace")
    player.holds(None, None)


def test_a_row_is_edited_on_any_keyboard_layout_and_the_chat_keeps_its_own_keys(visitor, server):
    player = visitor().sit(guessing(server, preset="advanced")[1])
    for viewport in (PHONE, DESKTOP):
        escape_leaves_the_chat_box(player, viewport)
    editing_by_keyboard(player)
    player.sit(guessing(server, rules={"colours": 10})[1])
    player.page.keyboard.type("90")
    player.holds("purple", "brown")  # the tenth colour is zero
    letter_keys_work_on_a_cyrillic_layout(player)


def the_other_side_is_announced_and_moves_no_focus(player, server):
    maker, breaker = guessing(server)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    player.sit(breaker)
    player.place([2])
    player("#palette button").nth(4).focus()
    expect(player.page).to_have_title("Mastermind")
    maker.do("keys", round=1, row=1, black=1, white=1)
    row = "Row 1: black, red, yellow, pink, orange; 1 in place, 1 misplaced"
    expect(player("#announcer p").last).to_have_text(row)
    expect(player("#palette button").nth(4)).to_be_focused()
    player.holds("red", None)


def your_move_calls_you(player, server, with_sound):
    maker, breaker = guessing(server)
    player.sit(maker).settings()
    player("[data-preference=sound]").set_checked(with_sound)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    expect(player.page).to_have_title("● Your move · Mastermind")
    assert "icon-calling" in player("#icon").get_attribute("href")
    assert set(player.page.evaluate("calls")) == {"awake", *(["vibrate", "tone"] * with_sound)}


def test_the_friends_move_is_announced_and_calls_by_title_icon_and_sound(visitor, server):
    player = visitor(at=server.url)  # a secure context, which has the wake lock
    player.page.add_init_script(NOTE_CALLS)
    the_other_side_is_announced_and_moves_no_focus(player, server)
    for with_sound in (True, False):
        your_move_calls_you(player, server, with_sound)


def tab_to(player, selector):
    for _ in range(30):
        if player(f"{selector}:focus").count():
            return
        player.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def enter(player):
    player.end_the_guard()
    player.settled()
    player.page.keyboard.press("Enter")


def type_row(player, task, pegs):
    player.at(task)
    player.page.keyboard.type("".join(str(peg + 1) for peg in pegs))
    player.offers(re.compile("^(Send row|Send keys|Hide the code)$"))
    enter(player)


def test_a_whole_match_by_keyboard_alone(visitor):
    host, guest = visitor(viewport=DESKTOP), visitor(viewport=DESKTOP)
    host.go()
    tab_to(host, "[href='/new/']")
    host.page.keyboard.press("Enter")
    host.page.wait_for_url("**/new/")
    tab_to(host, "[name=name]")
    host.page.keyboard.type("Ada\n")
    guest.open(host("#invite-link").input_value())
    tab_to(guest, "[name=name]")
    guest.page.keyboard.type("İpek\n")
    winner = roles(host, guest)[1]
    for number in range(1, 6):
        maker, breaker = roles(host, guest)
        type_row(maker, "code", CODE)
        type_row(breaker, "guess", MISS)
        black, white = keys_for(CODE, MISS)
        type_row(maker, "keys", [0] * black + [1] * white)
        type_row(breaker, "guess", CODE)
        for player in (maker, breaker) if number < 5 else ():  # the result comes by itself
            player.at("end")
            enter(player)
            expect(player("#play .lifted:not(.coding):visible")).to_have_count(0)
    expect(winner("#verdict")).to_have_text("You win!")
    expect(winner("#verdict")).to_be_focused()
