"""Two people at one device: through the API with two tokens, and on the site with one cookie."""

import json
import re

import pytest

from tests.client import (
    CODE,
    MISS,
    Socket,
    clocks,
    create,
    eventually,
    get,
    http,
    pass_time,
    play_match,
)
from tests.notifications.outbox import settled
from tests.visitor import Visitor

SECRET = [7, 3, 6, 1, 5]
OTHER = {"blue": "red", "red": "blue"}


def shared(server, tablet=None, names=("Ada", "Bo"), **form):
    tablet = tablet or Visitor(server)
    match_id = tablet.start(names[0], opponent="local", other_name=names[1], **form)
    return tablet, tablet.socket(match_id)


def link(tablet, match_id, seat):
    return tablet.post(f"/m/{match_id}/device", seat=seat).json()["url"].partition("#seat=")[2]


def phone_with(tablet, match_id, seat):
    phone = Visitor(tablet.server)
    reply = phone.post(f"/m/{match_id}/seat", token=link(tablet, match_id, seat))
    assert reply.json() == {"seat": seat}
    return phone


def shows_secret(*texts):
    return str(SECRET).replace(" ", "") in "".join(map(str, texts)).replace(" ", "")


def names(view):
    return [player["name"] for player in view["players"].values()]


def test_the_api_starts_it_at_once_with_a_token_for_each_seat(server, device):
    rules = {"turns": "together", "keys": "by_hand"}
    match = create(server, opponent="local", other_name=" Bo ", seat="red", rules=rules)
    view = get(server, match["id"], match["other_token"]).json()
    assert (view["you"], view["shared"], names(view)) == ("blue", False, ["Bo", "Ada"])
    assert (view["rules"]["turns"], view["rules"]["keys"]) == ("alternate", "automatic")
    tokens = {"red": match["token"], "blue": match["other_token"]}
    maker, breaker = (tokens[view["rounds"][0][role]] for role in ("maker", "breaker"))
    device.subscribe(server, match["id"], breaker)
    maker = Socket(server, match["id"], maker)
    assert maker.refusal("chat", text="Hi") == "not_allowed"
    maker.do("set_code", round=1, code=CODE)
    settled(server, match["id"], device)
    assert get(server, match["id"], breaker).json()["rounds"][0]["code"] is None
    breaker = Socket(server, match["id"], breaker)
    assert play_match(maker, breaker)["winner"] == breaker.seat
    later = create(server, opponent="steady", rules={"turns": "together"})
    witness = Socket(server, later["id"], later["token"])
    [made] = (r["number"] for r in witness.current()["rounds"] if r["maker"] == "blue")
    witness.do("set_code", round=made, code=CODE)
    witness.next("meter")  # counted after any that this match asked for
    assert maker.heard("meter") == breaker.heard("meter") == []


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"opponent": "local"}, "bad_message"),
        ({"other_name": "Bo"}, "bad_message"),
        ({"opponent": "local", "other_name": " "}, "bad_name"),
    ],
)
def test_it_needs_the_other_name(server, body, code):
    reply = http.post(f"{server.url}/api/v1/matches", json={"name": "Ada", **body})
    assert (reply.status_code, reply.json()["code"]) == (400, code)


def test_no_other_reply_has_an_other_token(server):
    assert set(create(server)) == {"id", "url", "seat", "token"}


def test_the_open_code_is_in_no_frame_page_or_reply(server):
    tablet, socket = shared(server)
    match_id = socket.id
    tokens = [tablet.cookies["mastermind_browser"], *(link(tablet, match_id, s) for s in OTHER)]
    for number in (1, 2):  # so that each seat has made one
        sockets = [tablet.socket(match_id), *(Socket(server, match_id, t) for t in tokens[1:])]
        code = SECRET if number == 2 else SECRET[::-1]
        round = sockets[0].do("set_code", round=number, code=code)["rounds"][-1]
        assert sockets[0].view["you"] == round["breaker"]
        sockets[0].do("draft", round=number, row=1, pegs=MISS)
        sockets[0].do("guess", round=number, row=1, pegs=MISS)
        sockets.append(tablet.socket(match_id))
        paths = ("/", f"/m/{match_id}/", f"/m/{match_id}/rivalry")
        seen = [tablet.get(path).text for path in paths]
        seen += [get(server, match_id, token).text for token in (*tokens, None)]
        seen += [get(server, f"{match_id}/rounds/{number}/review").text]
        seen += [tablet.get(f"/m/{match_id}/rounds/1/review/").text] if number == 2 else []
        seen += [tablet.request("POST", f"/m/{match_id}/join", Accept="application/json").text]
        for each in sockets:
            assert each.heard("draft") == each.heard("meter") == []
            seen += map(json.dumps, each.frames)
        assert json.dumps(code).replace(" ", "") not in "".join(seen).replace(" ", "")
        assert sockets[0].do("give_up", round=number)["rounds"][number - 1]["code"] == code


def test_one_socket_plays_a_whole_match_and_resends_change_nothing(server):
    _, socket = shared(server)
    sent, first_breaker = [], socket.view["rounds"][0]["breaker"]
    while socket.view["phase"] == "playing":
        round = socket.view["rounds"][-1]
        assert socket.view["you"] == round["maker"]
        place = {"round": round["number"]}
        sent += [{"type": "set_code", "code": CODE, **place}]
        sent += [{"type": "guess", "row": 1, "pegs": CODE, **place}]
        version = socket.view["version"] + 2
        assert [socket.do(**command) for command in sent][-1]["version"] == version
    assert socket.view["winner"] == first_breaker
    assert socket.refusal("guess", round=1, row=1, pegs=MISS) == "stale"
    assert socket.refusal("set_code", round=9, code=CODE) == "not_allowed"


@pytest.mark.parametrize("seat", OTHER)
def test_resigning_names_its_seat(server, seat):
    _, socket = shared(server)
    assert socket.refusal("resign") == "bad_message"
    assert socket.do("resign", seat=seat)["winner"] == OTHER[seat]
    assert socket.do("resign", seat=seat)["version"] == 2
    assert socket.refusal("resign", seat=OTHER[seat]) == "not_allowed"


def test_calling_off_and_a_rematch_take_one_command(server):
    tablet, socket = shared(server)
    assert [socket.do("call_off")["ending"] for _ in range(2)] == ["called_off"] * 2
    rules = {"turns": "together", "handicap": {"seat": "red", "head_start": 6}}
    [rematch] = {socket.do("rematch", rules=rules)["rematch"] for _ in range(2)}
    view = tablet.socket(rematch).view
    assert (view["shared"], names(view), view["players"]["red"]["score"]) == (
        True,
        ["Ada", "Bo"],
        6,
    )
    assert [r["maker"] for r in view["rounds"]] == [socket.view["rounds"][0]["breaker"]]


def test_a_flag_falls_but_nobody_claims(server):
    _, socket = shared(server, tuned=1, clock=600)
    socket.do("set_code", round=1, code=CODE)
    breaker = socket.do("guess", round=1, row=1, pegs=MISS)["you"]
    pass_time(server, 601)
    view = socket.until(lambda view: view["rounds"][0]["ending"] == "out_of_time")
    assert view["you"] == breaker
    assert "shared device" in socket.send("claim")["message"]


def test_the_tally_goes_by_names_in_either_seat(server):
    tablet = Visitor(server)
    for pair, loser in ((("Ada", "Cy"), "blue"), (("bo", "ADA"), "blue"), (("Ada", "Bo"), "red")):
        _, socket = shared(server, tablet, pair)
        socket.do("resign", seat=loser)
    shared(server)[1].do("resign", seat="blue")  # namesakes at another device
    wins = re.findall(r"<td>(\d+)</td>", tablet.get(f"/m/{socket.id}/rivalry").text)
    assert wins == ["2", "0"]


@pytest.mark.parametrize("where", ["match", "site"])
def test_forgetting_removes_both_names(server, where):
    tablet, socket = shared(server)
    socket.do("forget") if where == "match" else tablet.post("/forget/", sure=1)
    assert names(get(server, socket.id).json()) == ["", ""]


def test_forgetting_ends_the_links_to_both_seats(server):
    tablet, socket = shared(server)
    tokens = [link(tablet, socket.id, seat) for seat in OTHER]
    tablet.post("/forget/", sure=1)
    assert [get(server, socket.id, token).status_code for token in tokens] == [401, 401]


def test_the_devices_owner_keeps_their_own_name(server):
    tablet = Visitor(server)
    tablet.start("Mum")
    shared(server, tablet)
    assert tablet.name() == "Mum"
    tablet.player_link()
    shared(server, tablet)
    assert tablet.name() == "Mum"


@pytest.mark.parametrize("seat", OTHER)
@pytest.mark.parametrize("role", ["maker", "breaker"])
def test_either_seat_moves_to_a_phone_and_a_hidden_code_stays_hidden(server, seat, role):
    tablet, old = shared(server)
    if old.view["rounds"][0][role] != seat:
        old.do("set_code", round=1, code=CODE)
        old.do("give_up", round=1)
    number = len(old.view["rounds"])
    old.do("set_code", round=number, code=SECRET)
    phone = phone_with(tablet, old.id, seat)
    if seat == "blue":  # which is the one that the tablet held
        assert old.close_code() == 4401
    moved, stayed = phone.socket(old.id), tablet.socket(old.id)
    assert (moved.seat, stayed.seat, stayed.view["shared"]) == (seat, OTHER[seat], False)
    maker, breaker = (moved, stayed) if role == "maker" else (stayed, moved)
    assert maker.refusal("guess", round=number, row=1, pegs=MISS) == "not_allowed"
    assert maker.refusal("resign", seat=breaker.seat) == "not_allowed"
    breaker.do("guess", round=number, row=1, pegs=MISS)
    maker.current()
    assert not shows_secret(old.frames, maker.frames, breaker.frames)
    assert not shows_secret(tablet.view(old.id), phone.view(old.id))
    breaker.do("give_up", round=number)
    assert breaker.do("set_code", round=number + 1, code=CODE)["rounds"][-1]["code"] == CODE
    assert maker.current()["rounds"][-1]["code"] is None


def test_the_socket_that_stays_sees_the_phone_come_and_go(server):
    tablet, socket = shared(server)
    socket.next("presence", online=["blue", "red"])
    phone_with(tablet, socket.id, "red").socket(socket.id).close()
    socket.next("presence", online=["blue"])


def test_a_link_from_an_earlier_match_moves_the_seat_in_its_rematches(server):
    tablet, socket = shared(server)
    ids = [socket.id]
    for _ in range(2):
        socket.do("call_off")
        ids.append(socket.do("rematch")["rematch"])
        socket = tablet.socket(ids[-1])
    phone = phone_with(tablet, ids[0], "blue")
    assert socket.close_code() == 4401
    for view in map(tablet.view, ids):
        assert (view["you"], view["shared"], phone.seat(view["id"])) == ("red", False, "blue")


def test_a_move_that_broke_off_is_finished_by_the_next_try(server):
    tablet, socket = shared(server)
    socket.do("call_off")
    rematch = socket.do("rematch")["rematch"]
    token = link(tablet, socket.id, "red")
    unshared = "shared = FALSE, version = version + 1"
    server.sql(f"UPDATE games_match SET {unshared} WHERE id = '{socket.id}'")
    Visitor(server).post(f"/m/{socket.id}/seat", token=token)
    assert not tablet.view(rematch)["shared"]


def test_a_link_is_for_another_device_and_only_a_shared_one_makes_it_for_the_other_seat(server):
    tablet, socket = shared(server)
    path = f"/m/{socket.id}"
    assert tablet.post(f"{path}/seat", token=link(tablet, socket.id, "red")).status_code == 409
    assert tablet.view(socket.id)["shared"]
    assert tablet.post(f"{path}/device", seat="green").status_code == 409
    assert Visitor(server).post(f"{path}/device", seat="red").status_code == 409
    phone_with(tablet, socket.id, "red")
    assert tablet.post(f"{path}/device", seat="red").status_code == 409


def test_the_device_that_stays_keeps_no_way_into_the_seat_that_left(server):
    tablet, socket = shared(server)
    first, spare = socket.id, link(tablet, socket.id, "red")
    socket.do("call_off")
    rematch = socket.do("rematch")["rematch"]
    used, phone = link(tablet, rematch, "red"), Visitor(server)
    phone.get(f"/m/{rematch}/")
    phone.request("POST", f"/m/{rematch}/seat", {"token": used}, answered=False)
    assert phone.post(f"/m/{rematch}/seat", token=used).json() == {"seat": "red"}
    assert [get(server, rematch, token).status_code for token in (used, spare)] == [401, 401]
    assert tablet.post(f"/m/{first}/device", seat="red").status_code == 409
    tablet.socket(first).do("forget")
    assert names(phone.view(rematch)) == ["", "Bo"]


@pytest.mark.parametrize("seat", OTHER)
def test_a_phone_with_the_same_player_link_takes_either_seat(server, seat):
    tablet, socket = shared(server)
    phone = Visitor(server).merge(tablet.player_link())
    phone.post(f"/m/{socket.id}/seat", token=link(tablet, socket.id, seat))
    assert (phone.seat(socket.id), tablet.seat(socket.id)) == (seat, OTHER[seat])


def test_sending_a_code_again_tells_nothing_of_it(server):
    tablet, socket = shared(server)
    maker = socket.do("set_code", round=1, code=SECRET)["rounds"][0]["maker"]
    assert socket.do("set_code", round=1, code=CODE)["version"] == 2
    moved = phone_with(tablet, socket.id, maker).socket(socket.id)
    assert moved.do("set_code", round=1, code=CODE)["version"] == 3
    assert tablet.socket(socket.id).do("give_up", round=1)["rounds"][0]["code"] == SECRET


def test_the_wait_for_a_claim_begins_when_a_player_moves_away(server):
    tablet, socket = shared(server, tuned=1, clock=600)
    pass_time(server, 601)
    eventually(lambda: clocks(socket)[0]["claim_in"] == 0)
    phone_with(tablet, socket.id, socket.view["rounds"][0]["maker"])
    stayed = tablet.socket(socket.id)
    assert stayed.refusal("claim") == "not_allowed"
    assert stayed.view["rounds"][0]["claim_in"] > 500
