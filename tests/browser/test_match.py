"""Two friends, two browsers, all by clicking."""

import re

from playwright.sync_api import expect

from tests import client
from tests.browser.player import DESKTOP, centre, play_round, roles
from tests.client import CODE, MISS, Socket, guessing, lobby, playing
from tests.client import play_round as play_by_socket


def play_to_thirty(host, guest, code, guesses):
    first_maker, first_breaker = maker, breaker = roles(host, guest)
    expect(maker(".moment")).to_contain_text("You hide the first code")
    asked = []
    first_maker.page.route("**/api/**/review", lambda route: asked.append(route))
    for _ in range(5):
        play_round(maker, breaker, guesses, code)
        assert not asked
        expect(breaker("#main-board .lair")).to_contain_class("lifted")
        breaker.says("Forward 12 holes")
        for player in (maker, breaker):
            player("#main-button").click()
        maker, breaker = breaker, maker
    expect(first_breaker("#verdict")).to_have_text("You win!")
    expect(first_maker("#race")).to_have_accessible_name(re.compile("36 holes"))
    expect(first_maker("#race .stretches span")).to_have_text(["+12"] * 5)
    expect(first_maker("#result .round-line")).to_have_count(5)
    expect(first_maker("#main-board [data-hole='30']")).to_have_count(1)
    expect(first_maker(".skill-luck p")).to_have_text("Weighing skill and luck…")
    height = first_maker(".skill-luck").bounding_box()["height"]
    [only] = client.eventually(lambda: first_maker.drawn() or asked)
    only.continue_()
    first_maker.page.unroute("**/api/**/review")
    for player in (first_maker, first_breaker):
        expect(player(".skill-luck b")).to_have_text([re.compile(r"^\d+$")] * 4)
        expect(player(".skill-luck p")).to_contain_text("Going first decided it")
    assert first_maker(".skill-luck").bounding_box()["height"] == height


def test_a_standard_match_to_thirty(visitor):
    host, guest = visitor(), visitor(viewport=DESKTOP)
    link = host.start()
    expect(host(".qr").first).to_be_visible()
    guest.open(link)
    expect(guest("#lobby-title")).to_have_text("Ada invites you to Mastermind")
    guest.accept(link)
    play_to_thirty(host, guest, CODE, [MISS, CODE])


def test_an_advanced_match_with_repeats_and_blanks(visitor):
    host, guest = visitor(), visitor()
    guest.accept(host.start(preset="advanced"))
    code = [2, None, 2, None, 5]
    play_to_thirty(host, guest, code, [[None, 2, None, 2, 5], code])


def test_the_friend_suggests_other_rules(visitor):
    host, guest = visitor(), visitor()
    guest.open(host.start())("[name=name]").fill("<i>İpek</i>")
    guest.press("Suggest other rules")
    guest("#rules-editor .every-rule summary").click()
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


def test_a_finished_round_stays_until_the_player_moves_on(visitor, server):
    maker, breaker = guessing(server)
    player = visitor().sit(maker)
    breaker.do("guess", round=1, row=1, pegs=CODE)
    breaker.do("set_code", round=2, code=MISS)
    player.says("broke the code in row 1")
    player.page.reload()
    player.says("broke the code in row 1")
    player.press("Next round Your move")
    player.says("Your move: row 1 of 12")


def test_both_at_once_calls_the_maker_without_taking_their_board(visitor, server):
    own, friend = playing(server, rules={"turns": "together"})
    player = visitor().sit(own)
    friend.do("set_code", round=2, code=MISS)
    player.submit("code", CODE)
    player.at("guess")
    player.place([2, 3])
    friend.do("guess", round=1, row=1, pegs=MISS)
    expect(player("#switch:has(.calling)")).to_have_accessible_name(re.compile("Your move$"))
    player.holds("red", "blue", None)
    player("#switch").click()
    player.answer(CODE, MISS)
    player.holds("red", "blue", None)
    player.page.set_viewport_size(DESKTOP)
    expect(player("#second-board .row.keyed")).to_be_visible()
    friend.do("guess", round=1, row=2, pegs=CODE)
    expect(player("#second-board .solving")).to_be_visible()
    assert player("#toast").inner_text() == ""  # the board in sight says it already


def test_when_both_wait_for_keys_the_main_button_leads_to_them(visitor, server):
    own, friend = playing(server, rules={"turns": "together"})
    own.do("set_code", round=1, code=CODE)
    friend.do("set_code", round=2, code=CODE)
    player = visitor().sit(own)
    player.submit("guess", MISS)
    friend.do("guess", round=1, row=1, pegs=MISS)
    player.place(CODE)
    player.offers(re.compile("^Answer "))
    player("#main-button").click()
    player.answer(CODE, MISS)
    player.holds("black", "white", "red", "blue", "green")
    player.offers("Waiting for keys")
    player.page.keyboard.press("Enter")
    player.says("The last row is still waiting for its keys.")
    friend.do("guess", round=1, row=2, pegs=CODE)
    expect(player("#toast")).to_contain_text("broke the code in row 2. Forward 12 holes.")


def test_the_last_round_is_called_and_its_end_outlasts_a_reload(visitor, server):
    maker, breaker = playing(server, rules={"equal_turns": True})
    player = visitor().sit(maker)
    for number in range(1, 6):
        expect(player("#status")).not_to_contain_text("Last round")
        client.play_round(maker, breaker, number)
        maker, breaker = breaker, maker
    player.says("broke the code")
    expect(player(".score b")).to_have_text([re.compile("24|36")] * 2)
    expect(player(".moment")).to_contain_text("Over the line!")
    player("#main-button").click()
    player.says("Last round!")
    client.play_round(maker, breaker, 6)
    player.at("end")
    player.page.reload()
    player.offers("See the result")
    player("#main-button").click()
    player.page.reload()
    expect(player("#verdict")).to_have_text("It’s a draw")


def test_a_double_tap_on_next_round_presses_nothing_else(visitor, server):
    maker, breaker = playing(server)
    player = visitor().stop_the_clock().sit(maker)
    client.play_round(maker, breaker, 1)
    player.offers("Next round")
    spot = centre(player("#main-button"))
    player.page.mouse.click(*spot)
    player.says("is hiding a code")
    player.page.mouse.click(*spot)
    player.drawn()
    player.says("is hiding a code")


def test_the_maker_takes_a_random_code_covers_it_and_miscounts(visitor, server):
    maker, breaker = playing(server)
    player = visitor().sit(maker)
    player.place([0, 0])
    expect(player("#main-button")).to_be_disabled()
    player.offers("A colour repeats")
    player.page.keyboard.press("Enter")
    player.says("The code can’t repeat a colour.")
    player.press("Cover: Your code")
    player.press("Random")
    player.holds(*["covered"] * 5)
    player.press("Hide the code")
    breaker.until(lambda view: view["rounds"][0]["phase"] == "guessing")
    breaker.do("guess", round=1, row=1, pegs=[maker.current()["rounds"][0]["code"][0]] * 5)
    player.submit("keys", [1])
    player.says("Count again")
    expect(player(".answering .code [data-colour=covered]")).to_have_count(5)
    expect(player("#main-board .code [data-digit]")).to_have_count(0)
    player.press("Count for me")
    player.at("watch")


def test_giving_up_and_calling_off(visitor, server):
    maker, breaker = guessing(server)
    player = visitor().sit(breaker)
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


def test_the_breaker_is_offered_the_keys_after_thirty_seconds(visitor, server):
    _, breaker = guessing(server)
    player = visitor()
    player.page.clock.install()
    player.sit(breaker).submit("guess", MISS)
    expect(player(".row.played:not(.unconfirmed)")).to_have_count(1)
    player.offers("Waiting for keys")
    player.page.clock.fast_forward(31_000)
    player.offers("Get the keys now")


def test_a_later_visitor_watches_and_a_player_comes_back_in_a_new_tab(visitor, server):
    host, guest, late = visitor(), visitor(), visitor()
    link = host.start()
    late.open(link)
    guest.accept(link)
    expect(late("#play")).to_be_visible()
    expect(late("#seat-back")).to_be_visible()
    expect(late(".editor, #palette:visible")).to_have_count(0)
    expect(host(".player[data-seat=red] .presence")).to_be_empty()
    guest.page.close()
    expect(host(".player[data-seat=red] .presence")).to_have_text("away")
    guest.page = guest.new_tab()
    expect(guest.open(link)("body")).to_have_attribute("data-you", "red")
    assert Socket(server, link.split("/")[-2]).current()["players"]["red"]["name"] == "İpek"


def test_a_seat_link_never_replaces_another_seat(visitor, server):
    maker, breaker = playing(server)
    player = visitor().open_seat_link(maker)
    assert "#" not in player.page.url
    player.page.goto(f"{player.page.url}#seat={breaker.token}")
    expect(player("#toast")).to_contain_text("has the other seat")
    expect(player("body")).to_have_attribute("data-you", maker.seat)


def test_a_complaint_goes_when_its_cause_does(visitor, server):
    maker, breaker = playing(server)
    player = visitor().sit(breaker)
    player.place(MISS)
    player.page.keyboard.press("Enter")
    expect(player("#status.urgent")).to_contain_text("hasn’t hidden the code yet")
    maker.do("set_code", round=1, code=CODE)
    expect(player("#status")).to_have_text("Your move: row 1 of 12")


def test_a_double_press_does_not_skip_the_reveal(visitor, server):
    _, breaker = guessing(server)
    player = visitor()
    player.stop_the_clock().sit(breaker)
    player.page.keyboard.type("12345\n")
    player.at("end")
    player.page.clock.run_for(400)
    player.page.keyboard.press("Enter")
    player.drawn()
    player.says("You broke the code")


def test_the_friends_proposal_is_told_in_the_open_editor_and_keeps_it(visitor, server):
    host, guest = lobby(server)
    player = visitor().sit(guest)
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


def test_a_spectator_sees_a_finished_pair_and_who_is_away(visitor, server):
    first, second = playing(server, rules={"turns": "together"})
    spectator = visitor(viewport=DESKTOP).open(f"{server.url}/m/{first.id}/")
    play_by_socket(first, second, 1)
    play_by_socket(second, first, 2)
    expect(spectator("#stage .lair.lifted:visible")).to_have_count(2)
    first.do("set_code", round=3, code=CODE)
    expect(spectator("#stage .lair.lifted:visible")).to_have_count(0)
    second.close()
    spectator.says("who is away")
