"""Home and the set-up pages."""

from tests.browser.player import BUNDLE, rules_of
from tests.browser.screens import ON_SHOW, SMALL
from tests.browser.waiting import expect
from tests.client import CODE, Socket, get, guessing, join
from tests.visitor import Visitor


def switch_language(player, code):
    player.settings()
    player.click(f"[name=language][value={code}]")
    expect(player("html")).to_have_attribute("lang", code)


def friend_in(server, match_id, name):
    return Socket(server, match_id, join(server, match_id, name)["token"])


def a_new_host_meets_little_on_the_way_to_a_link(player):
    seen = [player.go().page.evaluate(ON_SHOW)]
    expect(player(".primary:visible")).to_have_text("Play a friend")
    player.follow("Play a friend")
    player("[name=name]").fill("Ada")  # the second tap
    seen.append(player.page.evaluate(ON_SHOW))
    player.press("Get the link")
    player.offers("Send the link")
    seen.append(player.page.evaluate(ON_SHOW))
    controls, words = (sum(counts) for counts in zip(*seen, strict=True))
    assert 10 <= controls <= 20
    assert 40 <= words <= 110


def a_second_link_takes_two_presses_and_can_be_cancelled(player, server):
    player.go("/new/")
    expect(player.page.get_by_role("button", name="Get the link")).to_be_in_viewport(ratio=1)
    player("[name=preset][value=advanced]").check()
    player.choose("turns", "[value=together]").done()
    player("[name=name]").fill("Ada")
    player.page.keyboard.press("Enter")
    first, chosen = player.match_id, rules_of(server, player)
    assert (chosen["blanks"], chosen["turns"], chosen["keys"]) == (True, "together", "automatic")
    player.page = player.new_tab()
    player.go().follow("Play a friend")
    player.page.wait_for_url("**/new/")
    expect(player("[name=way]:checked")).to_have_value("daily")  # no rule is out of sight
    player.press("Get the link")
    again = get(server, player.match_id).json()
    assert again["id"] != first
    assert (again["rules"], again["players"]["blue"]["name"]) == (chosen, "Ada")
    player.menu("Cancel the invitation")
    player.press("Cancel it")
    expect(player("#verdict")).to_have_text("The invitation was cancelled")


def friends_who_start_to_wait_appear_and_five_are_in_sight(player, server):
    same = player.without_browser(server)
    invited = same.start()
    player.take_cookie(same)
    expect(player.go()("#matches")).to_contain_text("Waiting")
    friend = friend_in(server, invited, "<b>Bo</b>")
    friend.do("propose", proposal=1)
    expect(player("#waiting")).to_have_text("<b>Bo</b> suggests other rules")
    expect(player("#matches")).to_be_hidden()

    same.socket(invited).do("agree", proposal=2)
    friend.do("call_off")
    expect(player(".friend")).to_contain_text("<b>Bo</b> asks to call the match off")
    friend.close()
    for name in ("Cy", "Dee", "Eli", "Flo"):
        Visitor(server).accept(same.start(way="daily"), name)
    friends = player(".friend.waits")
    expect(friends).to_have_count(5)
    for link in (player.page.get_by_role("link", name="Play a friend"), *friends.all()):
        expect(link).to_be_in_viewport(ratio=1)


def the_list_is_refreshed_and_the_focus_stays(player, server):
    maker, breaker = guessing(server)
    player.sit(maker).go()
    expect(player(".friend .next")).to_have_text("Their move")
    player(".friend .what > a").focus()
    breaker.do("guess", round=1, row=1, pegs=CODE)
    breaker.do("resign")
    expect(player(".friend .facts")).to_contain_text("you lead 1–0")
    expect(player(".friend .what > a")).to_be_focused()


def an_open_solo_game_is_dropped_from_the_list(player):
    player.go("/solo/")
    player.click("[name=level][value=easy]")
    player.connected()
    player.go()
    player.press("Drop")
    player.press("Drop the game")
    expect(player("#matches")).to_be_hidden()
    expect(player.go("/solo/")(".solo-record")).to_have_count(0)


def test_home_remembers_the_player_and_keeps_their_matches_in_sight(visitor, server):
    player = visitor()
    a_new_host_meets_little_on_the_way_to_a_link(player)
    a_second_link_takes_two_presses_and_can_be_cancelled(player.clear_data(), server)
    friends_who_start_to_wait_appear_and_five_are_in_sight(player.clear_data(), server)
    the_list_is_refreshed_and_the_focus_stays(player.clear_data(), server)
    an_open_solo_game_is_dropped_from_the_list(player.clear_data())


def a_form_sent_twice_is_one_game_but_after_back_a_new_one(player):
    player.go("/solo/")
    with player.page.expect_request(lambda request: request.method == "POST") as sent:
        player.click("[name=level][value=classic]")
    first = player.match_id
    resend = (
        "body => fetch('/', {method: 'POST', body: new URLSearchParams(body)}).then(r => r.url)"
    )
    assert player.page.evaluate(resend, sent.value.post_data) == player.page.url
    player.page.go_back()
    player("[name=level][value=classic]").click(position={"x": 9, "y": 9})
    assert player.match_id != first


def a_page_that_back_brings_out_of_memory_is_a_new_form(player):
    player.go("/computer/")
    once = player("[name=once]")
    before = once.input_value()
    player.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(once).not_to_have_value(before)


def the_form_outlives_back_and_a_change_of_language(player):
    player.go("/new/")
    player("[name=preset][value=advanced]").check()
    player.rules("board").press("Holes in a row: more")
    player.done()
    player("[name=name]").fill("Zdeněk")

    def holds_it():
        expect(player("[name=name]")).to_have_value("Zdeněk")
        expect(player("[name=max_same]")).to_have_value("6")
        expect(player("[name=blanks]")).to_be_checked()
        expect(player("[name=preset]:checked")).to_have_count(0)
        expect(player("[data-summary]")).to_contain_text("6")

    player.go("/rules/").page.go_back()
    holds_it()
    switch_language(player.go(), "cs")
    player.go("/new/")
    holds_it()
    player.go("/forget/").click("main button")
    expect(player.page.get_by_role("status").first).to_be_visible()
    expect(player.go("/new/")("[name=name]")).to_have_value("")


def a_choice_made_before_the_script_arrives_is_kept(player):
    held = player.holds_back_the_bundle()
    with player.page.expect_request(BUNDLE):
        player.page.goto(f"{player.origin}/new/", wait_until="commit")
    player("[name=preset][value=advanced]").check()
    held[0].continue_()
    expect(player("[name=max_same]")).to_have_value("5")
    expect(player("[name=preset][value=advanced]")).to_be_checked()
    player.page.unroute(BUNDLE)


def after_a_refused_form_back_sends_nothing_again(player):
    player.page.set_viewport_size(SMALL)
    player.go("/new/")
    player("[name=preset][value=advanced]").check()
    player("[name=name]").fill("W" * 31)
    player.page.keyboard.press("Enter")
    expect(player(".errors")).to_contain_text("at most 30 characters")
    expect(player(".errors")).to_be_in_viewport(ratio=1)
    expect(player.page).to_have_url(f"{player.origin}/new/")
    assert player.go("/rules/").page.go_back().request.method == "GET"
    expect(player("[name=preset][value=advanced]")).to_be_checked()


def the_cookie_error_can_be_left(player, leave):
    player.go("/new/")("[name=name]").fill("Ada")
    player.context.clear_cookies()
    player.page.keyboard.press("Enter")
    expect(player("main")).to_contain_text("cookies are off")
    player.page.wait_for_load_state()
    leave()
    expect(player("[name=name]")).to_have_value("Ada")


def test_a_form_loses_nothing_and_repeats_nothing_after_back_or_a_refusal(visitor):
    player = visitor()
    a_form_sent_twice_is_one_game_but_after_back_a_new_one(player)
    a_page_that_back_brings_out_of_memory_is_a_new_form(player)
    the_form_outlives_back_and_a_change_of_language(player.clear_data())
    after_a_refused_form_back_sends_nothing_again(player.clear_data())
    for leave in (player.page.reload, lambda: switch_language(player, "cs")):
        the_cookie_error_can_be_left(player.clear_data(), leave)
    a_choice_made_before_the_script_arrives_is_kept(player.clear_data())
