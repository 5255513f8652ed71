import json
import re

import pytest

from scoring.keys import Keys
from scoring.rules import Rules
from solver.position import Position
from tests.challenges.client import Challenge
from tests.client import CODE, Socket, get, http
from tests.visitor import Visitor

ROWS = [[0, 1, 2, 4, 3], [1, 0, 2, 3, 4], [0, 2, 1, 3, 4]]  # they leave only `CODE`
WASTED = [5, 6, 7, 5, 6]


def solution(view):
    (round,) = view["rounds"]
    clues = tuple((tuple(r["pegs"]), Keys(r["black"], r["white"])) for r in round["rows"])
    (code,) = Position(Rules(**round["rules"]), clues).examples
    return code


def answer(socket, right=True, hinted=False):
    view = socket.current()
    place = {"round": 1, "row": view["rules"]["rows"]}
    if hinted:
        socket.do("hint", **place)
    return socket.do("guess", **place, pegs=solution(view) if right else WASTED)


def puzzle_of(player, **form):
    return player.socket(player.post("/puzzle/", **form).headers["Location"].split("/")[2])


def offered_level(player):
    return int(re.search(r'name="level" value="(\d)" checked', player.get("/solo/").text)[1])


def missed(site, player, *rows):
    """A round of that browser's, which has been reviewed."""
    own, friend = player.socket(match_id := player.start()), Visitor(site)
    friend.accept(match_id)
    other = friend.socket(match_id)
    if own.current()["rounds"][0]["maker"] == own.seat:
        own.do("set_code", round=1, code=CODE)
        other.do("give_up", round=1)
    number = len(own.current()["rounds"])
    other.do("set_code", round=number, code=CODE)
    other.do("auto_keys", round=number)
    for row, pegs in enumerate(rows, 1):
        own.do("guess", round=number, row=row, pegs=pegs)
    return f"{match_id}/rounds/{number}"


@pytest.mark.parametrize(("body", "holes"), [({}, 5), ({"preset": "classic"}, 4)])
def test_a_puzzle_is_a_solo_match_with_one_code_and_one_guess_left(site, body, holes):
    reply = http.post(f"{site.url}/api/v1/puzzles", json={"level": 2, **body})
    assert (reply.status_code, set(reply.json())) == (201, {"id", "url", "seat", "token"})
    own = Socket(site, reply.json()["id"], reply.json()["token"])
    view = own.until(bool)
    (round,) = view["rounds"]
    assert (view["opponent"], view["practice"], view["coached"]) == ("solo", "puzzle", ["blue"])
    assert (round["code"], round["rules"]["pegs"]) == (None, holes)
    assert round["rules"]["rows"] == len(round["rows"]) + 1
    assert answer(own)["rounds"][0]["ending"] == "solved"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "bad_message"),
        ({"level": 0}, "bad_message"),
        ({"level": 6}, "bad_message"),
        ({"level": 1, "preset": "chess"}, "bad_rules"),
    ],
)
def test_a_level_or_preset_that_does_not_exist_is_refused(site, body, code):
    reply = http.post(f"{site.url}/api/v1/puzzles", json=body)
    assert (reply.status_code, reply.json()["code"]) == (400, code)


def test_the_level_follows_the_player_and_no_record_counts_a_puzzle(site):
    ada, levels = Visitor(site), []
    for form, how in [
        ({}, {}),
        ({}, {"hinted": True}),
        ({}, {"right": False}),
        ({}, {"right": False}),
        ({"level": 5}, {}),
    ]:
        ada.get("/solo/")
        answer(puzzle_of(ada, **form), **how)
        levels.append(offered_level(ada))
    puzzle_of(ada).do("call_off")
    assert [*levels, offered_level(ada)] == [2, 2, 1, 1, 5, 5]
    assert "Your solo record" not in ada.reads("/solo/")
    assert "Puzzle" not in ada.reads("/")


def test_a_double_tap_makes_one_puzzle(site):
    ada = Visitor(site)
    ada.get("/solo/")
    first, again, other = (ada.post("/puzzle/", once=once).headers["Location"] for once in "aab")
    assert first == again != other


def test_a_link_gives_the_same_rows_and_leaves_the_level_alone(site):
    bo, rows = Visitor(site), [{"pegs": pegs, "black": 3, "white": 2} for pegs in ROWS]
    assert bo.get("/puzzle/?played=x").status_code == 200
    own = puzzle_of(bo, position=json.dumps({"rows": rows}))
    assert own.current()["rounds"][0]["rows"] == rows
    assert (answer(own)["rounds"][0]["code"], offered_level(bo)) == (CODE, 1)
    solved = {"pegs": CODE, "black": 5, "white": 0}
    for no_puzzle in ([], rows[:1], [solved], [*rows, solved | {"black": 0}], rows * 10):
        reply = bo.post("/puzzle/", position=json.dumps({"rows": no_puzzle}))
        assert (reply.status_code, "no puzzle" in reply.text) == (400, True)


@pytest.mark.sql
def test_a_missed_code_is_offered_until_its_puzzle_is_solved(site):
    ada = Visitor(site)
    clean, wasteful = missed(site, ada, *ROWS, CODE), missed(site, ada, *ROWS, WASTED, CODE)
    assert wasteful.replace("/rounds", "") in ada.get("/solo/").text  # to be reviewed by the page
    for path in (clean, wasteful):
        get(site, f"{path}/review").raise_for_status()
    assert ada.post(f"/m/{clean}/puzzle").status_code == 409
    for right in (False, True):
        assert "1 code that you could have known" in ada.reads("/solo/")
        own = puzzle_of(ada, own="1")
        round = answer(own, right)["rounds"][0]
        assert [(row["black"], row["white"]) for row in round["rows"][:-1]] == [(3, 2)] * 3
        assert round["code"] != CODE
    assert "From your own games" not in ada.reads("/solo/")
    assert offered_level(ada) == 1


def test_solving_it_from_the_review_counts_too_but_only_for_the_solver(site):
    ada, watcher = Visitor(site), Visitor(site)
    path = missed(site, ada, *ROWS, WASTED, CODE)
    get(site, f"{path}/review")
    for player, offered in ((watcher, True), (ada, False)):
        player.get("/solo/")
        answer(player.socket(player.post(f"/m/{path}/puzzle").json()["url"].split("/")[2]))
        assert ("From your own games" in ada.reads("/solo/")) == offered


def test_a_challenges_code_makes_a_puzzle_only_for_those_who_broke_it(site):
    challenge = Challenge.made_by(Visitor(site))
    winner, quitter, stranger = (Visitor(site) for _ in range(3))
    won = challenge.attempt_by(winner, [*ROWS, WASTED, CODE])
    lost = challenge.attempt_by(quitter, [*ROWS, WASTED])
    lost.do("give_up", round=1)
    stranger.get("/solo/")
    for attempt in (won, lost):
        winner.get(f"/api/v1/matches/{attempt.id}/rounds/1/review").raise_for_status()
        path = f"/m/{attempt.id}/rounds/1/puzzle"
        assert [each.post(path).status_code for each in (quitter, stranger)] == [409, 409]
    assert ["own games" in each.reads("/solo/") for each in (winner, quitter)] == [True, False]


def test_a_round_in_play_makes_no_puzzle(site):
    ada = Visitor(site)
    assert ada.post(f"/m/{missed(site, ada, *ROWS, WASTED)}/puzzle").status_code == 409
    assert "data-unreviewed" not in ada.get("/puzzle/own").text
