"""A player who has lost their browser is let back in by their friend."""

from playwright.sync_api import expect

from tests.browser.player import roles
from tests.client import CODE, MISS, guessing


def sign(player, dialog):
    expect(player(f"{dialog} .pegs > *")).to_have_count(4)
    expect(player(f"{dialog} .sign")).to_be_visible()
    return player(f"{dialog} .pegs").inner_html()


def lose_browser(player, friend):
    player.page.close()
    expect(friend(".player.absent")).to_have_count(1)


def test_a_maker_who_is_let_back_in_plays_on_without_seeing_the_code(visitor):
    host, guest, safari = visitor(), visitor(), visitor()
    invitation = host.start()
    guest.accept(invitation)
    maker, breaker = roles(host, guest)
    maker.submit("code", CODE)
    breaker.submit("guess", MISS)
    maker.at("keys")
    lose_browser(maker, breaker)

    safari.open(invitation).press("I’m Ada" if maker is host else "I’m İpek")
    assert sign(safari, "#asking") == sign(breaker, "#returning")
    safari.page.reload()
    assert sign(safari, "#asking") == sign(breaker, "#returning")
    breaker.settled()
    breaker.press("Let in")
    safari.is_told("Your code stays covered")
    breaker.submit("guess", CODE)
    safari.at("end")
    safari("#main-button").click()
    breaker("#main-button").click()
    breaker.submit("code", CODE)
    safari.at("guess")


def test_a_stranger_is_turned_away_and_one_who_got_in_is_removed(visitor, server):
    friend, own = guessing(server)
    player, stranger = visitor().sit(own), visitor()
    own.close()
    friend.sees_leave(player.page.close)
    player.page = player.new_tab()
    stranger.open(f"{stranger.origin}/m/{friend.id}/")
    stranger.press(f"I’m {friend.view['players'][own.seat]['name']}")

    friend.do("turn_away", request=friend.until(lambda view: view["returning"])["returning"]["id"])
    expect(stranger("#asking")).to_contain_text("didn’t let this browser in")
    stranger.settled()
    stranger.press("Ask again")
    friend.do("admit", request=friend.until(lambda view: view["returning"])["returning"]["id"])
    stranger.is_told("You’re back.")

    player.open(f"{player.origin}/m/{friend.id}/").press("Answer")
    player.settled()
    player.press("No, show me")
    player("#browsers li:has-text('let it in')").get_by_role("button").click()
    player.settled()
    player("#confirm [value=yes]").click()
    expect(player(".notice").first).to_contain_text("Saved links to those seats were replaced")
    expect(stranger("#seat-back")).to_be_visible()
