"""The lesson, and hints in a match."""

from tests.browser.player import centre
from tests.browser.waiting import expect
from tests.client import MISS, create, guessing


def hint(player):
    player.click(player.tool("Hint"))


def covers_no_row(player):
    player.drawn()
    bubble, status = (player(part).bounding_box() for part in ("#coach", "#status"))
    assert bubble["y"] >= status["y"] + status["height"]
    assert bubble["y"] + bubble["height"] <= player(".row.current").bounding_box()["y"] + 1


def test_a_newcomer_takes_the_lesson_and_comes_back_to_the_invitation(visitor, server):
    newcomer, invitation = visitor(), f"/m/{create(server)['id']}/"
    newcomer.open(newcomer.origin + invitation)
    newcomer.follow("one-minute lesson")
    newcomer.press("Start the lesson")
    for step in (1, 2, 3):
        expect(newcomer(".player.own")).to_contain_text(f"Lesson {step} of 3")
        newcomer.connected()
        expect(newcomer("#coach")).to_be_visible()
        own = newcomer.without_browser(server).socket(newcomer.page.url.split("/")[4])
        while own.view["phase"] != "over":
            place = {"round": 1, "row": len(own.view["rounds"][0]["rows"]) + 1}
            own.do("hint", **place)
            own.do("guess", **place, pegs=own.next("hint")["fits"])
        newcomer.offers("Next code" if step < 3 else "Back to the match")
        if step == 2:
            newcomer.page.reload()
            newcomer.offers("Next code")
        newcomer.move_on()
    newcomer.page.wait_for_url(newcomer.origin + invitation)
    expect(newcomer("#guest")).to_be_visible()


def test_the_coach_speaks_on_the_board_and_the_friend_sees_it_used(visitor, server):
    maker, breaker = guessing(server, rules={"keys": "automatic", "coach": "both"})
    breaker.do("guess", round=1, row=1, pegs=[5] * 5)
    own, friend = visitor().sit(breaker), visitor().sit(maker)
    for player in (own, friend):
        expect(player("#coach")).to_be_attached()
    button = own("#main-button").bounding_box()
    own.page.mouse.dblclick(*centre(own.tool("Hint")))
    expect(own("#coach")).to_contain_text("Look at row 1")
    expect(own(".lit")).to_have_attribute("data-row", "1")
    friend.is_told("asked for a hint")
    expect(friend(".hint-count:visible")).to_have_accessible_name("1 hint")
    expect(friend("#coach")).to_be_hidden()
    hint(own)
    covers_no_row(own)
    own.press("Why?")
    expect(own("#reasoning .card")).to_have_text("Row 1 has no keys. So yellow isn’t in the code.")
    own.press("Close")
    own.press("Note it")
    expect(own("#palette [data-note=out]")).to_have_accessible_name("yellow, crossed out")
    own.page.keyboard.press("Escape")
    expect(own("#coach")).to_be_hidden()
    for row in range(2, 12):
        breaker.do("guess", round=1, row=row, pegs=MISS)
    own.says("the last row")
    own.page.keyboard.type("66123")
    expect(own("#coach .keys").first).to_have_accessible_name("2 in place, 0 misplaced")
    covers_no_row(own)
    assert own("#main-button").bounding_box() == button
    own.page.keyboard.press("Enter")
    own.at("end")
    expect(own("#coach")).to_be_hidden()
