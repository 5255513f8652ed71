"""The site fits every screen, in every language, for everyone."""

from tests.browser import axe, widest
from tests.browser.player import DESKTOP, PHONE
from tests.browser.screens import OVERFLOWING, SIDEWAYS, SMALL, every_screen
from tests.browser.waiting import expect
from tests.challenges.client import Challenge
from tests.client import MISS, guessing, playing
from tests.server import command_with

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile Safari/604.1"
IPHONE_APP = """Object.assign(navigator,
    {standalone: true, canShare: () => true, share: async (data) => (window.shared = data)})"""
TOO_WIDE = """() => document.body.matches(".match") ? [] :
    [...document.querySelectorAll("html, main, .face, .button, .tile, .rule")]
    .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.outerHTML.slice(0, 100))"""
# One frame for the page to draw, and one for the board to measure itself.
FONT_ONCE_DRAWN = """async () => {
    for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
    return getComputedStyle(document.documentElement).fontSize;
}"""


class Inspector:
    """Looks at a screen in every size and theme, and leaves it sideways, under a finger."""

    def __init__(self, player):
        self.player, self.page, self.found = player, player.page, {}
        self.devtools = player.context.new_cdp_session(player.page)
        self.scheme = "light"

    def inspect(self, screen):
        self.screen = screen
        self.check_fit(SIDEWAYS)
        self.check_dock()
        self.check_fit(PHONE, font=32)
        self.check_fit(SMALL)
        self.note("too wide", self.page.evaluate(TOO_WIDE))
        self.set_touch(False)
        self.check_with_axe()
        self.switch_theme()
        self.resize(DESKTOP)
        self.check_with_axe()
        self.set_touch(True)
        self.resize(SIDEWAYS)

    def note(self, check, flaws):
        if flaws:
            self.found[self.screen, check] = flaws

    def set_touch(self, enabled):
        self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": enabled})
        assert self.page.evaluate("matchMedia('(pointer: coarse)').matches") is enabled

    def resize(self, viewport, font=16):
        self.page.set_viewport_size(viewport)
        self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
        assert self.page.evaluate(FONT_ONCE_DRAWN) == f"{font}px"

    def check_fit(self, viewport, font=16):
        self.resize(viewport, font)
        self.note(f"overflow at {viewport['width']}", self.page.evaluate(OVERFLOWING))

    def check_dock(self):
        player = self.player
        if player("#main-button").is_visible():
            expect(player("#main-button")).to_be_in_viewport(ratio=0.99)
            status, dock = (player(part).bounding_box() for part in ("#status", "#dock"))
            assert status["y"] + status["height"] <= dock["y"] + 1, self.screen

    def check_with_axe(self):
        width = self.page.viewport_size["width"]
        self.page.evaluate("scrollTo(0, document.body.scrollHeight)")  # out from under the foot
        self.note(f"{self.scheme} at {width}", axe.violations(self.page))

    def switch_theme(self):
        """It stays on for the next screen, so that each size meets both themes."""
        self.scheme = {"light": "dark", "dark": "light"}[self.scheme]
        self.page.emulate_media(color_scheme=self.scheme)


def test_every_screen_passes_axe_and_fits_in_any_language(visitor, own_server, tmp_path):
    texts = {"LOCALE_PATHS": [widest.write_catalogues(tmp_path / "locale")]}
    server = own_server(command=command_with({"mastermind_site.settings": texts}))
    address = f"http://mastermind.test:{server.port}"
    player = visitor(at=address, viewport=SIDEWAYS, locale=widest.LANGUAGE)
    player.page.set_content('<button></button><p style="color: #eee">Faint</p>')
    assert axe.violations(player.page).keys() >= {"button-name", "color-contrast"}  # it can fail
    expect(player.go()(".newcomer")).to_contain_text(widest.of("How to play"))
    inspector = Inspector(player)
    inspector.set_touch(True)
    for screen in every_screen(player, server):
        assert player.page.evaluate("document.documentElement.lang") == widest.LANGUAGE
        inspector.inspect(screen)
    assert inspector.found == {}


def where_push_cannot_work_a_line_says_why(plain, iphone, server):
    maker, breaker = playing(server)
    maker.close()
    for player, cause in ((plain, "need https"), (iphone, "home screen")):
        expect(player.sit(breaker)("#push-offer")).to_be_visible()
        expect(player("#push-offer p")).to_contain_text(cause)
        expect(player("#push-offer .button")).to_be_hidden()
        expect(player("#main-button")).to_contain_text("Nudge")
    iphone.click("#push-offer a")
    expect(iphone("#install-steps")).to_be_in_viewport()


def an_iphones_app_hands_a_download_to_the_share_sheet(iphone, server):
    iphone.page.add_init_script(IPHONE_APP)
    teacher = iphone.without_browser(server)
    iphone.go(Challenge.made_by(teacher).path)
    address = iphone.page.url
    iphone("a[download]").first.dispatch_event("click")
    iphone.page.wait_for_function("() => window.shared?.files[0].size > 0")
    assert iphone.page.url == address


def test_a_browser_that_cannot_notify_or_is_too_old_to_play_is_told_why(visitor, server):
    player, iphone = visitor(), visitor(at=server.url, user_agent=IPHONE)
    where_push_cannot_work_a_line_says_why(player, iphone, server)
    an_iphones_app_hands_a_download_to_the_share_sheet(iphone, server)
    player.page.add_init_script("CSS.supports = () => false")
    for path in ("/", f"/m/{guessing(server)[0].id}/"):
        expect(player.go(path)(".too-old")).to_contain_text("This browser is too old for the game")
        shown = player("body > :visible").evaluate_all("(all) => all.map((e) => e.tagName)")
        assert shown == ["P"], path


def test_each_player_has_their_own_language_with_its_plurals_and_dates(visitor, server):
    maker, breaker = guessing(server)
    player = visitor(locale="tr", timezone_id="Europe/Prague").sit(breaker)
    friend = visitor().sit(maker)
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

    breaker.do("guess", round=1, row=1, pegs=MISS)
    when = "2020-12-24 23:30:00+00:00"
    server.sql(f"UPDATE games_match SET created_at = '{when}' WHERE id = '{breaker.id}'")
    player.go(f"/friends/{breaker.id}/").settings()
    player.press("Čeština")
    expect(player("#matches time")).to_contain_text("25. prosince")
