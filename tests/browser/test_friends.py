"""Two friends who have met by a link, and never need another."""

import pytest

from tests.browser.player import roles
from tests.browser.waiting import expect
from tests.challenges.client import Challenge, day, in_rows
from tests.client import CODE, MISS, get
from tests.visitor import Visitor


@pytest.fixture
def friends(visitor, server):
    """Ada and Bo, on their home pages. Bo resigned their first match, where Ada had hints."""
    ada, bo, cookies = visitor(), visitor(), [Visitor(server), Visitor(server)]
    cookies[1].accept(match_id := cookies[0].start(tuned=1, coach="blue"))
    socket = cookies[1].socket(match_id)
    socket.do("resign")
    socket.close()
    for player, cookie in zip((ada, bo), cookies, strict=True):
        player.take_cookie(cookie)
        player.go()
    return ada, bo


def test_home_follows_the_friend_from_an_invitation_to_the_end_of_the_friendship(friends):
    ada, bo = friends
    expect(ada(".friend")).to_contain_text("here now")
    expect(ada(".friend .line")).to_contain_text("Standard · The board game · Hints")
    ada.page.evaluate("window.neverReloaded = true")
    bo.click(bo(".friend").get_by_role("button", name="Play"))
    expect(bo("#lobby-title")).to_have_text("Invitation sent")
    expect(ada(".friend")).to_contain_text("invites you")
    assert ada.page.evaluate("window.neverReloaded")
    expect(ada.page).to_have_title("● Your move · Mastermind")
    expect(ada("#announcer")).to_contain_text("invites you")
    ada.follow("Answer")
    ada.press("No, thanks")
    expect(bo("#verdict-detail")).to_have_text("Ada can’t play just now.")

    bo.press("Home")
    bo.follow("Change")
    bo("[name=preset][value=advanced]").check()
    bo.press("Invite")
    ada.follow("Answer")
    expect(ada("#proposal")).to_contain_text("Hints for you")
    ada.press("Accept and play")
    maker, breaker = roles(bo, ada)
    expect(breaker.go()(".friend .next")).to_have_text("Their move")
    maker.submit("code", CODE)
    expect(breaker(".friend .next")).to_have_text("Your move")

    maker.go().click(".friend .what > a")
    maker("#nickname").fill("<b>Rival</b>")
    maker.press("Save")
    expect(maker("h1")).to_have_text("<b>Rival</b>")
    maker.settings()
    maker("[data-shares=presence]").uncheck()
    expect(breaker(".friend")).not_to_contain_text("here now")
    maker.page.keyboard.press("Escape")
    maker.click(".unfriend")
    maker.click("#confirm [value=yes]")
    expect(maker("#showpiece")).to_be_attached()
    for player in friends:
        expect(player(".friend")).to_have_count(0)


def test_a_visit_in_a_code_a_day_and_the_replay_of_the_match(friends, server):
    ada, bo = friends
    match_id = ada(".friend button").get_attribute("value")
    bo.page.goto("about:blank")
    other = bo.without_browser(server)
    invited = other.post(f"/friends/{match_id}/play/", chosen="", way="daily")
    ada.follow("Answer")
    ada.press("Accept and play")
    ada.submit("code", CODE)
    ada.says("That’s all for now. Bo is next.")
    ada.go()

    socket = other.socket(invited.headers["Location"].split("/")[2])
    bos = next(r["number"] for r in socket.view["rounds"] if r["breaker"] == socket.seat)
    for row, pegs in enumerate([MISS, CODE], 1):
        socket.do("guess", round=bos, row=row, pegs=pegs)
    socket.do("set_code", round=3 - bos, code=CODE)
    socket.close()
    ada.follow("Your move")
    ada.submit("guess", CODE)  # once the replay has ended by itself
    ada.offers("Hide your code")
    assert get(server, socket.id).json()["rounds"][2 - bos]["solved"]

    ada.go(f"/friends/{match_id}/").follow("Replay")
    expect(ada("#replay-title")).to_contain_text("Round 1")
    expect(ada("#replay-title")).to_contain_text("Round 2")


def test_a_friends_daily_result_comes_live_and_unfolds_into_a_replay(friends, server):
    ada, bo = friends
    daily = Challenge(server, day())
    daily.attempt_by(ada.without_browser(server), in_rows(1, daily.code))
    ada.go(daily.path)
    daily.attempt_by(bo.without_browser(server), in_rows(3, daily.code))
    ada.click(".friends-result summary")
    expect(ada.rows(".friends-result")).to_have_count(3)
    expect(ada(".friends-result .grid")).to_contain_text("🟩" * 5)
    bo.go(daily.path)("[data-shares=daily]").uncheck()
    expect(ada(".friends-result")).to_have_count(0)
