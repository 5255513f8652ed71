"""The site fits every screen, in every language, for everyone."""

import pytest
from playwright.sync_api import expect

from mastermind_site.languages import LANGUAGES
from tests.browser import axe
from tests.browser.player import DESKTOP, PHONE
from tests.browser.screens import EXTREME, every_screen
from tests.client import CODE, MISS, create, guessing, playing

SMALL, SIDEWAYS = {"width": 320, "height": 568}, {"width": 640, "height": 360}
OVERFLOWING = """() =>
    [...document.querySelectorAll(
        "html, dialog[open], .board, .row, .button, .card, #dock, .timed .player, #coach")]
    .filter((e) => e.checkVisibility() && (e.scrollWidth > e.clientWidth + 1
        || (e.matches(".board") && e.scrollHeight > e.clientHeight + 1)))
    .map((e) => e.outerHTML.slice(0, 100))"""


@pytest.mark.parametrize(("theme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing(visitor, server, theme, viewport):
    player, found = visitor(viewport=viewport), {}
    for screen in every_screen(player, server):
        # Each screen in both themes; the second needs only its colours checked.
        other = {"light": "dark", "dark": "light"}[theme]
        for scheme, rules in ((theme, axe.WCAG), (other, ["color-contrast"])):
            player.page.emulate_media(color_scheme=scheme)
            if violations := axe.violations(player.page, rules):
                found[screen, scheme] = violations
    assert found == {}


def test_axe_would_find_something(visitor):
    page = visitor().page
    page.set_content('<button></button><p style="color: #eee">Faint</p>')
    assert axe.violations(page).keys() >= {"button-name", "color-contrast"}


@pytest.mark.parametrize("language", [code for code, _ in LANGUAGES if code != "en"])
def test_nothing_overflows_at_320_px(visitor, server, language):
    player = visitor(viewport=SMALL, locale=language, has_touch=True)
    found = {}
    for screen in every_screen(player, server):
        expect(player("html")).to_have_attribute("lang", language)
        if overflowing := player.page.evaluate(OVERFLOWING):
            found[screen] = overflowing
    assert found == {}


def test_every_screen_fits_sideways_at_320_px_and_with_text_at_twice_the_size(visitor, server):
    """In one walk, since a walk is dear. It is clicked through sideways."""
    player, found = visitor(viewport=SIDEWAYS, has_touch=True), {}
    settings = player.context.new_cdp_session(player.page)
    for screen in every_screen(player, server):
        for viewport, font in ((SMALL, 16), (PHONE, 32), (SIDEWAYS, 16)):
            player.page.set_viewport_size(viewport)
            settings.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
            expect(player("html")).to_have_css("font-size", f"{font}px")
            for _ in ("the page draws", "the board measures itself"):
                player.drawn()
            if overflowing := player.page.evaluate(OVERFLOWING):
                found[screen, viewport["width"]] = overflowing
        if player("#main-button").is_visible():
            expect(player("#main-button")).to_be_in_viewport(ratio=0.99)
            status, dock = (player(part).bounding_box() for part in ("#status", "#dock"))
            assert status["y"] + status["height"] <= dock["y"] + 1, screen
    assert found == {}


def test_an_outdated_browser_gets_a_plain_message_and_nothing_else(visitor, server):
    player = visitor()
    player.context.add_init_script("CSS.supports = () => false")
    for path in ("/", f"/m/{guessing(server)[0].id}/"):
        player.page.goto(player.origin + path)
        expect(player(".too-old")).to_contain_text("This browser is too old for the game")
        shown = player("body > :visible").evaluate_all("(all) => all.map((e) => e.tagName)")
        assert shown == ["P"], path


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 800)])
def test_row_palette_and_button_are_in_sight_on_extreme(visitor, server, size):
    maker, breaker = playing(server, preset="extreme")
    maker.do("set_code", round=1, code=EXTREME)
    for row in range(1, 26):
        breaker.do("guess", round=1, row=row, pegs=[row % 10] * 7)
    player = visitor(viewport={"width": size[0], "height": size[1]}, has_touch=True).sit(breaker)
    controls = player(".editor .hole, #palette button, #main-button").all()
    assert len(controls) == 7 + 10 + 1
    last_row = player("#main-board .row.played").last.locator(".hole, .number").all()
    for targets, least in ((controls, 40), (last_row, 24)):
        for target in targets:
            expect(target).to_be_in_viewport(ratio=0.99)
            box = target.bounding_box()
            assert min(box["width"], box["height"]) >= least
    assert player.page.evaluate(OVERFLOWING) == []


def test_a_small_phone_shows_seven_played_rows_at_once(visitor, server):
    _, breaker = guessing(server, rules={"keys": "automatic"})
    player = visitor().sit(breaker)
    for row in range(1, 8):
        breaker.do("guess", round=1, row=row, pegs=MISS)
    player.says("row 8")
    for row in player("#main-board .row.played").all():
        expect(row).to_be_in_viewport(ratio=1)
    assert player("#main-board .row .peg").first.bounding_box()["width"] >= 24


def test_each_player_switches_to_their_own_language(visitor, server):
    maker, breaker = guessing(server)
    player, friend = visitor(locale="tr").sit(breaker), visitor().sit(maker)
    expect(player("#palette button").nth(2)).to_have_attribute("aria-label", "kırmızı")
    player.settings()
    player.press("Slovenščina")
    expect(player("html")).to_have_attribute("lang", "sl")
    player.connected()
    hints = []
    for peg in range(4):
        player.place([peg])
        expect(player("#main-button")).to_contain_text(str(4 - peg))
        hints.append(player("#main-button").inner_text().replace(str(4 - peg), "n"))
    assert hints[0] == hints[1] != hints[2] != hints[3]  # 4 and 3, the dual, the singular
    friend.says("is working on row 1")


def test_pegs_differ_without_colour(visitor, server):
    _, breaker = guessing(server, rules={"colours": 10})
    player = visitor().sit(breaker)
    marks = """(pegs) => pegs.map((peg) => getComputedStyle(peg, "::after"))
        .map((s) => s.content + s.maskImage)"""
    seen = set()
    for labels in ("symbols", "digits", "letters"):
        player.prefer("labels", labels)
        seen |= set(player("#palette .peg").evaluate_all(marks))
    assert len(seen) == 30


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_honoured(visitor, server, motion, moves):
    _, breaker = guessing(server)
    player = visitor(reduced_motion=motion).sit(breaker)
    player.page.evaluate("""() => {
        window.moved = new Set();
        new MutationObserver(() => document.getAnimations().forEach((a) =>
            moved.add(a.animationName ?? a.transitionProperty ?? a.id))
        ).observe(document.body, {subtree: true, attributes: true});
    }""")
    player.submit("guess", CODE)
    player.at("end")
    moved = set(player.page.evaluate("[...moved]"))
    assert moved >= {"drop", "key", "transform", "hop"} if moves else not moved


def test_the_match_page_asks_no_other_host(visitor, server):
    """From the invitation to the board."""
    link = f"/m/{create(server)['id']}/"
    player, asked = visitor(), []
    player.page.on("request", lambda request: asked.append(request.url))
    player.accept(player.origin + link)
    expect(player("#open-talk")).to_be_visible()  # the last modules have come
    assert all(url.startswith(player.origin) for url in asked)
