"""Solo, the computer and the meter."""

import re

from playwright.sync_api import expect

from tests.client import CODE, Socket, create, guessing


def peek(server, player):
    """The code, read from the server's own database, as no player could."""
    match_id = player.page.url.split("/")[-2]
    [(code,)] = server.sql(f"SELECT code FROM games_round WHERE match_id = '{match_id}'")
    return [int(char) for char in str(code) if char.isdigit()]


def test_solo_in_one_press_again_in_one_and_the_record(visitor, own_server):
    server = own_server()
    player = visitor(at=server.url)
    player.page.goto(f"{server.url}/solo/")
    player("[name=level][value=easy]").click()
    player.submit("guess", [0])
    player.submit("guess", peek(server, player))
    player.says("You broke the code in row 2")
    first = player.page.url
    player.press("Play again")
    player.says("Your move: row 1 of 10")
    player.menu("Give up this round")
    player.press("Give up")
    player.press("Your record")
    expect(player("#so-far dd")).to_have_text(["2", "1", "2"])
    skills = re.compile(r"oldest first: \d+, 0 \(unfinished\)$")
    expect(player(".trend .spoken")).to_have_text(skills)
    player.open(first).offers("Go to the rematch")
    expect(player(".skill-luck b")).to_have_text([re.compile(r"^\d+$")] * 2)
    server.sql("DELETE FROM games_review")
    player.page.goto(f"{server.url}/solo/")
    expect(player(".trend .spoken")).to_have_text(skills)
    expect(player(".solo-record h2")).to_have_text("Easy")
    expect(player(".chart tr")).to_have_text(["21"])


def test_the_computers_rows_come_at_a_pace(visitor, server):
    match = create(server, opponent="casual", rules={"turns": "together"})
    socket = Socket(server, match["id"], match["token"])
    number = next(r["number"] for r in socket.current()["rounds"] if r["maker"] == "blue")
    socket.until(lambda view: view["rounds"][2 - number]["phase"] == "guessing")
    socket.do("give_up", round=3 - number)
    player = visitor()
    player.stop_the_clock().sit(socket)
    socket.do("set_code", round=number, code=CODE)
    view = socket.until(lambda view: view["rounds"][number - 1]["ending"])
    rows = len(view["rounds"][number - 1]["rows"])
    player.offers("Skip ahead")
    expect(player("#main-button small")).to_have_text("6,720 codes still possible")
    expect(player.rows()).to_have_count(0)
    player.page.clock.run_for(1300)
    expect(player.rows()).to_have_count(1)
    if rows > 1:
        player("#main-button").click()
    expect(player.rows()).to_have_count(rows)


def test_the_computer_is_two_presses_from_home_and_never_away(visitor):
    player = visitor()
    player.page.goto(player.origin)
    player(".tile[href='/computer/']").click()
    player.press("Start")
    player.connected()
    expect(player(".player[data-seat=red] .who")).to_have_text("Steady bot")


def test_the_maker_watches_the_meter(visitor, server):
    maker, breaker = guessing(server, rules={"keys": "automatic"})
    player = visitor().sit(maker)
    breaker.do("guess", round=1, row=1, pegs=[0, 1, 2, 4, 3])
    expect(player("#main-button small")).to_have_text("10 codes still possible")
