"""Filling a row: taps, drags, notes and keys."""

import re
import time

from tests.browser.player import TOUCH, centre
from tests.browser.waiting import expect
from tests.client import MISS, guessing


def after_a_miss(server, preset):
    """The breaker's socket, with MISS in row 1: black, red, yellow, pink, orange."""
    _, breaker = guessing(server, preset=preset, rules={"keys": "automatic"})
    breaker.do("guess", round=1, row=1, pegs=MISS)
    return breaker


def tap(player, selector, *indexes):
    for index in indexes:
        player(selector).nth(index).tap()


def tap_once(player, target):
    player.end_the_guard()
    target.tap()


def clear(player):
    tap_once(player, player.tool("Clear"))
    player.holds(None, None, None, None, None)
    player.end_the_guard()


def tapping_colours_and_holes(player):
    tap(player, "#palette button", 2, 3)
    tap(player, ".editor .hole", 4)
    tap(player, "#palette button", 4, 5)
    player.holds("red", "blue", "yellow", None, "green")


def a_double_tap_removes_a_peg_without_zooming(player):
    tap(player, "#palette button", 2, 3, 4)
    box = player(".editor .hole").nth(1).bounding_box()
    touch = player.context.new_cdp_session(player.page)
    start = time.time()
    for moment in (0, 0.15):  # the gesture carries its own times, however slow this machine is
        point = {"x": box["x"] + 20, "y": box["y"] + 20}
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": start + moment}
            touch.send("Input.dispatchTouchEvent", event)
    player.holds("red", None, "green")
    # Headless Chromium never zooms, so look at what stops a phone from doing so.
    expect(player(".editor .hole").nth(1)).to_have_css(
        "touch-action", re.compile("none|manipulation")
    )


def copying_a_peg_and_a_row(player):
    tap(player, ".editor .hole", 3)
    tap(player, "#main-board .played .peg", 2)
    player.holds(None, None, None, "yellow", None)
    player.page.get_by_label("Copy row 1", exact=True).tap()
    player.holds("black", "red", "yellow", "pink", "orange")


def an_open_hole_is_not_an_empty_peg(player):
    tap(player, "#palette button", 0, 1, 2, 3)
    player("#main-button").tap(force=True)
    player.offers("1 hole to fill")
    player.says("Fill 1 more hole.")
    tap(player, "#palette button", -1)
    player("#main-button").tap()
    expect(player.rows().last).to_have_text(
        "Row 2: black, white, red, blue, empty; 4 in place, 0 misplaced"
    )


def notes_survive_a_reload(player):
    player.tool("Notes").tap()
    tap(player, "#palette button", 2, 3, 3)
    player.page.reload()
    expect(player.page.get_by_label("red, crossed out")).to_be_visible()
    expect(player.page.get_by_label("blue, certain")).to_be_visible()
    player.holds(None, None)


def path(source, target):
    (x, y), (to_x, to_y) = centre(source), centre(target)
    return [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(5)]


def by_mouse(player, source, target):
    start, *rest = path(source, target)
    player.page.mouse.move(*start)
    player.page.mouse.down()
    for point in rest:
        player.page.mouse.move(*point)
    expect(player(".ghost")).to_be_visible()
    player.page.mouse.up()


def by_touch(player, source, target):
    screen = player.context.new_cdp_session(player.page)
    for step, (x, y) in enumerate(path(source, target)):
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(player(".ghost")).to_be_visible()
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def dragging_pegs(player, drag):
    colour, hole = player("#palette button").nth, player(".editor .hole").nth
    drag(player, colour(3), hole(2))
    player.holds(None, None, "blue", None, None)
    drag(player, player(".played .hole").nth(1), hole(4))
    player.holds(None, None, "blue", None, "red")
    drag(player, hole(2), hole(0))
    player.holds("blue", None, None, None, "red")
    drag(player, hole(0), hole(4))
    player.holds("red", None, None, None, "blue")
    drag(player, colour(5), player("#status"))
    drag(player, hole(4), player("#status"))
    player.holds("red", None, None, None, None)
    expect(player(".ghost")).to_have_count(0)


def test_a_row_is_filled_by_every_gesture_of_a_finger(visitor, server):
    player = visitor(**TOUCH).sit(after_a_miss(server, "advanced"))
    dragging_pegs(player, by_touch)
    clear(player)
    for gesture in (
        tapping_colours_and_holes,
        a_double_tap_removes_a_peg_without_zooming,
        copying_a_peg_and_a_row,
    ):
        gesture(player)
        clear(player)
    an_open_hole_is_not_an_empty_peg(player)
    player.end_the_guard()
    notes_survive_a_reload(player)


def a_row_that_was_played_already_asks_first(player, breaker):
    player.submit("guess", MISS)
    expect(player("#question")).to_contain_text("You played this in row 1 already")
    player.press("Go back")
    player.holds("black", "red", "yellow", "pink", "orange")
    assert len(breaker.current()["rounds"][0]["rows"]) == 2
    player.press("Send row")
    player.press("Send it again")
    player.says("row 4")


def notes_dim_a_colour_everywhere_or_in_one_hole(player, breaker):
    breaker.do("guess", round=1, row=2, pegs=[2, 0, 6, 5, 7])
    player.says("row 3")
    dimmed = player(".played .dimmed .peg")
    player.press("Notes")
    player.place([2])
    expect(player(".played .dimmed [data-colour=red]")).to_have_count(2)
    assert float(dimmed.first.evaluate("(peg) => getComputedStyle(peg).opacity")) < 0.5
    player(".editor .hole").nth(2).click()
    player.says("can’t be in hole 3")
    player.place([5])
    expect(player(".editor .hole").nth(2)).to_have_accessible_name(
        "Hole 3: not filled, ruled out here: yellow"
    )
    expect(player("[data-row='1'] .dimmed [data-colour=yellow]")).to_have_count(1)
    expect(dimmed).to_have_count(3)  # not the yellow in row 2, which is in another hole
    player.place([5])
    expect(dimmed).to_have_count(2)
    player.holds(None, None, None, None, None)
    player.press("Notes")


def a_pinned_peg_carries_into_the_next_rows(player):
    player.place([7, 1, 6, 5, 4])
    player.press("Notes")
    player(".editor .hole").nth(1).click()
    player.press("Pin")
    expect(player(".editor .hole").nth(1)).to_have_accessible_name("Hole 2: white, pinned")
    player.press("Send row")
    player.says("row 7")
    player.holds(None, "white", None, None, None)
    player.submit("guess", [2, 3, 4, 5])
    expect(player.rows().nth(6)).to_contain_text("Row 7: red, white, blue, green, yellow")
    player.holds(None, "white", None, None, None)


def a_row_that_another_device_overtook_is_sent_once(player, breaker):
    player.place([1] * 5)
    breaker.do("guess", round=1, row=4, pegs=[7] * 5)
    player.says("row 5")
    player.move_on()
    player.says("row 6")
    player.holds(None, None, None, None, None)


def a_double_click_or_a_second_tab_costs_one_row(player, breaker):
    player.place([6] * 4)  # around the pinned peg
    tab = player.new_tab()
    tab.goto(player.page.url)
    expect(tab.locator("#main-button")).to_be_enabled()
    player.settled()
    player("#main-button").dblclick()
    expect(tab.locator(".row.keyed")).to_have_count(8)
    tab.locator("#main-button").click(force=True)
    expect(tab.locator("#status")).to_have_text("Fill 4 more holes.")
    assert len(breaker.current()["rounds"][0]["rows"]) == 8


def test_a_mouse_drags_notes_and_pins_and_no_row_is_sent_twice_by_mistake(visitor, server):
    breaker = after_a_miss(server, "standard")
    player = visitor().sit(breaker)
    dragging_pegs(player, by_mouse)
    player.press("Clear")
    notes_dim_a_colour_everywhere_or_in_one_hole(player, breaker)
    a_row_that_was_played_already_asks_first(player, breaker)
    a_row_that_another_device_overtook_is_sent_once(player, breaker)
    a_pinned_peg_carries_into_the_next_rows(player)
    a_double_click_or_a_second_tab_costs_one_row(player, breaker)
