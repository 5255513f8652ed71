"""What the first release's page left in a browser still loads. The values were recorded from it."""

import json

from tests.browser.waiting import expect
from tests.client import CODE, MISS, guessing, play_round, playing, seated
from tests.server import ROOT

STORED = json.loads((ROOT / "tests/data/version-1-browser.json").read_text())
RESTORE = "(values) => { localStorage.clear(); Object.assign(localStorage, values); }"


def half_a_code(returning, server):
    maker, _ = playing(server)
    player = returning("code", maker)
    player.place([7])
    player.holds("red", "blue", "orange", None, None)


def half_a_guess_and_notes(returning, server):
    _, breaker = guessing(server, preset="advanced", rules={"keys": "automatic"})
    breaker.do("guess", round=1, row=1, pegs=MISS)
    player = returning("guess and notes", breaker)
    player.holds("red", "empty", "blue", None, None)
    expect(player.page.get_by_label("yellow, crossed out")).to_be_visible()
    expect(player.page.get_by_label("green, certain")).to_be_visible()
    expect(player(".dimmed .peg")).to_have_attribute("data-colour", "yellow")


def an_empty_peg_on_easy_becomes_an_open_hole(returning, server):
    socket = seated(server, opponent="solo", preset="easy")
    returning("partial guess", socket).press("Send with 2 empty holes")
    [row] = socket.until(lambda view: view["rounds"][0]["rows"])["rounds"][0]["rows"]
    assert row["pegs"] == [0, None, 1, None]


def keys(returning, server):
    maker, breaker = guessing(server)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    player = returning("keys", maker)
    player.press("Send keys")
    expect(player.rows()).to_contain_text(["1 in place, 1 misplaced"])


def preferences(returning, server):
    maker, _ = playing(server)
    player = returning("preferences", maker)
    player.place([2])
    player.holds("covered", None)
    expect(player("html")).to_have_attribute("data-labels", "letters")
    expect(player("#mute")).to_be_checked()
    for name, on in (("sound", False), ("shortcuts", False), ("aloud", True)):
        expect(player(f"[data-preference={name}]")).to_be_checked(checked=on)


def having_moved_on(returning, server):
    maker, breaker = playing(server)
    play_round(maker, breaker, 1)
    returning("moved on", maker).says("is hiding a code")


def how_much_of_the_computers_round_was_shown(returning, server):
    socket = seated(server, opponent="casual")
    while socket.current()["rounds"][0]["maker"] != socket.seat:  # as the coin fell then
        socket = seated(server, opponent="casual")
    socket.do("set_code", round=1, code=CODE)
    socket.until(lambda view: view["rounds"][0]["ending"])
    expect(returning("paced", socket).rows()).to_have_count(1)


def which_messages_were_read(returning, server):
    maker, breaker = playing(server)
    for text in ("one", "two", "three"):
        breaker.do("chat", text=text)
    expect(returning("read", maker)("#unread")).to_have_text("1")


def an_unsent_row_is_sent(returning, server):
    maker, breaker = guessing(server)
    player = returning("unsent", breaker)
    expect(player(".played:not(.unconfirmed)")).to_have_count(1)
    assert [row["pegs"] for row in maker.current()["rounds"][0]["rows"]] == [MISS]
    player.holds(None, None, None, None, None)


def test_all_that_version_1_left_in_a_browser_still_loads(visitor, server):
    player = visitor().stop_the_clock().go("/healthz")

    def returning(name, socket):
        """The player, whose browser holds only what was recorded under that name."""
        place = f"{socket.id}:{socket.seat}"
        values = {key.replace("MATCH:SEAT", place): value for key, value in STORED[name].items()}
        player.page.evaluate(RESTORE, values)
        return player.sit(socket)

    for check in (
        half_a_code,
        half_a_guess_and_notes,
        an_empty_peg_on_easy_becomes_an_open_hole,
        keys,
        having_moved_on,
        how_much_of_the_computers_round_was_shown,
        which_messages_were_read,
        an_unsent_row_is_sent,
        preferences,
    ):
        check(returning, server)
