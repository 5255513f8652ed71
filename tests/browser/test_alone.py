"""Solo and the computer."""

import re

from tests.browser.waiting import expect
from tests.client import CODE, Socket, create, get


def peek(server, player):
    """The code, read from the server's own database, as no player could."""
    [(code,)] = server.sql(f"SELECT code FROM games_round WHERE match_id = '{player.match_id}'")
    return [int(char) for char in str(code) if char.isdigit()]


def forget_reviews(server, *match_ids):
    rounds = f"SELECT id FROM games_round WHERE match_id IN {match_ids}"
    server.sql(f"DELETE FROM games_review WHERE round_id IN ({rounds})")


def one_peg_makes_a_row(player):
    player.offers("Place a peg")
    expect(player("#palette button")).to_have_count(6)  # and no empty peg
    player(".editor .hole").nth(1).click()
    player.place([2])
    player.press("Send with 3 empty holes")
    expect(player.rows()).to_contain_text(["Row 1: empty, blue, empty, empty"])
    player.offers("Place a peg")


def test_solo_in_one_press_again_in_one_and_the_record(visitor, server):
    player = visitor().go("/solo/")
    player.click("[name=level][value=easy]")
    first = player.match_id
    one_peg_makes_a_row(player)
    player.submit("guess", peek(server, player))
    player.says("You broke the code in row 2")
    player.press("Play again")
    player.says("Your move: row 1 of 10")
    second = player.match_id
    player.connected()
    player.menu("Give up this round")
    player.press("Give up")
    player.press("Your record")
    expect(player("#so-far dd")).to_have_text(["2", "1", "2"])
    skills = re.compile(r"oldest first:\s+\d+,\s+0 \(unfinished\)\s*$")
    expect(player(".trend .spoken")).to_have_text(skills)
    player.go(f"/m/{first}/").offers("Go to the rematch")
    expect(player(".skill-luck b")).to_have_text([re.compile(r"^\d+$")] * 2)
    forget_reviews(server, first, second)
    player.go("/solo/")
    expect(player(".trend .spoken")).to_have_text(skills)
    expect(player(".solo-record h2")).to_have_text("Easy")
    expect(player(".chart tr")).to_have_text(["2 1"])


def its_rows_come_at_a_pace(player, server):
    match = create(server, opponent="casual", rules={"turns": "together"})
    socket = Socket(server, match["id"], match["token"])
    number = next(r["number"] for r in socket.current()["rounds"] if r["maker"] == "blue")
    socket.until(lambda view: view["rounds"][2 - number]["phase"] == "guessing")
    socket.do("give_up", round=3 - number)
    player.sit(socket)
    socket.do("set_code", round=number, code=CODE)
    view = socket.until(lambda view: view["rounds"][number - 1]["ending"])
    rows = len(view["rounds"][number - 1]["rows"])
    player.offers("Skip ahead")
    player.has_meter(6720)
    expect(player.rows()).to_have_count(0)
    player.page.clock.run_for(1300)
    expect(player.rows()).to_have_count(1)
    if rows > 1:
        player.move_on()
    expect(player.rows()).to_have_count(rows)


def test_the_computer_is_three_presses_from_home_has_its_own_rules_and_keeps_a_pace(
    visitor, server
):
    player = visitor().stop_the_clock().go()
    player.follow("Play alone")
    player.follow("Play the computer")
    player.page.wait_for_url("**/computer/")
    player.press("Start")
    player.connected()
    expect(player(".player[data-seat=red] .who")).to_have_text("Steady bot")  # and never away

    player.go("/computer/").click("[name=opponent][value=expert]")
    player.choose("games", "[value=classic]").done()
    player.press("Start")
    view = get(server, player.match_id).json()
    assert (view["opponent"], view["preset"]) == ("expert", "classic")
    its_rows_come_at_a_pace(player, server)
