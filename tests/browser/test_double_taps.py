"""A double tap on any button of a whole match gives what one tap gives."""

import json
import time

from tests.browser.player import TOUCH, centre, roles
from tests.browser.waiting import expect
from tests.client import guessing, seated

CODE, MISS = [0, 1, 2, 3], [0, 2, 4, 4]  # one black, one white
MAIN, CLOSE = ".main-button:visible", "dialog[open] [data-closes]"
TALL = {"width": 360, "height": 900}  # so that the menu leaves its button uncovered
NO_DIALOG = "body:not(:has(dialog[open]))"
SHOWN = """() => [location.href, ...[...document.querySelectorAll(
    "dialog[open], details[open], :checked, [aria-pressed=true], h1, .main-button > span, #eye"
)].filter((part) => part.checkVisibility())
    .map((part) => part.matches("dialog") ? part.id : part.value || part.textContent)]"""

# The page would ask again after a pause, but its clock is stopped.
REVIEWED = "fetch(`/api/v1/matches/${location.pathname.slice(3)}rounds/1/review`).then(String)"


def button(name):
    return f"role=button[name='{name}']"


def main(label):
    return f"{MAIN}:has-text('{label}')"


def opened(dialog):
    return f"#{dialog}[open]"


class DoubleTapper:
    """Follows a tap with one that comes before any answer, and one that comes after it.

    The page's clock is stopped, so a slow machine can't make separate taps of them.
    """

    def __init__(self, player):
        self.player = player.stop_the_clock()
        self.sent, self.devtools = [], player.context.new_cdp_session(player.page)
        player.page.on("websocket", lambda socket: socket.on("framesent", self._note_frame))
        player.page.on("request", self._note_request)

    def _note_frame(self, frame):
        if (kind := json.loads(frame)["type"]) not in ("ping", "draft"):
            self.sent.append(kind)

    def _note_request(self, request):
        if request.method == "POST":
            self.sent.append("post")

    def __call__(self, target, shows, sends=None, with_words=True):
        """The words change by themselves while the friend's page is on its way too."""
        player, page = self.player, self.player.page
        expect(player(target)).to_be_enabled()
        page.clock.run_for(500)
        player.settled()
        player(target).scroll_into_view_if_needed()
        spot = centre(player(target))
        self.sent.clear()
        # New pages are held back: a tap on a page that is being replaced may never return.
        self.devtools.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})
        for _ in range(2):
            page.touchscreen.tap(*spot)
        self.devtools.send("Fetch.disable")
        answered = self._arrive(shows)
        page.clock.run_for(120)
        page.touchscreen.tap(*spot)
        compared = None if with_words else 1
        assert self._arrive(shows)[:compared] == answered[:compared], target
        assert self.sent == ([sends] if sends else []), target
        page.clock.run_for(500)

    def _arrive(self, shows):
        player = self.player
        expect(player(shows)).to_be_visible()
        player.page.wait_for_load_state()
        if player("body.match").count():
            player.connected()
        player.drawn()
        return player.page.evaluate(SHOWN)


def agree(host, guest):
    host.player.page.goto(host.player.origin)
    host("a[href='/new/']", "#start")
    host(button("More rules"), opened("rules-editor"))
    host("[data-group=games] summary", "#rules-editor details[open]")
    host(".option:has([value=classic])", ".option:has([value=classic]:checked)")
    host(button("Done"), NO_DIALOG)
    host.player("[name=name]").fill("Ada")
    host(button("Get the link"), main("Send the link"), "post")
    host("#invite-link", "#toast p")
    host(main("Send the link"), "#toast p")
    host(button("Menu"), opened("menu"))
    host(button("Cancel the invitation"), opened("confirm"))
    host(button("Go back"), NO_DIALOG)
    guest.player.open(host.player.page.url)("[name=name]").fill("İpek")
    guest(button("Suggest other rules"), opened("rules-editor"))
    guest("[data-group=board] summary", "#rules-editor details[open]")
    guest.player("[name=rows]").fill("8")
    guest(button("Propose these rules"), main("Waiting for Ada"), "post")
    host(main("Accept and play"), "#play", "agree")


def first_round(maker, breaker):
    maker(button("Random"), main("Hide the code"))
    maker(button("Clear"), main("4 holes to fill"))
    maker("#eye", "#eye:has-text('Show')")
    maker.player.place(CODE)
    maker(main("Hide the code"), main("Waiting for"), "set_code")
    maker("#dock-reactions button >> nth=0", ".reaction", "chat")
    maker(button("Count for me"), button("I’ll count again"), "auto_keys")
    maker(button("I’ll count again"), button("Count for me"), "hand_keys")
    breaker(button("Notes"), "#palette.noting")
    breaker(button("Notes"), "#palette:not(.noting)")
    breaker.player.place(MISS)
    breaker(main("Send row"), main("Waiting for keys"), "guess")
    maker.player.at("keys")
    maker.player.place([0, 1])
    maker(main("Send keys"), main("Waiting for"), "keys")
    breaker(button("Copy row 1"), main("Send row"))
    breaker(main("Send row"), opened("confirm"))
    breaker(button("Go back"), NO_DIALOG)
    breaker(button("Clear"), main("4 holes to fill"))
    breaker.player.place(CODE)
    breaker(main("Send row"), main("Hide your code"), "guess")


def between_rounds(maker, breaker):
    maker(button("Rounds"), opened("rounds"))
    maker("#rounds .round-line", opened("replay"))
    maker(button("Copy grid"), "#toast p")
    maker(CLOSE, NO_DIALOG)
    maker.player.page.evaluate(REVIEWED)
    maker(button("Review"), "#review[data-ready]")
    maker(".back", main("Next round"))
    maker(main("Next round"), main("Waiting for"))
    maker("#open-talk", opened("talk"))
    maker.player("#message").fill("Well done")
    maker("#talk form button", "#messages p:not(.unconfirmed):has-text('Well done')", "chat")
    maker(CLOSE, NO_DIALOG)
    maker(button("Menu"), opened("menu"))
    maker(button("Language and settings"), opened("settings"))
    maker("label:has([data-preference=sound])", "[data-preference=sound]:not(:checked)")
    maker(CLOSE, NO_DIALOG)
    maker(button("Menu"), opened("menu"))
    maker(button("Ask to call the match off"), "#notice.showing", "call_off")
    breaker(button("Answer"), opened("confirm"))
    breaker(button("Play on"), "body:not(:has(#notice.showing))", "play_on")
    breaker(main("Hide your code"), main("4 holes to fill"))


def last_round(maker, breaker):
    maker.player.place(CODE)
    maker(main("Hide the code"), main("Waiting for"), "set_code")
    expect(breaker.player(main("4 holes to fill"))).to_be_visible()
    breaker(button("Menu"), opened("menu"))
    breaker(button("Give up this round"), opened("confirm"))
    breaker(button("Give up"), main("See the result"), "give_up")
    for each in (maker, breaker):
        each(main("See the result"), "#so-far summary")


def rematch(host, guest):
    first = host.player.page.url
    host("#so-far summary", "#so-far table")
    host(main("Rematch:"), button("Withdraw"), "rematch")
    guest(button("No, thanks"), main("Rematch:"), "no_rematch")
    host(main("Rematch:"), button("Withdraw"), "rematch")
    expect(guest.player(main("Accept the rematch"))).to_be_visible()
    host(button("Withdraw"), main("Rematch:"), "no_rematch")
    guest(main("Rematch:"), button("Withdraw"), "rematch")
    host(main("Accept the rematch"), "#play", "rematch", with_words=False)
    expect(guest.player("#play")).to_be_visible()
    assert host.player.page.url == guest.player.page.url != first


def test_every_button_from_home_to_the_rematch_takes_a_double_tap_as_one(visitor):
    host, guest = (DoubleTapper(visitor(**TOUCH)) for _ in range(2))
    agree(host, guest)
    expect(guest.player("#play")).to_be_visible()
    host_makes = roles(host.player, guest.player)[0] is host.player
    maker, breaker = (host, guest) if host_makes else (guest, host)
    first_round(maker, breaker)
    between_rounds(maker, breaker)
    last_round(breaker, maker)
    rematch(host, guest)


def a_double_press_does_not_skip_the_reveal(player, server):
    _, breaker = guessing(server)
    player.sit(breaker)
    player.page.keyboard.type("12345\n")
    player.at("end")
    player.page.clock.run_for(400)
    player.page.keyboard.press("Enter")
    player.drawn()
    player.says("You broke the code")


def a_double_click_on_next_round_presses_nothing_else(player, server):
    maker, breaker = guessing(server)
    player.sit(maker)
    breaker.do("guess", round=1, row=1, pegs=maker.view["rounds"][0]["code"])
    player.offers("Next round")
    spot = centre(player("#main-button"))
    for _ in range(2):
        player.page.mouse.click(*spot)
        player.drawn()
        player.says("is hiding a code")


def a_busy_phone_goes_by_when_the_finger_came_down(player, server):
    """Its timers have run by the time it is told of the second tap."""
    player.sit(guessing(server)[0])
    devtools = player.context.new_cdp_session(player.page)
    spot = dict(zip("xy", centre(player(".bar [data-opens=menu]")), strict=True))
    first = time.time()

    def tap(at):
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": at}
            devtools.send("Input.dispatchTouchEvent", touch)
        player.drawn()

    tap(first)
    expect(player("#menu")).to_be_visible()
    player.settled()
    tap(first + 0.3)
    expect(player("#menu")).to_be_visible()
    tap(first + 0.6)  # beside the menu, which closes it
    expect(player("#menu")).to_be_hidden()


def test_a_double_tap_is_one_in_solo_and_against_the_computer_as_are_clicks_and_enter(
    visitor, server
):
    twice = DoubleTapper(visitor(**TOUCH))
    twice.player.page.goto(f"{twice.player.origin}/solo/")
    twice("[name=level][value=easy]", main("Place a peg"), "post")
    twice(button("Menu"), opened("menu"))
    twice(button("Give up this round"), opened("confirm"))
    twice(button("Give up"), main("Play again"), "give_up")
    twice(main("Play again"), main("Place a peg"), "rematch")
    socket = seated(server, opponent="casual", preset="classic")
    while socket.current()["rounds"][0]["maker"] != socket.seat:
        socket = seated(server, opponent="casual", preset="classic")
    socket.do("set_code", round=1, code=CODE)
    socket.until(lambda view: view["rounds"][0]["ending"])
    twice.player.sit(socket)
    twice(main("Skip ahead"), main("Next round"))
    a_double_press_does_not_skip_the_reveal(twice.player, server)
    a_double_click_on_next_round_presses_nothing_else(twice.player, server)
    a_busy_phone_goes_by_when_the_finger_came_down(visitor(viewport=TALL, **TOUCH), server)
