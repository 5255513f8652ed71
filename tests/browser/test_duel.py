"""A Quick duel with Escape, from the start page to the shared picture."""

from tests.browser.player import rules_of
from tests.browser.screens import SMALL
from tests.browser.waiting import expect
from tests.client import CODE, MISS, SPARE

# Keeps the type of the file that would be shared, and whether it shows a green peg.
SHARE_SHEET = """() => {
    navigator.canShare = () => true;
    navigator.share = async ({files: [file]}) => {
        const image = await createImageBitmap(file);
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const {buffer} = pen.getImageData(0, 0, image.width, image.height).data;
        window.shared = [file.type, new Uint32Array(buffer).includes(0xff43801a)];
    };
}"""


def the_friend_proposes_a_quick_duel_with_escape(host, guest, server):
    host.go("/new/")("[name=way][value=quick]").check()
    host("[name=preset][value=advanced]").check()
    expect(host("[name=way]:checked + .face")).to_contain_text("fair, about 4 minutes")
    host("[name=way][value=daily]").check()
    expect(host("[data-summary]")).to_be_hidden()
    host("[name=name]").fill("Ada")
    host.press("Get the link")
    assert rules_of(server, host)["scoring"] == "track"
    guest.open(host("#invite-link").input_value())
    expect(guest("#proposal")).to_contain_text("A code a day, about 5 days")
    guest("[name=name]").fill("Bo")
    guest.press("Suggest other rules")
    for choice in ("[name=game][value=standard]", "[name=escape]"):
        guest(choice).check()
    guest.choose("way", "[value=quick]").done()
    expect(host("#proposal .changed.way-line")).to_contain_text("Quick duel, about 3 minutes")
    host.press("Accept and play")
    expect(host("#play")).to_be_visible()
    assert rules_of(server, host).items() >= {"clock": 300, "escape": True}.items()


def the_others_keys_arrive_beside_your_rows(host, guest):
    guest.submit("guess", MISS)
    expect(host("#main-board [data-row='1'] .rival-keys .pins .black")).to_have_count(1)
    expect(host("#main-board .row .peg:not([data-colour=open])")).to_have_count(0)
    expect(host("#main-board .winning")).to_have_count(1)
    expect(host("#announcer")).to_contain_text("Solve by row 1 to win the match")


def the_maker_keeps_a_spare_and_slips_away(host, guest):
    host.press("Spare")
    host.at("spare")
    host.place(MISS)
    expect(host("#main-board .clash")).to_have_attribute("data-row", "1")
    host.press("Clear")
    host.place(SPARE)
    expect(host("#main-board .spare")).to_have_attribute("data-state", "held")
    guest.place(CODE)
    expect(host("#main-board .threat")).to_have_attribute("data-row", "2")
    guest.move_on()
    expect(host(".moment")).to_contain_text("Bo had it, but you slipped away!")
    expect(guest(".moment")).to_contain_text("You had it, but it slipped away!")
    host.click("#switch")


def the_faster_player_watches_the_slower(host, guest):
    host.submit("guess", CODE)
    host.at("watch")
    expect(guest("#main-board .finish-line")).to_contain_text("Too late to win")
    guest.submit("guess", SPARE)


def the_result_is_one_screen(host, guest):
    expect(host("#verdict")).to_have_text("You win!")
    expect(guest("#verdict-detail")).to_have_text("By 2 rows.")
    expect(guest("#best-moment")).to_contain_text("cut the codes from")
    for part in ("#verdict", "#so-far summary", "#best-moment", "#race", "#result .main-button"):
        expect(guest(part)).to_be_in_viewport(ratio=1)
    assert guest.page.evaluate("document.documentElement.scrollHeight") == SMALL["height"]


def it_is_shared_as_a_picture_or_else_as_a_text(host, guest):
    host.page.evaluate(SHARE_SHEET)
    host.press("Share")
    assert host.page.wait_for_function("() => window.shared").json_value() == ["image/png", True]
    guest.press("Share")
    assert guest.copied.startswith("Mastermind · Standard · Quick duel · Escape\nAda wins\n")


def the_replay_shows_both_codes(guest):
    guest.click("#result .round-line.escaped")
    expect(guest("#replay .spare [role=img]")).to_have_accessible_name(
        "The first code: black, white, red, blue, green"
    )
    expect(guest("#replay .row.escaped")).to_have_count(1)


def test_a_quick_duel_with_an_escape(visitor, server):
    host, guest = visitor(), visitor(viewport=SMALL).keep_copies()
    the_friend_proposes_a_quick_duel_with_escape(host, guest, server)
    for player in (host, guest):
        player.submit("code", CODE)
    the_others_keys_arrive_beside_your_rows(host, guest)
    the_maker_keeps_a_spare_and_slips_away(host, guest)
    the_faster_player_watches_the_slower(host, guest)
    the_result_is_one_screen(host, guest)
    it_is_shared_as_a_picture_or_else_as_a_text(host, guest)
    the_replay_shows_both_codes(guest)
