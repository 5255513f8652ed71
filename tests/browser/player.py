"""A person at a browser."""

import re

from scoring.keys import keys_for
from tests.browser.waiting import expect
from tests.client import CODE, eventually, get
from tests.visitor import COOKIE, Visitor

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
TOUCH = {"has_touch": True, "is_mobile": True}
BUNDLE = "**/bundle/site.*.js"
NOT_RESTING = "xpath=self::*[not(ancestor-or-self::*[contains(@class, 'resting')])]"
KEEP_COPIES = """addEventListener("copy", () => (window.copied = document.activeElement.value))"""
# The middles of the palette's buttons, once a click on each would reach it.
PALETTE_SPOTS = """(places) => {
    const buttons = [...document.querySelectorAll("#palette button")];
    const spots = places.map((place) => {
        const button = buttons.at(place);
        if (!button || button.matches(":disabled, [aria-disabled=true]")) return null;
        const box = button.getBoundingClientRect();
        const spot = [box.x + box.width / 2, box.y + box.height / 2];
        return button.contains(document.elementFromPoint(...spot)) && spot;
    });
    return spots.every(Boolean) && spots;
}"""


class Player:
    def __init__(self, context, origin):
        self.context, self.origin = context, origin
        self.errors, self.visited, self.has_own_clock = [], set(), False
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("framenavigated", lambda frame: self.visited.add(frame.url))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and self.errors.append(line.text),
        )
        return page

    def can_be_reused(self):
        """Whether `start_afresh` would undo all that a test did."""
        at_home = all(url.startswith((f"{self.origin}/", "about:")) for url in self.visited)
        return at_home and not self.has_own_clock

    def start_afresh(self):
        """In a new tab, with nothing left but the HTTP cache."""
        for page in self.context.pages:
            page.close()
        self.page = self.new_tab()
        self.context.clear_cookies()
        everything = {"origin": self.origin, "storageTypes": "all"}
        self.context.new_cdp_session(self.page).send("Storage.clearDataForOrigin", everything)

    def clear_data(self):
        """The next page in this tab is a first visit. The present one must be the site's."""
        self.page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        self.context.clear_cookies()
        return self

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, name):
        self.click(self.page.get_by_role("button", name=name, exact=True))

    def click(self, target):
        """A click of its own, however soon after the last."""
        target = self(target) if isinstance(target, str) else target
        self.end_the_guard()
        target.locator(NOT_RESTING).click()

    def end_the_guard(self):
        """Any key ends the guard against double taps and presses, which saves waiting for it."""
        self.page.keyboard.press("Shift")

    def follow(self, name):
        self.click(self.page.get_by_role("link", name=name))

    def tool(self, name):
        return self("#dock").get_by_role("button", name=name, exact=True)

    def menu(self, name):
        self.click(".bar [data-opens=menu]")
        self.press(name)

    def settings(self):
        self.click(".bar [data-opens=menu]")
        self.click("#menu [data-opens=settings]")

    def rules(self, group):
        """Open that group of the rules editor, from a start page or from another group."""
        if not self("#rules-editor").is_visible():
            self.click(".more-rules")
        if self("#rules-editor details[open]").count():
            self.click("#rules-editor details[open] summary")
        self.click(f"[data-group={group}] summary")
        return self

    def choose(self, group, *selectors):
        """In that group of the rules editor, and leave the editor open."""
        self.rules(group)
        for selector in selectors:
            self(f"#rules-editor {selector}").check()
        return self

    def done(self):
        """With the rules editor."""
        self.click("#rules-editor footer .button")

    def prefer(self, name, value):
        self.settings()
        self(f"[data-preference={name}]").select_option(value)
        self.page.keyboard.press("Escape")

    def player_link(self):
        self.click(".bar [data-opens=menu]")
        self.follow("Play on another device")
        self.press("Make my link")
        expect(self(".qr")).to_be_visible()
        return self("#player-link").input_value()

    def resign(self):
        self.menu("Resign the match")
        self.press("Resign")

    def go(self, path="/"):
        self.page.goto(self.origin + path)
        return self

    def open(self, url):
        self.page.goto(url)
        self.connected()
        return self

    @property
    def match_id(self):
        self.page.wait_for_url(re.compile(r"/m/\w{12}/$"))
        return self.page.url.split("/")[-2]

    def comes_back(self):
        """To a tab that was out of sight."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def goes_online(self):
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def set_system_time(self, time):
        self.has_own_clock = True
        self.page.clock.set_system_time(time)

    def stop_the_clock(self):
        """Before the page opens: a jump afterwards could look like a silent socket.

        Frames go on, or nothing would be drawn.
        """
        self.has_own_clock = True
        frames = "{requestAnimationFrame, cancelAnimationFrame}"
        self.context.add_init_script(f"window.realFrames = {frames}")
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.context.add_init_script("Object.assign(window, realFrames)")
        return self

    def hurry_until(self, holds):
        """Run a stopped clock on, in steps that leave the network time to answer."""
        eventually(lambda: holds() or self.page.clock.run_for(250))

    def hurry_to(self, selector, text):
        self.hurry_until(self(selector).filter(has_text=text).count)

    def holds_back_the_bundle(self):
        """Keeps its requests waiting, and gives the list of them."""
        waiting = []
        self.page.route(BUNDLE, lambda route: waiting.append(route))
        return waiting

    def connected(self):
        expect(self("body")).to_have_attribute("data-connection", "open")

    def drawn(self):
        """Wait until the page shows all that it knows, before measuring or finding no change."""
        self.page.evaluate("new Promise((done) => requestAnimationFrame(done))")

    def settled(self):
        """Wait until a tap is no longer taken for the second of a double tap."""
        expect(self(".settling, .resting:visible")).to_have_count(0)

    def without_browser(self, server):
        """This player's cookie, if they have one, in a program's hands."""
        cookies = {cookie["name"]: cookie["value"] for cookie in self.context.cookies(self.origin)}
        return Visitor(server, cookies.get(COOKIE))

    def take_cookie(self, same):
        cookie = {"name": COOKIE, "value": same.cookies[COOKIE], "httpOnly": True}
        self.context.add_cookies([cookie | {"url": self.origin}])

    def sit(self, socket):
        """Take the seat of a program's socket. A seat link would load the page twice."""
        same = self.without_browser(socket.server)
        same.post(f"/m/{socket.id}/seat", token=socket.token).raise_for_status()
        self.take_cookie(same)
        self.page.goto(f"{self.origin}/m/{socket.id}/")
        return self._seated(socket)

    def open_seat_link(self, socket):
        self.page.goto(f"{self.origin}/m/{socket.id}/#seat={socket.token}")
        return self._seated(socket)

    def _seated(self, socket):
        expect(self("body")).to_have_attribute("data-you", socket.seat)
        self.connected()
        return self

    def start(self, name="Ada", game=None):
        self.go("/new/")
        if game:
            self.choose("games", f"[value={game}]").done()
        self("[name=name]").fill(name)
        self("#start .go .large").click()
        self.connected()
        return self("#invite-link").input_value()

    def accept(self, link, name="İpek"):
        self.open(link).join(name)

    def join(self, name="İpek"):
        self("[name=name]").fill(name)
        self("#join [name=agree]").click()
        expect(self("#play")).to_be_visible()
        self.connected()

    def at(self, task):
        expect(self("#dock")).to_have_attribute("data-task", task)

    def place(self, pegs):
        """With the mouse. A locator's click on each would cost several times as much."""
        if not pegs:
            return
        places = [-1 if peg is None else peg for peg in pegs]
        self.end_the_guard()
        for spot in eventually(lambda: self.page.evaluate(PALETTE_SPOTS, places)):
            self.page.mouse.click(*spot)

    def submit(self, task, pegs):
        self.at(task)
        self.place(pegs)
        self.click("#main-button")

    def move_on(self):
        self.click("#main-button")

    def next_round(self, last):
        """After the last round, the result comes by itself."""
        if last:
            expect(self("#result")).to_be_visible()
        else:
            self.move_on()

    def answer(self, code, guess):
        black, white = keys_for(code, guess)
        self.submit("keys", [0] * black + [1] * white)

    def says(self, text):
        expect(self("#status")).to_contain_text(text)

    def offers(self, label):
        expect(self(".main-button:visible > span")).to_have_text(label)

    def is_told(self, text):
        expect(self("#toast")).to_contain_text(text)

    def holds(self, *colours):
        """The draft's holes, by colour."""
        labels = [re.compile(f"^[^:]*: {colour or 'not filled'}(,|$)") for colour in colours]
        for hole, label in enumerate(labels):
            expect(self(".editor .hole").nth(hole)).to_have_attribute("aria-label", label)

    def has_meter(self, codes):
        expect(self("#main-board .meter b")).to_have_text(str(codes))

    def keep_copies(self):
        """From here on in this tab, `copied` has the text."""
        self.page.add_init_script(KEEP_COPIES)
        return self

    @property
    def copied(self):
        self.is_told("Copied.")
        return self.page.evaluate("copied")

    def rows(self, board="#main-board"):
        return self(f"{board} .row.played > .spoken")


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def rules_of(server, player):
    return get(server, player.match_id).json()["rules"]


def roles(host, guest):
    """Maker and breaker, as the coin fell."""
    expect(host("#play")).to_be_visible()
    return (host, guest) if host("#dock").get_attribute("data-task") == "code" else (guest, host)


def play_round(maker, breaker, guesses, code=CODE):
    maker.submit("code", code)
    for guess in guesses:
        breaker.submit("guess", guess)
        if guess != code:
            maker.answer(code, guess)
    for player in (maker, breaker):
        player.at("end")
