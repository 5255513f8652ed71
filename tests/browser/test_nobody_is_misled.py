"""The page says whose move it is, what it has sent, and what became of a request."""

import re

from playwright.sync_api import expect

from tests.browser.player import DESKTOP
from tests.client import CODE, MISS, guessing, lobby, play_round, playing, seated


def test_the_friends_board_does_not_hide_your_own_move(visitor, server):
    own, friend = playing(server, rules={"turns": "together", "keys": "automatic"})
    own.do("set_code", round=1, code=CODE)
    friend.do("set_code", round=2, code=MISS)
    player = visitor().sit(own)
    player("#switch").click()
    player.at("watch")
    player.says("Your move, on your own board")
    expect(player("#switch .calling")).to_have_text("You")
    player.press("Go to your row")
    player.at("guess")
    player("#switch").click()
    player.at("watch")
    player.menu("Give up this round")
    expect(player("#question")).to_contain_text("Your peg won’t move")
    player.press("Give up")
    expect(player("#main-board .lifted .code")).to_have_accessible_name(
        "The code: black, red, yellow, pink, orange"
    )


def test_giving_up_offline_shows_and_leaves_no_row_to_send(phone, server, relay):
    maker, breaker = guessing(server)
    player = phone.sit(breaker)
    relay.cut()
    expect(player("#notice")).to_contain_text("Reconnecting")
    player.menu("Give up this round")
    player.press("Give up")
    player.says("You gave up. Your move will be sent when the connection is back.")
    expect(player("#palette")).to_be_hidden()
    player.page.keyboard.type("12345\n")
    relay.recover()
    expect(player("#main-board .lifted")).to_be_visible()
    ended = maker.current()["rounds"][0]
    assert (ended["ending"], ended["rows"]) == ("gave_up", [])


def test_a_code_hidden_offline_is_the_one_shown_and_used(phone, server, relay):
    maker, _ = playing(server)
    player = phone.sit(maker)
    relay.cut()
    expect(player("#notice")).to_contain_text("Reconnecting")
    player.submit("code", CODE)
    player.says("will be sent when the connection is back")
    expect(player("#palette")).to_be_hidden()
    player.page.keyboard.type("87654\n")
    player.drawn()
    expect(player("#main-board .code")).to_have_accessible_name(
        "The code: black, white, red, blue, green"
    )
    relay.recover()
    assert maker.until(lambda view: view["rounds"][0]["code"])["rounds"][0]["code"] == CODE


def test_a_call_off_or_a_rematch_never_just_vanishes(visitor, server):
    maker, breaker = playing(server)
    player = visitor().sit(breaker)
    for reply, told in (
        (lambda: maker.do("play_on"), "not called off. Play on."),
        (lambda: maker.do("set_code", round=1, code=CODE), "so the match is not called off"),
    ):
        player.menu("Ask to call the match off")
        expect(player("#notice")).to_contain_text("You asked to call the match off")
        maker.until(lambda view: view["calling_off"])
        reply()
        player.is_told(told)
        expect(player("#notice")).to_be_empty()
    maker.do("resign")
    player("#result .main-button").click()
    maker.until(lambda view: view["rematch_offers"])
    maker.do("no_rematch")
    expect(player("#rematch-status")).to_contain_text("Your rematch offer was declined")


def test_a_rematch_offer_shows_on_the_last_rounds_end(visitor, server):
    maker, breaker = playing(server, preset="classic")
    player = visitor().sit(maker)
    play_round(maker, breaker, 1, [CODE[:4]], CODE[:4])
    play_round(breaker, maker, 2, [CODE[:4]], CODE[:4])
    breaker.do("rematch")
    player.offers("See the result")
    expect(player("#main-button small")).to_contain_text("offers a rematch")


def test_a_guest_sees_changed_rules_and_holds_no_seat_by_looking(visitor, server):
    host = seated(server)
    guest = visitor().open(f"{server.url}/m/{host.id}/")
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


def test_a_seated_guest_accepts_by_proposing_what_is_on_offer(visitor, server):
    _, guest = lobby(server)
    player = visitor().sit(guest)
    player.press("Suggest other rules")
    player.press("Propose these rules")
    expect(player("#play")).to_be_visible()


def test_either_player_can_leave_a_lobby(visitor, server):
    player = visitor()
    for leaver in (0, 1):
        seats = lobby(server)
        player.sit(seats[leaver]).press("Leave")
        player.press("Cancel it")
        expect(player("#verdict")).to_have_text("The invitation was cancelled")
        seats[1 - leaver].until(lambda view: view["ending"] == "cancelled")


def test_joining_makes_no_reload(visitor, server):
    host = seated(server)
    guest = visitor().open(f"{server.url}/m/{host.id}/")
    guest.page.evaluate("window.samePage = true")
    guest("input[name=name]").press_sequentially("İpek\n")
    expect(guest("#play")).to_be_visible()
    guest.connected()
    guest("#open-talk").click()
    guest("#message").press_sequentially("Hello\n")
    assert host.next("chat")["seat"] == "red"
    assert guest.page.evaluate("window.samePage")


def test_a_forgotten_name_leaves_the_rivalry(visitor, server):
    host, guest = lobby(server)
    guest.do("agree", proposal=1)
    guest.do("resign")
    player = visitor().sit(host)
    expect(player("#so-far")).to_contain_text("İpek")
    guest.do("forget")
    expect(player("#so-far bdi")).to_have_text("Red")
    expect(player("#result")).not_to_contain_text("İpek")


def test_a_spectator_can_tell_two_of_one_name_apart(visitor, server):
    host, guest = lobby(server, name="İpek")
    guest.do("agree", proposal=1)
    guest.do("resign")
    spectator = visitor().open(f"{server.url}/m/{host.id}/")
    expect(spectator("#verdict")).to_have_text("İpek (Blue) wins")
    expect(spectator("#verdict-detail")).to_have_text("İpek (Red) resigned.")


def test_a_reaction_shows_on_both_boards_without_the_chat(visitor, server):
    maker, breaker = guessing(server)
    both = [visitor().stop_the_clock().sit(seat) for seat in (maker, breaker)]
    both[0]("#dock").get_by_role("button", name="🤔").click()
    for player in both:
        expect(player("#main-board .reaction")).to_have_text("🤔")
        expect(player("#talk")).to_be_hidden()
        expect(player("#unread")).to_be_empty()
        player.page.clock.run_for(4000)
        expect(player(".reaction")).to_have_count(0)


def test_an_earlier_round_is_reached_and_its_review_leads_back_to_it(visitor, server):
    maker, breaker = playing(server)
    play_round(maker, breaker, 1, [MISS, CODE])
    play_round(breaker, maker, 2)
    maker.do("set_code", round=3, code=CODE)
    breaker.do("guess", round=3, row=1, pegs=MISS)
    player = visitor().sit(breaker)
    player.menu("Rounds so far")
    expect(player("#rounds .took")).to_have_text(["row 2", "row 1"])
    player("#rounds .round-line").first.click()
    player("#replay-review").click()
    expect(player("#review h1")).to_have_text("Review of round 1")
    player(".back").click()
    expect(player("#replay[open] h2")).to_have_text("Your board, Round 1")
    expect(player.rows("#replay")).to_have_count(2)
    player.page.keyboard.press("Escape")
    player.page.set_viewport_size(DESKTOP)
    player(".beside .round-line").last.click()
    expect(player("#replay[open] h2")).to_have_text(re.compile("’s board, Round 2"))
