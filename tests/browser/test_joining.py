"""An invitation on a slow line, and a lobby that changes under the player."""

from playwright.sync_api import expect

from tests.client import guessing, lobby, seated

MATCH_MODULE = "**/js/pages/match.*.js"


def held_back(player, pattern):
    """Keeps those requests waiting, and gives the list of them."""
    waiting = []
    player.page.route(pattern, lambda route: waiting.append(route))
    return waiting


def test_an_invitation_is_accepted_before_the_boards_modules_have_come(visitor, server):
    host, player = seated(server), visitor()
    waiting = held_back(player, MATCH_MODULE)
    player.page.goto(f"{player.origin}/m/{host.id}/", wait_until="domcontentloaded")
    player.page.evaluate("window.samePage = true")
    player("[name=name]").fill("Bo")
    with player.page.expect_response("**/join"):
        player.page.keyboard.press("Enter")
    waiting[0].continue_()
    expect(player("[data-row]")).to_have_count(12)
    expect(player("body")).to_have_attribute("data-you", "red")
    assert player.page.evaluate("window.samePage")


def test_a_device_link_never_shows_its_own_invitation(visitor, server):
    host, player = seated(server), visitor()
    waiting = held_back(player, MATCH_MODULE)
    link = f"{player.origin}/m/{host.id}/#seat={host.token}"
    player.page.goto(link, wait_until="domcontentloaded")
    expect(player("[name=name]")).to_be_attached()
    expect(player("[name=name]")).to_be_hidden()
    player.page.unroute(MATCH_MODULE)
    expect(player("#lobby-title")).to_have_text("Invite your friend")
    expect(player("#lobby-title")).to_be_visible()
    assert waiting


def test_the_editor_opens_on_the_friends_counter_proposal(visitor, server):
    host, guest = lobby(server)
    player = visitor().sit(guest)
    player.press("Suggest other rules")
    player("#rules-editor [value=advanced]").check()
    player.press("Propose these rules")
    host.until(lambda view: view["proposal"] == 2)
    host.do("propose", proposal=2, preset="classic")
    player.press("Suggest other rules")
    expect(player("#rules-editor [value=classic]")).to_be_checked()


def test_a_question_goes_with_the_request_that_it_answers(visitor, server):
    maker, breaker = guessing(server)
    player = visitor().sit(breaker)
    maker.do("call_off")
    player.press("Answer")
    expect(player("#confirm")).to_be_visible()
    maker.do("play_on")
    expect(player("#confirm")).to_be_hidden()
    assert maker.current()["calling_off"] is None
