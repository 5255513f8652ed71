"""Carrying a player, or a lost seat, from one browser to another."""

from playwright.sync_api import expect

from tests.client import create, playing


def make_link(player):
    player.page.goto(player.origin)
    player.settings()
    player("#settings").get_by_role("link", name="Your player link").click()
    player.press("Make my link")
    expect(player(".qr")).to_be_visible()
    return player("#player-link").input_value()


def test_a_link_is_made_opened_confirmed_and_its_browser_removed(visitor):
    laptop, phone, friend = visitor(), visitor(), visitor()
    invitation = laptop.start()
    friend.accept(invitation)
    link = make_link(laptop)
    laptop.page.reload()  # makes no new link
    expect(laptop("#player-link")).to_have_value(link)

    for answer in ("No, go back", "Yes, it’s my link"):
        phone.page.goto(f"{link}).")
        expect(phone("h1")).to_have_text("Play as Ada in this browser?")
        phone.page.reload(wait_until="commit")
        expect(phone("h1")).to_have_text("Play as Ada in this browser?")
        phone.settled()
        phone.page.get_by_text(answer).click()
        expect(phone("main a[href^='/m/']")).to_have_count(int(answer.startswith("Yes")))
    phone.is_told("now has all your matches")
    expect(phone.open(invitation)("body")).to_have_attribute("data-you", "blue")

    laptop.page.reload()
    laptop("#browsers li:not(:has-text('This one'))").get_by_role("button").click()
    laptop.settled()
    laptop("#confirm [value=yes]").click()
    expect(laptop("#browsers li")).to_have_count(1)
    expect(phone("#seat-back")).to_be_visible()


def test_a_pasted_link_brings_the_matches_to_a_new_address(visitor, server):
    player = visitor()
    player.start()
    link = make_link(player)
    player.page.goto(f"http://new-name.test:{server.port}/player/")
    player("[name=link]").fill(link[:-3])
    player.page.keyboard.press("Enter")
    expect(player("#link-error")).to_contain_text("cut short")
    player("[name=link]").fill(f"My link: {link}")
    player.page.keyboard.press("Enter")
    player.press("Yes, it’s my link")
    expect(player("#matches li")).to_have_count(1)
    expect(player.page).to_have_url(f"http://new-name.test:{server.port}/")


def test_a_player_in_another_browser_is_led_back_to_their_seat(visitor, server):
    in_chat_app, safari = visitor(), visitor()
    invitation = f"{safari.origin}/m/{create(server)['id']}/"
    in_chat_app.accept(invitation)
    safari.open(invitation).offers("Start a match")
    safari.press("I’m İpek")
    expect(safari("#asking")).to_contain_text("open in another browser")
    safari.settled()
    safari.page.get_by_role("link", name="Use a saved link instead").click()
    in_chat_app.menu("Continue on another device")
    expect(in_chat_app("#device")).to_be_visible()
    safari("[name=link]").fill(in_chat_app("#device input").input_value())
    safari.press("Open the link")
    expect(safari("body")).to_have_attribute("data-you", "red")


def test_saving_the_link_is_suggested_after_the_first_match_only(visitor, server):
    player = visitor()
    for shown in (True, False):
        own, friend = playing(server)
        player.sit(own)
        friend.do("resign")
        expect(player(".rivalry")).to_be_visible()
        expect(player("#save-link")).to_be_visible(visible=shown)


def test_forget_me_is_sent_once(visitor):
    player = visitor()
    player.start()
    player.page.goto(f"{player.origin}/forget/")
    sent = player("#forget").evaluate("""(form) => [1, 2].map(() =>
        form.dispatchEvent(new SubmitEvent("submit", {cancelable: true})))""")
    assert sent == [True, False]
