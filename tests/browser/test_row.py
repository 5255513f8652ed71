"""Filling a row: dragging, notes and partial rows."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import TOUCH, centre
from tests.client import MISS, guessing, seated


@pytest.fixture
def breaker(server):
    """With MISS in row 1: black, red, yellow, pink, orange."""
    _, breaker = guessing(server, rules={"keys": "automatic"})
    breaker.do("guess", round=1, row=1, pegs=MISS)
    return breaker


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


@pytest.mark.parametrize(("drag", "device"), [(by_mouse, {}), (by_touch, TOUCH)])
def test_dragging_pegs(visitor, breaker, drag, device):
    player = visitor(**device).sit(breaker)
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


def test_notes_dim_a_colour_everywhere_or_in_one_hole(visitor, breaker):
    breaker.do("guess", round=1, row=2, pegs=[2, 0, 6, 5, 7])
    player = visitor().sit(breaker)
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


def test_a_pinned_peg_carries_into_the_next_rows(visitor, breaker):
    player = visitor().sit(breaker)
    player.place([7, 1, 6, 5, 4])
    player.press("Notes")
    player(".editor .hole").nth(1).click()
    player.press("Pin")
    expect(player(".editor .hole").nth(1)).to_have_accessible_name("Hole 2: white, pinned")
    player.press("Send row")
    player.says("row 3")
    player.holds(None, "white", None, None, None)
    player.submit("guess", [2, 3, 4, 5])
    expect(player.rows().nth(2)).to_contain_text("Row 3: red, white, blue, green, yellow")
    player.holds(None, "white", None, None, None)


def test_a_row_that_was_played_already_asks_first(visitor, breaker):
    player = visitor().sit(breaker)
    player.submit("guess", MISS)
    expect(player("#question")).to_contain_text("You played this in row 1 already")
    player.press("Go back")
    player.holds("black", "red", "yellow", "pink", "orange")
    assert len(breaker.current()["rounds"][0]["rows"]) == 1
    player.press("Send row")
    player.press("Send it again")
    player.says("row 3")


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "extreme"])
def test_on_the_levels_one_peg_makes_a_row(visitor, server, level):
    socket = seated(server, opponent="solo", preset=level)
    rules = socket.current()["rules"]
    player = visitor().sit(socket)
    player.offers("Place a peg")
    expect(player("#palette button")).to_have_count(rules["colours"])  # and no empty peg
    player(".editor .hole").nth(1).click()
    player.place([2])
    player.press(f"Send with {rules['pegs'] - 1} empty holes")
    [row] = socket.until(lambda view: view["rounds"][0]["rows"])["rounds"][0]["rows"]
    assert row["pegs"] == [None, 2] + [None] * (rules["pegs"] - 2)
    player.offers("Place a peg")
