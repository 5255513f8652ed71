"""A person at a browser."""

import re

from playwright.sync_api import expect

from scoring.keys import keys_for
from tests.client import CODE
from tests.visitor import COOKIE, Visitor

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
TOUCH = {"has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)


class Player:
    def __init__(self, context, origin):
        self.context, self.origin = context, origin
        self.errors = []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and self.errors.append(line.text),
        )
        return page

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tool(self, name):
        return self("#dock").get_by_role("button", name=name, exact=True)

    def menu(self, name):
        self(".bar [data-opens=menu]").click()
        self.press(name)

    def settings(self):
        self(".bar [data-opens=settings]").click()

    def prefer(self, name, value):
        self.settings()
        self(f"[data-preference={name}]").select_option(value)
        self.page.keyboard.press("Escape")

    def resign(self):
        self.menu("Resign the match")
        self.press("Resign")

    def open(self, url):
        self.page.goto(url)
        self.connected()
        return self

    def stop_the_clock(self):
        """Before the page opens: a jump afterwards could look like a silent socket.

        Frames go on, or nothing would be drawn.
        """
        frames = "{requestAnimationFrame, cancelAnimationFrame}"
        self.context.add_init_script(f"window.realFrames = {frames}")
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.context.add_init_script("Object.assign(window, realFrames)")
        return self

    def connected(self):
        expect(self("body")).to_have_attribute("data-connection", "open")
        # The parts that load last fill the rules' line. An invitation does without them.
        expect(self("#rules-line:has-text('·'), #guest:visible").first).to_be_attached()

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

    def sit(self, socket):
        """Take the seat of a program's socket. A seat link would load the page twice."""
        same = self.without_browser(socket.server)
        same.post(f"/m/{socket.id}/seat", token=socket.token).raise_for_status()
        cookie = {"name": COOKIE, "value": same.cookies[COOKIE], "httpOnly": True}
        self.context.add_cookies([cookie | {"url": self.origin}])
        self.page.goto(f"{self.origin}/m/{socket.id}/")
        return self._seated(socket)

    def open_seat_link(self, socket):
        self.page.goto(f"{self.origin}/m/{socket.id}/#seat={socket.token}")
        return self._seated(socket)

    def _seated(self, socket):
        expect(self("body")).to_have_attribute("data-you", socket.seat)
        self.connected()
        return self

    def start(self, name="Ada", preset="standard"):
        self.page.goto(f"{self.origin}/new/")
        self(f"#start [name=preset][value={preset}]").check()
        self("[name=name]").fill(name)
        self("#start .large").click()
        self.connected()
        return self("#invite-link").input_value()

    def accept(self, link, name="İpek"):
        self.open(link)
        self("[name=name]").fill(name)
        self("#join [name=agree]").click()
        expect(self("#play")).to_be_visible()
        self.connected()

    def at(self, task):
        expect(self("#dock")).to_have_attribute("data-task", task)

    def place(self, pegs):
        for peg in pegs:
            self("#palette button").nth(-1 if peg is None else peg).click()

    def submit(self, task, pegs):
        self.at(task)
        self.place(pegs)
        self("#main-button").click()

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

    def rows(self, board="#main-board"):
        return self(f"{board} .row.played > .spoken")


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def roles(host, guest):
    """Maker and breaker, as the coin fell."""
    expect(host("#play")).to_be_visible()
    return (host, guest) if host("#dock").get_attribute("data-task") == "code" else (guest, host)


def play_round(maker, breaker, guesses, code=CODE, by_hand=True):
    maker.submit("code", code)
    for guess in guesses:
        breaker.submit("guess", guess)
        if by_hand and guess != code:
            maker.answer(code, guess)
    for player in (maker, breaker):
        player.at("end")
