"""Two browsers, from one match to the next."""

import re

from tests.browser.player import DESKTOP, play_round
from tests.browser.waiting import expect
from tests.client import CODE, MISS, playing


def friends(visitor, server):
    """Maker and breaker, with the code not yet hidden. No program holds their seats."""
    sockets = playing(server)
    players = [visitor().keep_copies().sit(socket) for socket in sockets]
    for socket in sockets:
        socket.close()
    return players


def the_maker_watches_the_breaker_think(maker, breaker):
    breaker.place([2, 3])
    seen = maker("#main-board .pondered [data-digit]")
    expect(seen).to_have_count(2)
    maker.page.reload()
    expect(seen).to_have_count(2)
    breaker.settings()
    breaker("[data-preference=aloud]").uncheck()
    breaker.page.keyboard.press("Escape")
    expect(seen).to_have_count(0)
    breaker.press("Clear")


def chat(maker, breaker):
    breaker.page.set_viewport_size(DESKTOP)
    breaker("#message").press_sequentially("123 <img src=x>\n")
    maker.is_told(": 123 <img src=x>")
    breaker.holds(None, None)
    expect(maker("#unread")).to_have_text("1")
    maker.click("#toast p")
    maker.click(maker("#talk").get_by_text("👏"))
    expect(breaker("#messages p > bdi")).to_have_text(["123 <img src=x>", "👏"])
    breaker("#message").fill("x" * 301)
    breaker.press("Send")
    breaker.is_told("300 characters")
    expect(breaker("#message")).to_have_value("x" * 301)
    breaker("#mute").check()
    breaker.page.reload()
    expect(breaker("#messages p > bdi")).to_have_text(["123 <img src=x>"])


def both_of_the_makers_devices_keep_working(maker, laptop, breaker):
    laptop.page.goto(maker.player_link())
    laptop.press("Yes, it’s my link")
    laptop.follow("Your move")
    maker.follow("Back to the match")
    laptop.submit("code", CODE)
    the_maker_watches_the_breaker_think(maker, breaker)
    breaker.submit("guess", MISS)
    laptop.at("keys")
    maker.answer(CODE, MISS)
    expect(laptop(".row.keyed")).to_have_count(1)


def forget_me_is_sent_once(player):
    sent = player.go("/forget/")("#forget").evaluate("""(form) => [1, 2].map(() =>
        form.dispatchEvent(new SubmitEvent("submit", {cancelable: true})))""")
    assert sent == [True, False]


def a_name_is_given_again(player, friend):
    player.menu("Give a name again")
    player("#naming input:visible").fill("W" * 31)
    player.press("Done")
    expect(player("#naming[open] .errors")).to_contain_text("at most 30 characters")
    player("#naming input:visible").fill("Grace")
    player.press("Done")
    expect(friend(".player:not(.own) .name")).to_have_text("Grace")


def test_friends_watch_each_other_think_talk_and_are_forgotten(visitor, server):
    maker, breaker = friends(visitor, server)
    match = maker.page.url
    both_of_the_makers_devices_keep_working(maker, visitor(), breaker)
    chat(maker, breaker)
    forget_me_is_sent_once(maker)
    maker.go("/forget/").press("Remove my name and messages")
    expect(maker("main")).to_contain_text("are gone")
    breaker("#mute").uncheck()
    expect(breaker("#messages p > bdi")).to_have_text(["123 <img src=x>"])
    expect(breaker(".name").filter(has_text=re.compile("^(Blue|Red)$"))).to_have_count(1)
    a_name_is_given_again(maker.open(match), breaker)


def copy_the_grid(player):
    player.press("Rounds")
    player.click("#rounds .round-line")
    player.press("Copy grid")
    expect(player("#toast")).to_have_text("Copied.")
    assert player.copied == "Mastermind · Standard · 2/12\n🟩🟡···\n🟩🟩🟩🟩🟩"
    player.page.keyboard.press("Escape")


def step_through_the_replay(player):
    player.click(player("#result .round-line").first)
    player.page.keyboard.press("Home")
    for rows in range(3):
        expect(player.rows("#replay")).to_have_count(rows)
        expect(player("#replay .lair.lifted")).to_have_count(rows // 2)
        player.page.keyboard.press("ArrowRight")
    player.press("Previous")
    expect(player.rows("#replay")).to_have_count(1)
    player.press("Replay")
    expect(player("#replay-story")).to_contain_text("You broke the code in row 2")
    player.page.keyboard.press("Escape")


def offer_advanced(player):
    player.press("Other rules")
    player("#rules-editor [value=advanced]").check()
    player.press("Propose these rules")


def a_counter_offer_replaces_the_offer_and_is_declined(maker, breaker):
    maker.press("Rematch: you break first")
    breaker.offers("Accept the rematch")
    offer_advanced(breaker)
    expect(breaker("#result .main-button")).to_be_disabled()
    expect(maker("#rematch-rules .changed").first).to_contain_text("may repeat")
    maker.press("No, thanks")
    breaker.offers(re.compile("^Rematch"))
    expect(breaker("#rematch-status")).to_contain_text("Your rematch offer was declined")


def an_offer_waits_for_an_absent_friend(maker, breaker):
    first = maker.page.url
    maker.page.goto("about:blank")
    breaker.click("#open-talk")
    breaker("#message").press_sequentially("Once more?\nThis time I")
    breaker.page.keyboard.press("Escape")
    offer_advanced(breaker)
    expect(breaker("#rematch-status")).to_contain_text("You offered")
    maker.go().follow("Answer")
    expect(maker("#rematch-rules .changed").first).to_contain_text("may repeat")
    maker.press("Accept the rematch")
    breaker.at("code")
    maker.says("is hiding a code")
    assert maker.page.url == breaker.page.url != first


def the_chat_came_along(writer, reader):
    expect(writer("#message")).to_have_value("This time I")
    expect(reader("#unread")).to_have_text("1")
    reader.click("#open-talk")
    expect(reader("#messages p > bdi")).to_have_text("Once more?")
    reader.page.keyboard.press("Escape")


def nudge(player, absent):
    link = absent.page.url
    absent.page.goto("about:blank")
    player.offers(re.compile("^Nudge"))
    player.move_on()
    assert player.copied.endswith(f"waiting for you! {link}")
    player.page.evaluate("() => { navigator.share = async (data) => (window.shared = data); }")
    player.menu("Nudge your friend")
    assert player.page.evaluate("shared.url") == link


def test_a_result_is_replayed_and_leads_to_a_rematch_with_repeats_and_blanks(visitor, server):
    maker, breaker = friends(visitor, server)
    play_round(maker, breaker, [MISS, CODE])
    copy_the_grid(breaker)
    maker.resign()
    expect(breaker("#so-far .wins td")).to_have_text(["1", "0"])
    expect(breaker("#save-link")).to_be_visible()  # with no reload since the match ended
    step_through_the_replay(breaker)
    a_counter_offer_replaces_the_offer_and_is_declined(maker, breaker)
    an_offer_waits_for_an_absent_friend(maker, breaker)
    the_chat_came_along(breaker, maker)

    maker, breaker = breaker, maker
    code = [2, None, 2, None, 5]
    play_round(maker, breaker, [[None, 2, None, 2, 5], code], code)
    expect(breaker("#main-board .lair")).to_contain_class("lifted")
    breaker.says("Forward 12 holes")
    breaker.press("Review")
    expect(breaker("#review[data-ready]")).to_be_visible()
    expect(breaker.rows("#reviewed").first).to_contain_text("empty, red, empty, red, yellow")
    breaker.click("#review .back")
    expect(breaker.page).to_have_url(maker.page.url)
    maker.move_on()
    nudge(maker, absent=breaker)
