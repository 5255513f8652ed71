"""A walk through every screen and dialog."""

import json

from scoring.rules import QUICK_DUEL
from tests.browser.waiting import expect
from tests.challenges.client import Challenge, day, in_rows
from tests.client import (
    CODE,
    MISS,
    SPARE,
    Socket,
    ask_back,
    create,
    guessing,
    http,
    lobby,
    play_match,
    playing,
)
from tests.visitor import Visitor

LONG_NAME = "Wolfeschlegelsteinhausenberger"
EASIER = {"seat": "red", "colours": 5}
EXTREME = [9, 9, 9, 0, 0, 1, 2]
SMALL, SIDEWAYS = {"width": 320, "height": 568}, {"width": 640, "height": 360}
OVERFLOWING = """() =>
    [...document.querySelectorAll(
        "html, dialog[open], .board, .row, .button, .card, #dock, .timed .player, #coach")]
    .filter((e) => e.checkVisibility() && (e.scrollWidth > e.clientWidth + 1
        || (e.matches(".board") && e.scrollHeight > e.clientHeight + 1)))
    .map((e) => e.outerHTML.slice(0, 100))"""

IS_ON_TOP = """(part) => {
    const box = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""
# The controls and the words of the page, or of its open dialog, wherever it is scrolled to.
ON_SHOW = """() => {
    const root = document.querySelector("dialog:modal") ?? document.body;
    const shows = (part) => part.checkVisibility({visibilityProperty: true})
        && !part.closest(".spoken");
    const controls = root.querySelectorAll("a[href], button, input, select, summary, textarea");
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    let words = 0;
    while (texts.nextNode()) {
        const {parentElement, data} = texts.currentNode;
        if (shows(parentElement)) words += data.match(/\\S*[\\p{L}\\d]\\S*/gu)?.length ?? 0;
    }
    return [[...controls].filter(shows).length, words];
}"""


def dialog(player, name):
    player.page.evaluate("id => document.getElementById(id).showModal()", name)
    yield name
    player.page.keyboard.press("Escape")


def pages(player, server):
    set_ups = ("/solo/", "/computer/", "/local/", "/new/")
    for path in ("/rules/", "/nowhere", "/forget/", "/about/", "/", *set_ups):
        player.go(path)
        if path == "/rules/":
            player("main details").evaluate("(details) => { details.open = true; }")
        yield path
    player.rules("handicap")("[name=easier_for][value=other]").check()
    yield "a handicap"
    for group in ("games", "board", "clock", "scoring"):
        player.rules(group)
        yield f"the rules' group {group}"
    player.done()
    yield "a start with other rules"


def before_play(player, server):
    match = create(server, LONG_NAME)
    player.open(f"{player.origin}/m/{match['id']}/")
    yield "invitation"
    player.sit(Socket(server, match["id"], match["token"]))
    yield "lobby"
    host, guest = lobby(server, name=LONG_NAME)
    host.do("propose", proposal=1, preset="extreme")
    guest.do("propose", proposal=2, preset="hard", rules={"clock": 90, "handicap": EASIER})
    player.sit(host)
    yield "proposal"
    player("[data-does=edit-rules]").click()
    expect(player("#rules-editor")).to_be_visible()
    yield "rules editor"


def in_play(player, server):
    own, friend = playing(server, name=LONG_NAME, preset="advanced")
    player.sit(own).place([2, None])
    player.drawn()
    yield "coding"
    own.do("set_code", round=1, code=CODE)
    friend.do("guess", round=1, row=1, pegs=MISS)
    player.at("keys")
    yield "keying"
    for name in ("menu", "settings", "match-rules", "shortcuts"):
        yield from dialog(player, name)
    friend.do("chat", text="W" * 300)
    own.do("chat", text="👍")
    if player("#open-talk").is_visible():
        player("#open-talk").click()
    expect(player("#messages p")).to_have_count(2)
    yield "chat"
    player.page.keyboard.press("Escape")
    friend.do("give_up", round=1)
    player.at("end")
    yield "round over"
    yield from dialog(player, "rounds")
    friend.do("set_code", round=2, code=CODE)
    own.do("guess", round=2, row=1, pegs=MISS)
    friend.do("keys", round=2, row=1, black=1, white=1)
    expect(player(".copyable .keyed")).to_have_count(1)
    player.page.keyboard.type("1pn3")
    player(".played .hole").nth(2).click()
    expect(player(".dimmed")).to_have_count(2)
    yield "notes"
    own.do("guess", round=2, row=2, pegs=CODE)
    friend.do("resign")
    expect(player("#result")).to_be_visible()
    friend.do("rematch", preset="classic")
    expect(player("#rematch-rules")).to_be_visible()
    player("#so-far summary").click()
    yield "result"
    player("#result .round-line").nth(1).click()
    yield "replay"
    player("#replay-review").click()
    expect(player("#review[data-ready]")).to_be_visible()
    yield "review"


def crowded(player, server):
    rules = {"turns": "together", "keys": "by_hand", "clock": 3600}
    friend, own = playing(server, name=LONG_NAME, preset="extreme", rules=rules)
    for number, (maker, breaker) in enumerate([(friend, own), (own, friend)], 1):
        maker.do("set_code", round=number, code=EXTREME)
        breaker.do("guess", round=number, row=1, pegs=[3, 4, 5, 6, 7, 8, 9])
    friend.do("keys", round=1, row=1, black=0, white=1)
    friend.do("call_off")
    expect(player.sit(own)("#notice")).to_contain_class("showing")
    yield "both at once, under a banner"
    player("#notice button").click()
    yield "question"
    maker, breaker = guessing(server)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    player.open(f"{player.origin}/m/{maker.id}/")
    yield "spectator"
    away, present = sorted((maker, breaker), key=lambda socket: socket.seat)
    present.sees_leave(away.close)
    player("#seat-back button").first.click()
    expect(player("#asking .sign")).to_be_visible()
    yield "asking for a seat back"
    player.click("#asking a")
    expect(player("#paste")).to_be_visible()
    yield "bringing a saved link"
    friend, own = playing(server, name=LONG_NAME)
    own.sees_leave(friend.close)
    ask_back(server, own.id, friend.seat).raise_for_status()
    expect(player.sit(own)("#returning")).to_be_visible()
    yield "letting a friend back in"


def at_stake(player, server):
    rules = QUICK_DUEL | {"clock": 3600, "escape": True}
    own, friend = playing(server, name=LONG_NAME, preset="advanced", rules=rules)
    own.do("set_code", round=1, code=CODE)
    friend.do("set_code", round=2, code=CODE)
    friend.do("spare", round=2, code=SPARE)
    own.do("guess", round=2, row=1, pegs=CODE)
    for row in (1, 2):
        friend.do("guess", round=1, row=row, pegs=MISS)
    expect(player.sit(own)(".moment")).to_be_visible()
    yield "a race, an escape and a finish line"
    own.do("spare", round=1, code=MISS)
    player.click("#switch")
    expect(player("#main-board .meter")).to_be_visible()
    expect(player(".clash")).to_have_count(2)
    yield "the meter, and a dead spare"


def alone(player, server):
    match = create(server, opponent="solo", preset="extreme")
    socket = Socket(server, match["id"], match["token"])
    player.sit(socket)
    socket.do("guess", round=1, row=1, pegs=[9] * 7)
    expect(player(".keyed")).to_have_count(1)
    expect(player("#coach")).to_be_attached()
    player.page.keyboard.press("h")
    expect(player(".lit")).to_be_attached()
    player.page.keyboard.press("h")
    expect(player("#coach .button")).to_have_count(2)
    yield "solo, with a hint"
    player.page.keyboard.type("0000000")
    expect(player("#coach .keys")).to_have_count(2)
    yield "a ruled-out row"
    socket.do("give_up", round=1)
    player.at("end")
    yield "solo over"
    player("#tools [data-does=review]").click()
    expect(player("#review[data-ready]")).to_be_visible()
    yield "review of Extreme"
    player.go("/solo/")
    yield "solo record"
    player.page.goto(player.origin)
    yield "your matches"


def lesson(player, server):
    started = player.without_browser(server).post("/lesson/", step=1)
    player.open(player.origin + started.headers["Location"])
    expect(player("#coach")).to_be_visible()
    yield "lesson"


def workbench(player, server):
    rows = "played=0123456b1w3-1256499b0w3"
    player.go(f"/puzzle/?preset=extreme&{rows}")
    yield "a puzzle's link"
    player.go(f"/analysis/?preset=extreme&{rows}-0123456b7w0")
    expect(player(".corrections, #findings small").first).to_be_visible()
    yield "keys that conflict"
    player.go("/analysis/?played=01234b0w3-12564b0w2-20357b1w4")
    player.click(player("button.number").first)
    expect(player("#findings .button")).to_have_count(3)
    yield "the analysis board"
    player.click(player("#findings .button").first)
    yield "the reasoning"
    seat = http.post(f"{server.url}/api/v1/puzzles", json={"level": 3}).json()
    own = Socket(server, seat["id"], seat["token"])
    player.sit(own)
    for _ in range(2):
        player.click("[data-does=hint]")
        expect(player("#coach[data-kind=hint]")).to_be_visible()
    yield "a puzzle's hint"
    own.do("guess", round=1, row=own.current()["rules"]["rows"], pegs=[0] * 5)
    player.at("end")
    yield "a puzzle that was missed"


def on_one_device(player, server):
    handicap = json.dumps({"seat": "red", "head_start": 20})
    form = {"opponent": "local", "other_name": LONG_NAME, "tuned": 1, "handicap": handicap}
    device = player.without_browser(server)
    socket = device.socket(device.start(LONG_NAME, **form))
    socket.do("set_code", round=1, code=CODE)
    player.open(f"{player.origin}/m/{socket.id}/")
    yield "curtain"
    player.click(".bar [data-opens=menu]")
    player.click(player("[data-moves]").last)
    expect(player("#device")).to_be_visible()
    yield "moving to another device"
    player.page.keyboard.press("Escape")
    while socket.view["phase"] != "over":
        round = socket.view["rounds"][-1]
        socket.do("set_code", round=round["number"], code=CODE)
        if round["breaker"] == "red":
            socket.do("guess", round=round["number"], row=1, pegs=CODE)
        else:
            socket.do("give_up", round=round["number"])
    expect(player("#even-out")).to_be_visible()
    player("#so-far summary").click()
    yield "one-sided result"


def challenges(player, server):
    challenge = Challenge.made(server, LONG_NAME, rules={"clock": 600})
    other = challenge.attempt(LONG_NAME, in_rows(12))
    challenge.attempt("İpek", [MISS])
    player.go("/challenge/")
    yield "a new challenge"
    player.go("/c/mistyped")
    yield "a mistyped address"
    player.page.goto(player.origin + challenge.path)
    expect(player(".lines li")).to_have_count(2)
    yield "a challenge"
    player.open(f"{player.origin}/m/{other.id}/")
    yield "only the keys"
    device = player.without_browser(server)
    player.open(f"{player.origin}/m/{challenge.attempt_by(device, in_rows(2)).id}/")
    expect(player("#extras [data-does=go]")).to_have_count(2)
    yield "an attempt's end"
    own = Challenge.made_by(device)
    pupil = own.attempt(LONG_NAME, in_rows(3))
    own = own.next()
    own.attempt(LONG_NAME, in_rows(12), pupil.token)
    for page in ("", "projector/"):
        player.page.goto(player.origin + own.path + page)
        expect(player(".remove")).to_have_count(2)
        yield f"the author's /{page}"
    daily = Challenge(server, day())
    player.page.goto(f"{player.origin}/daily/{day(-3)}/")
    player.click(".past summary")
    yield "a past day"
    daily.attempt_by(device, in_rows(2, daily.code))
    player.page.goto(player.origin + daily.path)
    player("#expert summary").click()
    yield "today's result"


def friends(player, server):
    own, others = player.without_browser(server), [Visitor(server) for _ in range(3)]
    for other in others:
        other.accept(match_id := own.start(), LONG_NAME)
        sockets = own.socket(match_id), other.socket(match_id)
        if other is not others[0]:
            first_maker = sockets[0].view["rounds"][0]["maker"]
            play_match(*sorted(sockets, key=lambda socket: socket.seat != first_maker))
    daily = Challenge(server, day())
    daily.attempt_by(other, in_rows(3, daily.code))
    player.page.goto(player.origin + daily.path)
    player.click(".friends-result summary")
    yield "a friend's daily code"
    invitation = other.post(f"/friends/{match_id}/play/").headers["Location"]
    player.go("/")
    yield "your friends"
    player.open(player.origin + invitation)
    yield "a friend's invitation"
    player.go(f"/friends/{match_id}/")
    expect(player(".plot circle")).to_have_count(2)
    yield "a friend's page"
    player.go(f"/friends/{match_id}/play/")
    yield "rules for a friend"


def linked(player, server):
    yield from dialog(player, "menu")
    other = Visitor(server)
    other.start(LONG_NAME)
    player.page.goto(f"{player.origin}/player/#{other.player_link().partition('#')[2]}")
    expect(player("[name=agreed]")).to_be_visible()
    yield "opening a player link"
    player("[name=agreed]").click()
    expect(player("#matches")).to_be_visible()
    player.go("/player/")
    with player.page.expect_navigation():
        player("[action='/player/link']").evaluate("form => form.submit()")
    yield "a new player link"


def every_screen(player, server):
    duels = (before_play, in_play, crowded, at_stake)
    for walk in (
        pages,
        *duels,
        alone,
        lesson,
        workbench,
        on_one_device,
        challenges,
        friends,
        linked,
    ):
        yield from walk(player, server)
