"""Two players who pass one device back and forth."""

import re

from tests.browser.waiting import expect
from tests.client import MISS

CODE = [7, 3, 6, 1, 4]
COLOURS = ["orange", "blue", "pink", "white", "green"]
TRACES = """() => [
    [...document.querySelectorAll("#stage .peg:not(#palette .peg)")]
        .map((peg) => peg.dataset.colour).filter((colour) => colour !== "open"),
    [...document.querySelectorAll("#stage [aria-label]:not(#palette *)")]
        .map((each) => each.ariaLabel),
    document.querySelector("#stage").textContent,
    document.querySelector("#view").textContent,
    {...localStorage}, {...sessionStorage},
]"""


def start(player, timed=False):
    player.go().click(".bar [data-opens=menu]")
    player.follow("Two players on this device")
    player("[name=name]").fill("Ada")
    player("[name=other_name]").fill("Bo")
    if timed:
        player.choose("clock", "[name=minutes][value='3']").done()
    player.press("Start")
    player.connected()
    maker = player(".player.to-move .name").inner_text()
    return maker, "Bo" if maker == "Ada" else "Ada"


def shows_code(page):
    found = str(page.evaluate(TRACES)).replace(" ", "")
    return "7,3,6,1,4" in found or "orange" in found


def test_a_whole_match_on_one_device(visitor):
    player = visitor()
    maker, breaker = start(player, timed=True)
    winner = breaker
    for number in range(1, 6):
        player.says(f"{maker} hides a code. {breaker} looks away!")
        player.submit("code", CODE)
        expect(player("#curtain")).to_contain_text(f"Pass to {breaker}")
        player.press(f"I’m {breaker}")
        player.submit("guess", MISS)
        expect(player(".player.to-move .clock.running")).to_be_visible()
        expect(player(":is(#open-talk, #eye, .absent, #push-offer):visible")).to_have_count(0)
        player.submit("guess", CODE)
        player.says(f"{breaker} broke the code in row 2.")
        player.next_round(last=number == 5)
        maker, breaker = breaker, maker
    expect(player("#verdict")).to_have_text(f"{winner} wins")
    expect(player("#so-far summary")).to_have_text(f"Matches won: {winner} leads 1–0")
    player("#result .round-line").first.click()
    player.click("#replay-review")
    player.click("[data-score=rows]")
    expect(player("#explanation")).to_contain_text(f"{winner} broke the code")
    player.go()
    expect(player(".shelf a")).to_contain_text(re.compile(f"Ada – Bo.*{winner} wins", re.S))
    player.click(".shelf a")
    player.click(".main-button:visible")
    player.says(f"{winner} hides a code.")


def a_hidden_code_is_nowhere_in_the_page(player):
    frames = []
    player.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    maker, breaker = start(player)
    url, tab = player.page.url, player.new_tab()
    tab.goto(url)
    player.place(CODE)
    player.holds(*COLOURS)
    assert shows_code(player.page)
    assert not shows_code(tab)
    player.move_on()
    for page in (player.page, tab):
        expect(page.locator("#status")).to_have_text(f"Pass to {breaker}")
        assert not shows_code(page)
    player.page.go_back()
    player.page.go_forward()
    for _ in ("after Back", "after a reload"):
        player.connected()
        assert not shows_code(player.page)
        player.page.reload()
    player.press(f"I’m {breaker}")
    player.holds(*[None] * 5)
    assert not shows_code(player.page)
    assert frames
    assert not [frame for frame in frames if "7,3,6,1,4" in frame]
    tab.close()
    return maker, breaker


def move_to_a_phone(tablet, phone, leaving, maker, breaker):
    tablet.menu(f"Move {leaving} to another device")
    expect(tablet("#moving")).to_contain_text(leaving)
    phone.page.goto(tablet("#device input").input_value())
    makers, breakers = (phone, tablet) if leaving == maker else (tablet, phone)
    makers.says(f"{breaker} is working on row 1")
    breakers.says("Your move: row 1")
    adas, bos = (phone, tablet) if leaving == "Ada" else (tablet, phone)
    for player, seat in ((adas, "blue"), (bos, "red")):
        expect(player("body")).to_have_attribute("data-you", seat)
        player.connected()
        assert not shows_code(player.page)
    breakers.submit("guess", CODE)
    makers.says(f"{breaker} broke the code in row 1.")


def test_a_hidden_code_is_nowhere_in_the_page_and_either_player_can_move_to_a_phone(visitor):
    tablet, phone = visitor(), visitor()
    move_to_a_phone(tablet, phone, "Ada", *a_hidden_code_is_nowhere_in_the_page(tablet))
    for player in (tablet, phone):
        player.clear_data()  # which has the code as a guess
    maker, breaker = start(tablet)
    tablet.submit("code", CODE)
    tablet.says("Pass to")
    move_to_a_phone(tablet, phone, "Bo", maker, breaker)
