"""Matches between friends: who is to move, what became of a request, and who only watches."""

import re

from tests import client
from tests.browser.player import DESKTOP, PHONE, play_round, roles
from tests.browser.waiting import expect
from tests.client import CODE, MISS, Socket, playing


def heights_of_skill_and_luck(player):
    """In both sizes, since the coin decides whose page is measured."""
    heights = []
    for viewport in (DESKTOP, PHONE):
        player.page.set_viewport_size(viewport)
        player.drawn()
        heights.append(player(".skill-luck").bounding_box()["height"])
    return heights


def play_to_thirty(host, guest):
    first_maker, first_breaker = maker, breaker = roles(host, guest)
    asked = []
    first_maker.page.route("**/api/**/review", lambda route: asked.append(route))
    for number in range(1, 6):
        play_round(maker, breaker, [MISS, CODE])
        assert not asked
        expect(breaker("#main-board .lair")).to_contain_class("lifted")
        breaker.says("Forward 12 holes")
        for player in (maker, breaker):
            player.next_round(last=number == 5)
        maker, breaker = breaker, maker
    expect(first_breaker("#verdict")).to_have_text("You win!")
    expect(first_maker("#race")).to_have_accessible_name(re.compile("36 holes"))
    expect(first_maker("#race .stretches span")).to_have_text(["+12"] * 5)
    expect(first_maker("#result .round-line")).to_have_count(5)
    expect(first_maker("#main-board [data-hole='30']")).to_have_count(1)
    expect(first_maker(".skill-luck p")).to_have_text("Weighing skill and luck…")
    heights = heights_of_skill_and_luck(first_maker)
    [only] = client.eventually(lambda: first_maker.drawn() or asked)
    only.continue_()
    first_maker.page.unroute("**/api/**/review")
    for player in (first_maker, first_breaker):
        expect(player(".skill-luck b")).to_have_text([re.compile(r"^\d+$")] * 4)
        expect(player(".skill-luck p")).to_contain_text("Going first decided it")
    assert heights_of_skill_and_luck(first_maker) == heights


def a_later_visitor_only_watches(late):
    expect(late("#play")).to_be_visible()
    expect(late("#seat-back")).to_be_visible()
    expect(late(".editor, #palette:visible")).to_have_count(0)
    late.page.close()


def the_guest_comes_back_in_a_new_tab(host, guest, link):
    expect(host(".player[data-seat=red] .presence")).to_be_empty()
    guest.page.close()
    expect(host(".player[data-seat=red] .presence")).to_have_text("away")
    guest.page = guest.new_tab()
    expect(guest.open(link)("body")).to_have_attribute("data-you", "red")


def test_a_standard_match_to_thirty_by_taps_from_the_invitation_on(visitor, server):
    host, guest, late = visitor(), visitor(viewport=DESKTOP), visitor()
    link, asked = host.start(), []
    expect(host(".qr").first).to_be_visible()
    late.open(link)
    guest.page.on("request", lambda request: asked.append(request.url))
    expect(guest.open(link)("#lobby-title")).to_have_text("Ada invites you to Mastermind")
    guest.page.evaluate("window.samePage = true")
    guest.join()
    assert guest.page.evaluate("window.samePage")
    expect(roles(host, guest)[0](".moment")).to_contain_text("You hide the first code")
    expect(guest("#message")).to_be_visible()  # the last modules have come
    assert {url.split("/")[2] for url in asked} == {link.split("/")[2]}  # from no other host
    a_later_visitor_only_watches(late)
    the_guest_comes_back_in_a_new_tab(host, guest, link)
    assert Socket(server, host.match_id).current()["players"]["red"]["name"] == "İpek"
    play_to_thirty(host, guest)


def the_friends_board_does_not_hide_your_own_move(player):
    player.click("#switch")
    player.at("watch")
    player.says("Your move, on your own board")
    expect(player("#switch .calling")).to_have_text("You")
    player.press("Go to your row")
    player.at("guess")


def the_maker_is_called_and_keeps_their_own_board(player, friend):
    player.place([2, 3])
    friend.do("guess", round=1, row=1, pegs=MISS)
    expect(player("#switch:has(.calling)")).to_have_accessible_name(re.compile("Your move$"))
    player.holds("red", "blue", None)
    player.click("#switch")
    player.answer(CODE, MISS)
    player.holds("red", "blue", None)


def when_both_wait_for_keys_the_main_button_leads_to_them(player, friend):
    player.submit("guess", [0, 0, 0])
    friend.do("guess", round=1, row=2, pegs=MISS)
    player.place(CODE)
    player.offers(re.compile("^Answer "))
    player.move_on()
    player.answer(CODE, MISS)
    player.holds("black", "white", "red", "blue", "green")
    player.offers("Waiting for keys")
    player.settled()
    player.page.keyboard.press("Enter")
    player.says("The last row is still waiting for its keys.")
    friend.do("guess", round=1, row=3, pegs=CODE)
    player.is_told("broke the code in row 3. Forward 12 holes.")


def a_board_in_sight_needs_no_toast(player, server):
    own, friend = playing(server, rules={"turns": "together", "keys": "automatic"})
    own.do("set_code", round=1, code=CODE)
    friend.do("set_code", round=2, code=MISS)
    friend.do("guess", round=1, row=1, pegs=MISS)
    player.sit(own).page.set_viewport_size(DESKTOP)
    expect(player("#second-board .row.keyed")).to_be_visible()
    friend.do("guess", round=1, row=2, pegs=CODE)
    expect(player("#second-board .solving")).to_be_visible()
    assert player("#toast").inner_text() == ""
    player.page.set_viewport_size(PHONE)


def giving_up_from_the_friends_board_shows_the_code(player, server):
    own, friend = playing(server, rules={"turns": "together", "keys": "automatic"})
    own.do("set_code", round=1, code=CODE)
    friend.do("set_code", round=2, code=MISS)
    player.sit(own)("#switch").click()
    player.at("watch")
    player.menu("Give up this round")
    expect(player("#question")).to_contain_text("Your peg won’t move")
    player.press("Give up")
    expect(player("#main-board .lifted .code")).to_have_accessible_name(
        "The code: black, red, yellow, pink, orange"
    )


def test_both_at_once_leads_to_the_board_that_needs_the_player(visitor, server):
    own, friend = playing(server, rules={"turns": "together"})
    player = visitor().sit(own)
    friend.do("set_code", round=2, code=MISS)
    player.submit("code", CODE)
    player.at("guess")
    the_friends_board_does_not_hide_your_own_move(player)
    the_maker_is_called_and_keeps_their_own_board(player, friend)
    when_both_wait_for_keys_the_main_button_leads_to_them(player, friend)
    a_board_in_sight_needs_no_toast(player, server)
    giving_up_from_the_friends_board_shows_the_code(player, server)


def a_request_to_call_off_never_just_vanishes(player, maker):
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


def a_question_goes_with_the_request_that_it_answers(player, maker):
    maker.do("call_off")
    player.press("Answer")
    expect(player("#confirm")).to_be_visible()
    maker.do("play_on")
    expect(player("#confirm")).to_be_hidden()
    assert maker.current()["calling_off"] is None


def test_requests_to_call_off_are_made_lapse_and_are_answered_either_way(visitor, server):
    maker, breaker = playing(server)
    player = visitor().sit(breaker)
    player.place(MISS)
    player.page.keyboard.press("Enter")
    expect(player("#status.urgent")).to_contain_text("hasn’t hidden the code yet")
    a_request_to_call_off_never_just_vanishes(player, maker)
    expect(player("#status")).to_have_text("Your move: row 1 of 12")
    a_question_goes_with_the_request_that_it_answers(player, maker)
    player.menu("Give up this round")
    player.press("Give up")
    player.says("You gave up")
    maker.do("call_off")
    player.press("Answer")
    player.press("Play on")
    maker.until(lambda view: view["calling_off"] is None)
    maker.do("call_off")
    player.press("Answer")
    player.press("Call it off")
    expect(player("#verdict")).to_have_text("The match was called off")


def an_earlier_round_is_reached_and_its_review_leads_back_to_it(player):
    player.menu("Rounds so far")
    expect(player("#rounds .took")).to_have_text(["row 2", "row 1"])
    player("#rounds .round-line").first.click()
    player.click("#replay-review")
    expect(player("#review h1")).to_have_text("Review of round 1")
    player.click(".back")
    expect(player("#replay[open] h2")).to_have_text(re.compile("’s board, Round 1"))
    expect(player.rows("#replay")).to_have_count(2)
    player.page.keyboard.press("Escape")
    player.page.set_viewport_size(DESKTOP)
    player(".beside .round-line").last.click()
    expect(player("#replay[open] h2")).to_have_text("Your board, Round 2")
    player.page.keyboard.press("Escape")
    player.page.set_viewport_size(PHONE)


def the_last_round_is_called_and_leads_to_the_result(player, maker, breaker):
    for number in (3, 4, 5):
        client.play_round(maker, breaker, number)
        maker, breaker = breaker, maker
    player.says("broke the code")
    expect(player(".score b")).to_have_text([re.compile("24|36")] * 2)
    expect(player(".moment")).to_contain_text("Over the line!")
    player.move_on()
    player.says("Last round!")
    client.play_round(maker, breaker, 6, [MISS, CODE])
    player.next_round(last=True)


def test_a_match_of_equal_turns_shows_its_rounds_its_last_one_and_its_result(visitor, server):
    own, friend = playing(server, rules={"equal_turns": True})
    player = visitor().sit(own)
    client.play_round(own, friend, 1, [MISS, CODE])
    client.play_round(friend, own, 2)
    player.says("You broke the code in row 1")
    player.move_on()
    own.do("set_code", round=3, code=CODE)
    player.at("watch")  # on the player's move, a review leads back to the board
    an_earlier_round_is_reached_and_its_review_leads_back_to_it(player)
    the_last_round_is_called_and_leads_to_the_result(player, own, friend)
    friend.do("rematch")
    player.offers("Accept the rematch")
    player.page.reload()
    expect(player("#verdict")).to_have_text("It’s a draw")
    expect(player(".rivalry")).to_be_visible()
    expect(player("#save-link")).to_be_visible()

    name = friend.view["players"][friend.seat]["name"]
    expect(player("#so-far")).to_contain_text(name)
    friend.do("forget")
    expect(player("#so-far bdi")).to_have_text(friend.seat.title())
    expect(player("#result")).not_to_contain_text(name)

    own, friend = playing(server)
    player.sit(own)
    friend.do("resign")
    expect(player(".rivalry")).to_be_visible()
    expect(player("#save-link")).to_be_hidden()  # it is suggested after the first match only


def test_a_spectator_follows_two_boards_and_tells_two_of_one_name_apart(visitor, server):
    first, second = playing(server, name="İpek", rules={"turns": "together"})
    spectator = visitor(viewport=DESKTOP)
    spectator.open(f"{spectator.origin}/m/{first.id}/")
    client.play_round(first, second, 1)
    client.play_round(second, first, 2)
    expect(spectator("#stage .lair.lifted:visible")).to_have_count(2)
    first.do("set_code", round=3, code=CODE)
    expect(spectator("#stage .lair.lifted:visible")).to_have_count(0)
    second.close()
    spectator.says("who is away")
    first.do("resign")
    expect(spectator("#verdict")).to_have_text(f"İpek ({second.view['you'].title()}) wins")
    expect(spectator("#verdict-detail")).to_have_text(f"İpek ({first.seat.title()}) resigned.")
