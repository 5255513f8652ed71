"""The board is all in sight, holds still, and its keys can be read."""

import pytest
from playwright.sync_api import expect

from tests.client import CODE, MISS, Socket, age_rows, guessing, playing

AUTOMATIC = {"keys": "automatic"}
# What is wrong with the board as it stands, as a list of words.
FLAWS = """() => {
    const box = (part) => part.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)];
    const scrolls = (part) => part.scrollHeight > part.clientHeight + 1;
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const rows = all("[data-row]").sort((a, b) => a.dataset.row - b.dataset.row).map(box);
    const covers = all(".moment, #toast p, #notice.showing, .reaction");
    const kept = all("#status, #main-board .played > :is(.guess, .answer)");
    return [
        all("html, #main-board .scroller").some(scrolls) && "it scrolls",
        rows.length !== 12 && `${rows.length} rows`,
        rows.some((row, at) => at && row.top >= rows[at - 1].top) && "row 1 isn't lowest",
        rows[0].bottom > box(all("#dock")[0]).top && "the dock covers row 1",
        ...covers.filter((cover) => kept.some((part) => overlap(box(cover), box(part))))
            .map((cover) => `covered by ${cover.textContent}`),
    ].filter(Boolean);
}"""
PIXEL = """async (png) => {
    const bytes = Uint8Array.from(png);
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""


def flaws(player):
    player.drawn()
    return player.page.evaluate(FLAWS)


def is_at_row(player, row):
    expect(player("[data-row][aria-current]")).to_have_attribute("data-row", str(row))


@pytest.mark.parametrize("preset", ["standard", "advanced"])
def test_twelve_rows_never_scroll_on_a_small_phone(visitor, server, preset):
    maker, breaker = guessing(server, preset=preset)
    making, breaking = (visitor(has_touch=True).sit(seat) for seat in (maker, breaker))
    for row in range(1, 13):
        for player in (breaking, making):
            is_at_row(player, row)
            assert flaws(player) == [], row
        breaker.do("guess", round=1, row=row, pegs=MISS)
        if row == 12:  # the last row needs no answer
            break
        making.at("keys")
        is_at_row(making, row)
        expect(breaking.rows()).to_have_count(row)
        assert flaws(making) == flaws(breaking) == [], row
        maker.do("keys", round=1, row=row, black=1, white=1)
        expect(breaking(".keyed")).to_have_count(row)
    for player in (breaking, making):
        player.at("end")
        expect(player("[data-row][aria-current]")).to_have_count(0)
        assert flaws(player) == []


@pytest.mark.parametrize("rows", [1, 8, 11])
def test_no_card_or_notice_covers_a_played_row_or_the_status(visitor, server, rows):
    maker, breaker = playing(server, name="Wolfeschlegelsteinhausenberger", rules=AUTOMATIC)
    player = visitor().stop_the_clock().sit(breaker)  # so that what is shown stays
    expect(player(".moment")).to_contain_text("Coin toss")
    assert flaws(player) == []
    maker.do("set_code", round=1, code=CODE)
    for row in range(1, rows + 1):
        breaker.do("guess", round=1, row=row, pegs=CODE if row == rows else MISS)
    maker.do("call_off")
    maker.do("chat", text="👏")
    maker.do("chat", text="Well played! " * 20)
    for shown in (".moment", "#notice.showing", ".reaction", "#toast p"):
        expect(player(shown)).to_be_attached()
    assert flaws(player) == []
    maker.do("play_on")
    player.is_told("not called off. Play on.")
    assert flaws(player) == []


@pytest.mark.parametrize("role", ["maker", "breaker"])
def test_the_dock_holds_still_through_a_round(visitor, server, role):
    maker, breaker = playing(server)
    own, friend = (maker, breaker) if role == "maker" else (breaker, maker)
    player = visitor(has_touch=True).sit(own)
    boxes = {}

    def measure(moment):
        player.drawn()
        boxes[moment] = [player(part).bounding_box() for part in ("#dock", "#main-button")]

    measure("coding")
    maker.do("set_code", round=1, code=CODE)
    is_at_row(player, 1)
    measure("guessing")
    if role == "breaker":
        player.press("Notes")
        measure("notes")
        player.press("Notes")
    breaker.do("guess", round=1, row=1, pegs=MISS)
    expect(player.rows()).to_have_count(1)
    measure("keying")
    if role == "breaker":
        age_rows(breaker, 31)
        player.page.reload()
        player.offers("Get the keys now")
        measure("tired of waiting")
    maker.do("keys", round=1, row=1, black=1, white=1)
    friend.do("call_off")
    expect(player("#notice")).to_contain_class("showing")
    measure("a banner")
    friend.close()
    expect(player(".absent")).to_have_count(1)
    measure("the friend away")
    Socket(server, breaker.id, breaker.token).do("guess", round=1, row=2, pegs=CODE)
    player.at("end")
    measure("the end")
    assert boxes == dict.fromkeys(boxes, boxes["coding"])


@pytest.fixture
def keyed(server):
    """The breaker's socket, with one black and one white key in row 1."""
    _, breaker = guessing(server, rules=AUTOMATIC)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    return breaker


def luminance(player, target, across, down):
    """Of the pixel that is really drawn at that part of an element."""
    box = target.bounding_box()
    spot = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
    png = player.page.screenshot(clip=spot | {"width": 1, "height": 1})
    parts = [part / 255 for part in player.page.evaluate(PIXEL, list(png))]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_black_and_white_keys_stand_out_from_their_tray(visitor, keyed):
    player = visitor(device_scale_factor=3).sit(keyed)
    pins = player(".keyed .pins .key")
    for theme in ("light", "dark"):
        player.page.emulate_media(color_scheme=theme)
        black, white = (luminance(player, pins.nth(pin), 0.5, 0.55) + 0.05 for pin in (0, 1))
        tray = luminance(player, pins.last, 0.75, 0.2) + 0.05  # beside an empty socket
        assert min(tray / black, white / tray) >= 3, theme
    expect(player("meta[name=darkreader-lock]")).to_be_attached()  # it would paint white black


def test_keys_are_pins_or_digits_and_never_both(visitor, keyed):
    player = visitor().sit(keyed)
    shown = player(".keyed .keys :is(.black, .white):visible")
    expect(shown).to_have_text(["", ""])
    keyed.do("guess", round=1, row=2, pegs=[0, 1, 2, 4, 3])
    expect(shown).to_have_text([""] * 7)
    player.prefer("keys", "digits")
    expect(shown).to_have_text(["1", "1", "3", "2"])


def test_the_first_keys_ever_are_explained_and_later_ones_on_a_tap(visitor, server):
    _, breaker = guessing(server, rules=AUTOMATIC)
    player = visitor().sit(breaker)
    player.submit("guess", MISS)
    meaning = player("#main-board .meaning")
    expect(player("[data-row='1'] .meaning span")).to_have_text(
        ["1 × right colour, right place", "1 × right colour, wrong place"]
    )
    breaker.do("guess", round=1, row=2, pegs=[0, 1, 2, 4, 3])
    is_at_row(player, 3)
    expect(meaning).to_have_count(0)
    player("[data-row='2'] .keys").click()
    expect(player("[data-row='2'] .meaning")).to_contain_text("3 × right colour, right place")
    player("[data-row='2'] .keys").click()
    expect(meaning).to_have_count(0)
    _, breaker = guessing(server, rules=AUTOMATIC)
    player.sit(breaker).submit("guess", MISS)
    expect(player(".keyed")).to_have_count(1)
    expect(meaning).to_have_count(0)


def test_the_selected_hole_is_marked_in_forced_colours(visitor, keyed):
    player = visitor(forced_colors="active").sit(keyed)
    hole = player(".editor .hole").nth(3)
    ring = """(hole) => {
        const ring = getComputedStyle(hole, "::before");
        const row = getComputedStyle(hole.closest(".row"), "::before");
        return ring.content !== "none" && parseFloat(ring.borderTopWidth) >= 2
            && ring.borderTopColor !== row.backgroundColor;
    }"""
    assert not hole.evaluate(ring)
    hole.click()
    expect(hole).to_have_attribute("aria-pressed", "true")
    assert hole.evaluate(ring)
