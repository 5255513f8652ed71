"""An invitation on a slow line, and agreeing on the rules."""

from tests.browser.waiting import expect
from tests.client import lobby, seated

MATCH_MODULE = "**/js/pages/match.*.js"


def held_back(player, pattern):
    """Keeps those requests waiting, and gives the list of them."""
    waiting = []
    player.page.route(pattern, lambda route: waiting.append(route))
    return waiting


def an_invitation_is_accepted_without_a_reload(player, server):
    host = seated(server)
    waiting = held_back(player, MATCH_MODULE)
    player.page.goto(f"{player.origin}/m/{host.id}/", wait_until="domcontentloaded")
    player.page.evaluate("window.samePage = true")
    player("[name=name]").fill("Bo")
    with player.page.expect_response("**/join"):
        player.page.keyboard.press("Enter")
    waiting[0].continue_()
    expect(player("[data-row]")).to_have_count(12)
    expect(player("body")).to_have_attribute("data-you", "red")
    player.page.unroute(MATCH_MODULE)
    player.connected()
    player.click("#open-talk")
    player("#message").press_sequentially("Hello\n")
    assert host.next("chat")["seat"] == "red"
    assert player.page.evaluate("window.samePage")


def a_device_link_never_shows_its_own_invitation(player, server):
    host = seated(server)
    waiting = held_back(player, MATCH_MODULE)
    link = f"{player.origin}/m/{host.id}/#seat={host.token}"
    player.page.goto(link, wait_until="domcontentloaded")
    expect(player("[name=name]")).to_be_attached()
    expect(player("[name=name]")).to_be_hidden()
    player.page.unroute(MATCH_MODULE)
    expect(player("#lobby-title")).to_have_text("Invite your friend")
    expect(player("#lobby-title")).to_be_visible()
    assert waiting


def test_invitations_and_device_links_work_before_the_boards_modules_have_come(visitor, server):
    player = visitor()
    an_invitation_is_accepted_without_a_reload(player, server)
    a_device_link_never_shows_its_own_invitation(player, server)


def the_friend_suggests_other_rules(host, guest):
    guest.open(host.start())("[name=name]").fill("<i>İpek</i>")
    guest.press("Suggest other rules")
    guest.click("#rules-editor .every-rule summary")
    guest("#rules-editor [name=keys]").check()
    guest("[name=rows]").fill("20")
    guest.press("Propose these rules")
    expect(guest("#rules-editor .errors")).to_contain_text("at most 12 rows")
    guest("[name=rows]").fill("10")
    guest.press("Propose these rules")
    expect(host("#lobby-status")).to_have_text("<i>İpek</i> proposes these rules.")
    expect(host("#proposal .changed")).to_contain_text(["10 rows", "placed automatically"])
    host.press("Accept and play")
    expect(guest("#play")).to_be_visible()


def a_guest_sees_changed_rules_and_holds_no_seat_by_looking(guest, server):
    host = seated(server)
    guest.open(f"{guest.origin}/m/{host.id}/")
    expect(guest("#proposal .changed")).to_have_count(0)
    host.do("propose", proposal=1, rules={"rows": 10})
    expect(guest("#proposal .changed")).to_contain_text(["10 rows"])
    guest("[name=name]").fill("İpek")
    guest.press("Suggest other rules")
    expect(guest("#rules-editor")).to_be_visible()
    assert host.current()["players"]["red"] is None
    guest.press("Propose these rules")  # the very ones on offer
    expect(guest("#play")).to_be_visible()
    assert host.current()["rules"]["rows"] == 10


def the_friends_proposal_is_told_in_the_open_editor_and_keeps_it(player, host):
    player.press("Suggest other rules")
    player("#rules-editor [value=classic]").check()
    host.do("propose", proposal=1, preset="advanced")
    expect(player("#editor-news")).to_contain_text("proposed other rules meanwhile")
    expect(player("#rules-editor [value=classic]")).to_be_checked()
    player.page.keyboard.press("Escape")
    expect(player("#proposal h2")).to_have_text("Advanced")
    assert host.current()["preset"] == "advanced"
    player.press("Suggest other rules")
    player.press("Propose these rules")
    host.until(lambda view: view["preset"] == "classic")


def the_editor_opens_on_a_counter_proposal_and_proposing_that_accepts_it(player, host):
    host.do("propose", proposal=3, preset="advanced")
    expect(player("#proposal h2")).to_have_text("Advanced")
    player.press("Suggest other rules")
    expect(player("#rules-editor [value=advanced]")).to_be_checked()
    player.press("Propose these rules")
    expect(player("#play")).to_be_visible()


def a_seated_guest_leaves(player, server):
    host, guest = lobby(server)
    player.sit(guest).press("Leave")
    player.press("Cancel it")
    expect(player("#verdict")).to_have_text("The invitation was cancelled")
    host.until(lambda view: view["ending"] == "cancelled")


def test_a_guest_bargains_over_the_rules_and_accepts_them_or_leaves(visitor, server):
    player = visitor()
    the_friend_suggests_other_rules(visitor(), player)
    a_guest_sees_changed_rules_and_holds_no_seat_by_looking(player, server)
    host, guest = lobby(server)
    player.sit(guest)
    the_friends_proposal_is_told_in_the_open_editor_and_keeps_it(player, host)
    the_editor_opens_on_a_counter_proposal_and_proposing_that_accepts_it(player, host)
    a_seated_guest_leaves(player, server)
