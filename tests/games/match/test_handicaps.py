import json
import re

import pytest

from tests.client import CODE, MISS, follow, get, http, page, play_round, playing, seated
from tests.visitor import Visitor

SMALL, SMALL_CODES = {"pegs": 4, "colours": 6}, 360
EASIER = {"seat": "blue", **SMALL}


def at_once(site, handicap=EASIER, **rules):
    """Blue's and red's sockets, and the numbers of the rounds that each breaks."""
    rules = {"turns": "together", "keys": "automatic", "handicap": handicap, **rules}
    blue, red = sorted(playing(site, rules=rules), key=lambda socket: socket.seat)
    return blue, red, *numbers(blue)


def numbers(socket):
    return [r["number"] for r in sorted(socket.current()["rounds"], key=lambda r: r["breaker"])]


def test_the_view_the_draft_the_meter_and_the_review_follow_the_rounds_own_board(site):
    blue, red, small, usual = at_once(site)
    boards = {round["breaker"]: round["board"] for round in blue.view["rounds"]}
    assert boards == {"blue": SMALL, "red": {"pegs": 5, "colours": 8}}
    assert (blue.view["preset"], blue.view["rules"]["pegs"]) == ("standard", 5)
    assert red.refusal("set_code", round=small, code=CODE) == "bad_row"
    red.do("set_code", round=small, code=CODE[:4])
    blue.do("set_code", round=usual, code=CODE)
    assert red.next("meter", round=small)["left"] == [SMALL_CODES]
    assert blue.next("meter", round=usual)["left"] == [6720]
    for command in ("draft", "guess"):
        for pegs in (CODE, [0, 1, 2, 6]):
            assert blue.refusal(command, round=small, row=1, pegs=pegs) == "bad_row"
    blue.do("draft", round=small, row=1, pegs=[5, -1, -1, -1])
    assert red.next("draft")["pegs"] == [5, -1, -1, -1]
    blue.do("guess", round=small, row=1, pegs=CODE[:4])
    review = get(site, f"{blue.id}/rounds/{small}/review").json()
    assert (review["codes"], len(review["rows"][0]["best"])) == (SMALL_CODES, 4)


@pytest.mark.parametrize("helped", ["blue", "red"])
def test_the_computer_makes_and_breaks_on_the_rounds_own_board(site, helped):
    rules = {"turns": "together", "handicap": EASIER | {"seat": helped}}
    player = seated(site, opponent="expert", rules=rules)
    own, its = numbers(player)
    player.do("set_code", round=its, code=CODE[: 4 if helped == "red" else 5])
    player.until(lambda view: view["rounds"][its - 1]["solved"])
    player.until(lambda view: view["rounds"][own - 1]["phase"] == "guessing")
    code = player.do("give_up", round=own)["rounds"][own - 1]["code"]
    assert len(code) == (4 if helped == "blue" else 5)
    assert max(code) < (6 if helped == "blue" else 8)


def test_alone_it_becomes_the_board_also_in_a_rematch(site):
    player = seated(site, opponent="solo", rules={"handicap": EASIER | {"head_start": 9}})
    view = player.do("give_up", round=1)
    assert (view["rules"]["handicap"], view["players"]["blue"]["score"]) == (None, 0)
    assert (view["rounds"][0]["board"], len(view["rounds"][0]["code"])) == (SMALL, 4)
    rematch = player.do("rematch", rules={"handicap": {"seat": "blue", "pegs": 3}})["rematch"]
    assert len(follow(site, player, rematch).do("give_up", round=1)["rounds"][0]["code"]) == 3


@pytest.mark.parametrize(
    ("handicap", "code", "says"),
    [
        ({"pegs": 4}, "bad_message", "seat"),
        ({"seat": "blue", "holes": 4}, "bad_message", "holes"),
        ({"seat": "blue", "pegs": True}, "bad_message", "pegs"),
        ({"seat": "blue", "head_start": None}, "bad_message", "head_start"),
        ({"seat": "blue", "pegs": 10**30}, "bad_rules", "from 3 to 5 holes"),
        ({"seat": "blue", "colours": 4}, "bad_rules", "No code fits the easier board"),
    ],
)
def test_a_bad_handicap_is_refused_by_the_api_and_the_form(site, handicap, code, says):
    body = {"name": "Ada", "rules": {"handicap": handicap}}
    reply = http.post(f"{site.url}/api/v1/matches", json=body)
    assert (reply.status_code, reply.json()["code"]) == (400, code)
    assert says in reply.json()["message"]
    assert says in Visitor(site).reads("/", name="Ada", tuned=1, handicap=json.dumps(handicap))


def test_the_form_sets_a_handicap_and_the_guest_may_take_it_away(site):
    host, guest = Visitor(site), Visitor(site)
    match_id = host.start(tuned=1, handicap=json.dumps(EASIER))
    assert guest.view(match_id)["rules"]["handicap"] == EASIER | {"head_start": 0}
    guest.post(f"/m/{match_id}/join", name="Bo")
    view = guest.socket(match_id).do("propose", proposal=1, rules={"handicap": None})
    assert (view["rules"]["handicap"], view["replaced_rules"]["handicap"]["pegs"]) == (None, 4)


def test_a_head_start_counts_in_the_score_the_friends_page_and_the_rematch(site):
    blue, red, blues, reds = at_once(site, {"seat": "blue", "head_start": 18})
    assert [player["score"] for player in blue.view["players"].values()] == [18, 0]
    play_round(red, blue, blues)
    play_round(blue, red, reds)
    assert blue.current()["winner"] == "blue"
    assert re.search(
        r"30\D{1,3}12", re.sub("<[^>]*>", "", page(site, f"/friends/{blue.id}/", blue))
    )
    rematch = [socket.do("rematch") for socket in (blue, red)][-1]["rematch"]
    assert get(site, rematch).json()["players"]["blue"]["score"] == 18


def test_the_rivalrys_means_do_not_mix_boards(site):
    def figures(socket):
        return re.findall(r"<td>([\d.]+)</td>", page(site, f"/m/{socket.id}/rivalry", socket))

    first = blue, red, small, usual = at_once(site, scoring="fewest")
    play_round(red, blue, small, [CODE[:4]], CODE[:4])
    play_round(blue, red, usual, [MISS, CODE])
    rematch = [each.do("rematch", rules={"handicap": None}) for each in (blue, red)][-1]["rematch"]
    blue, red = (follow(site, socket, rematch) for socket in (blue, red))
    blues, reds = numbers(blue)
    play_round(red, blue, blues, [MISS] * 4 + [CODE])
    play_round(blue, red, reds, [MISS] * 3 + [CODE])
    assert figures(first[0]) == ["1", "1", "1.0", "3.0"]
    assert figures(blue) == ["1", "1", "5.0", "3.0"]
