"""The board is all in sight, holds still, and can be read by everyone."""

import pytest

from tests.browser.player import DESKTOP, PHONE, centre
from tests.browser.screens import EXTREME, IS_ON_TOP, OVERFLOWING, SIDEWAYS, SMALL
from tests.browser.waiting import expect
from tests.client import CODE, MISS, Socket, age_rows, guessing, lobby, playing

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
    const kept = all(".bar, #status, #main-board .played > :is(.guess, .answer)");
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
NOTE_MOTION = """() => {
    window.moved = new Set();
    new MutationObserver(() => document.getAnimations().forEach((a) =>
        moved.add(a.animationName ?? a.transitionProperty ?? a.id))
    ).observe(document.body, {subtree: true, attributes: true});
}"""


def flaws(player):
    player.drawn()
    return player.page.evaluate(FLAWS)


def is_at_row(player, row):
    expect(player("[data-row][aria-current]")).to_have_attribute("data-row", str(row))


def twelve_rows_never_scroll(making, breaking, maker, breaker):
    making.sit(maker)
    breaking.sit(breaker)
    for row in range(1, 13):
        for player in (breaking, making):
            is_at_row(player, row)
            assert flaws(player) == [], row
        if row == 8:
            played_rows_are_whole_and_large(breaking)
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


def played_rows_are_whole_and_large(player):
    for row in player("#main-board .row.played").all():
        expect(row).to_be_in_viewport(ratio=1)
    assert player("#main-board .row .peg").first.bounding_box()["width"] >= 24


def row_palette_and_button_are_in_sight_on_extreme(player, server):
    maker, breaker = playing(server, preset="extreme")
    maker.do("set_code", round=1, code=EXTREME)
    for row in range(1, 26):
        breaker.do("guess", round=1, row=row, pegs=[row % 10] * 7)
    for viewport in (SMALL, PHONE, SIDEWAYS, DESKTOP):
        player.page.set_viewport_size(viewport)
        controls = player.sit(breaker)(".editor .hole, #palette button, #main-button").all()
        assert len(controls) == 7 + 10 + 1
        last_row = player("#main-board .row.played").last.locator(".hole, .number").all()
        holes, buttons = controls[:7], controls[7:]
        # Seven holes in line with their rows can't each be as wide as a finger.
        for targets, width, height in ((buttons, 40, 40), (holes, 30, 40), (last_row, 30, 32)):
            for target in targets:
                expect(target).to_be_in_viewport(ratio=0.99)
                box = target.bounding_box()
                assert (box["width"] >= width, box["height"] >= height) == (True, True), box
        middles = [[centre(hole)[0] for hole in row] for row in (holes, last_row[:7])]
        assert middles[0] == pytest.approx(middles[1], abs=1)
        assert player.page.evaluate(OVERFLOWING) == []


def the_board_shows_what_a_code_may_hold(player, signs):
    shown = player("#allows .pegs").evaluate_all("(all) => all.map((e) => e.dataset.sign)")
    assert shown == signs
    expect(player("#allows")).to_be_in_viewport(ratio=1)


def the_tally_is_in_sight_and_the_longest_name_fits(player, server):
    _, own = lobby(server, name="W" * 30)
    own.do("agree", proposal=1)
    own.do("resign")
    player.sit(own)
    for viewport in (SMALL, SIDEWAYS):
        player.page.set_viewport_size(viewport)
        expect(player("#so-far summary")).to_be_in_viewport(ratio=1)
        assert player("#so-far summary").evaluate(IS_ON_TOP)
        assert player.page.evaluate(OVERFLOWING) == []


def test_a_small_phone_has_twelve_rows_in_sight_and_the_controls_of_extreme(visitor, server):
    making, breaking = visitor(has_touch=True), visitor(has_touch=True)
    for preset, signs in (("standard", ["✕"]), ("advanced", ["✓", "✓"])):
        twelve_rows_never_scroll(making, breaking, *guessing(server, preset=preset))
        the_board_shows_what_a_code_may_hold(
            breaking.sit(guessing(server, preset=preset)[1]), signs
        )
    row_palette_and_button_are_in_sight_on_extreme(breaking, server)
    the_tally_is_in_sight_and_the_longest_name_fits(making, server)


def nothing_covers_a_played_row_or_the_status(player, server, rows):
    maker, breaker = playing(server, name="Wolfeschlegelsteinhausenberger", rules=AUTOMATIC)
    player.sit(breaker)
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


def the_dock_holds_still_through_a_round(player, server, role):
    maker, breaker = playing(server)
    own, friend = (maker, breaker) if role == "maker" else (breaker, maker)
    player.sit(own)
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


def test_cards_and_notices_cover_no_row_and_never_move_the_dock(visitor, server):
    player = visitor().stop_the_clock()  # so that what is shown stays
    for rows in (1, 8, 11):
        nothing_covers_a_played_row_or_the_status(player, server, rows)
    player = visitor(has_touch=True)
    for role in ("maker", "breaker"):
        the_dock_holds_still_through_a_round(player, server, role)


def luminance(player, target, across, down):
    """Of the pixel that is really drawn at that part of an element."""
    box = target.bounding_box()
    spot = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
    png = player.page.screenshot(clip=spot | {"width": 1, "height": 1})
    parts = [part / 255 for part in player.page.evaluate(PIXEL, list(png))]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def keys_stand_out_from_their_tray(player):
    pins = player("[data-row='1'] .pins .key")
    for theme in ("light", "dark"):
        player.page.emulate_media(color_scheme=theme)
        black, white = (luminance(player, pins.nth(pin), 0.5, 0.55) + 0.05 for pin in (0, 1))
        tray = luminance(player, pins.last, 0.75, 0.2) + 0.05  # beside an empty socket
        assert min(tray / black, white / tray) >= 3, theme
    expect(player("meta[name=darkreader-lock]")).to_be_attached()  # it would paint white black


def the_first_keys_are_explained_and_later_ones_on_a_tap(player, breaker):
    player.submit("guess", MISS)
    meaning = player("#main-board .meaning")
    expect(player("[data-row='1'] .meaning > span")).to_have_text(
        ["1 × right colour, right place", "1 × right colour, wrong place"]
    )
    breaker.do("guess", round=1, row=2, pegs=[0, 1, 2, 4, 3])
    is_at_row(player, 3)
    expect(meaning).to_have_count(0)
    player.click("[data-row='2'] .keys")
    expect(player("[data-row='2'] .meaning")).to_contain_text("3 × right colour, right place")
    player.click("[data-row='2'] .keys")
    expect(meaning).to_have_count(0)


def keys_are_pins_or_digits_and_never_both(player):
    shown = player(".keyed .keys :is(.black, .white):visible")
    expect(shown).to_have_text([""] * 7)
    player.prefer("keys", "digits")
    expect(shown).to_have_text(["1", "1", "3", "2"])


def the_selected_hole_is_marked_in_forced_colours(player):
    player.page.emulate_media(forced_colors="active")
    hole = player(".editor .hole").nth(3)
    ring = """(hole) => {
        const ring = getComputedStyle(hole, "::before");
        const row = getComputedStyle(hole.closest(".row"), "::before");
        return ring.content !== "none" && parseFloat(ring.borderTopWidth) >= 2
            && ring.borderTopColor !== row.backgroundColor;
    }"""
    assert not hole.evaluate(ring)
    player.click(hole)
    expect(hole).to_have_attribute("aria-pressed", "true")
    assert hole.evaluate(ring)
    player.page.emulate_media(forced_colors="none")


def ten_pegs_differ_without_colour(player):
    marks = """(pegs) => pegs.map((peg) => getComputedStyle(peg, "::after"))
        .map((s) => s.content + s.clipPath)"""
    seen = set()
    for labels in ("symbols", "digits", "letters"):
        player.prefer("labels", labels)
        seen |= set(player("#palette .peg").evaluate_all(marks))
    assert len(seen) == 30


def motion_in_breaking_the_code(player):
    player.page.evaluate(NOTE_MOTION)
    player.submit("guess", CODE)
    player.at("end")
    return set(player.page.evaluate("[...moved]"))


def test_keys_and_pegs_can_be_read_without_colour_or_motion(seen_browser, visitor, server):
    _, breaker = guessing(server, rules=AUTOMATIC)
    player = visitor(browser=seen_browser, device_scale_factor=3).sit(breaker)
    the_first_keys_are_explained_and_later_ones_on_a_tap(player, breaker)
    keys_stand_out_from_their_tray(player)
    keys_are_pins_or_digits_and_never_both(player)
    player.prefer("keys", "pins")  # hidden pins couldn't move anyway
    assert not motion_in_breaking_the_code(player)

    player.page.emulate_media(reduced_motion="no-preference")
    player.sit(guessing(server)[1])
    assert motion_in_breaking_the_code(player) >= {"drop", "key", "transform", "hop"}

    player.page.emulate_media(reduced_motion="reduce")
    player.sit(guessing(server, rules=AUTOMATIC | {"colours": 10})[1]).submit("guess", MISS)
    expect(player(".keyed")).to_have_count(1)
    expect(player("#main-board .meaning")).to_have_count(0)  # only the first keys ever
    the_selected_hole_is_marked_in_forced_colours(player)
    ten_pegs_differ_without_colour(player)
