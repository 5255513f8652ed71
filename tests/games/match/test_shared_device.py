"""Two people at one device: through the API with two tokens, and on the site with one cookie."""

import json
import re

import pytest
from django.db.models import F

from games.models import Match
from notifications.models import Notice
from tests.client import (
    CODE,
    MISS,
    Socket,
    clocks,
    create,
    get,
    guessing,
    http,
    play_match,
)
from tests.games.helpers import pass_time
from tests.visitor import Visitor

SECRET = [7, 3, 6, 1, 5]
OTHER = {"blue": "red", "red": "blue"}


def shared(site, tablet=None, names=("Ada", "Bo"), **form):
    tablet = tablet or Visitor(site)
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


def test_the_api_starts_it_at_once_with_a_token_for_each_seat(site, settings, device):
    settings.PUSH_ORIGINS = [device.service.origin]
    rules = {"turns": "together", "keys": "by_hand"}
    match = create(site, opponent="local", other_name=" Bo ", seat="red", rules=rules)
    view = get(site, match["id"], match["other_token"]).json()
    assert (view["you"], view["shared"], names(view)) == ("blue", False, ["Bo", "Ada"])
    assert (view["rules"]["turns"], view["rules"]["keys"]) == ("alternate", "automatic")
    tokens = {"red": match["token"], "blue": match["other_token"]}
    maker, breaker = (tokens[view["rounds"][0][role]] for role in ("maker", "breaker"))
    device.subscribe(site, match["id"], breaker)
    maker = Socket(site, match["id"], maker)
    assert maker.refusal("chat", text="Hi") == "not_allowed"
    maker.do("set_code", round=1, code=CODE)
    assert not Notice.objects.exists()
    assert get(site, match["id"], breaker).json()["rounds"][0]["code"] is None
    breaker = Socket(site, match["id"], breaker)
    assert play_match(maker, breaker)["winner"] == breaker.seat
    guessing(site)[0].next("meter")  # counted after any that this match asked for
    assert maker.heard("meter") == breaker.heard("meter") == []


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"opponent": "local"}, "bad_message"),
        ({"other_name": "Bo"}, "bad_message"),
        ({"opponent": "local", "other_name": " "}, "bad_name"),
    ],
)
def test_it_needs_the_other_name(site, body, code):
    reply = http.post(f"{site.url}/api/v1/matches", json={"name": "Ada", **body})
    assert (reply.status_code, reply.json()["code"]) == (400, code)


def test_no_other_reply_has_an_other_token(site):
    assert set(create(site)) == {"id", "url", "seat", "token"}


def test_the_open_code_is_in_no_frame_page_or_reply(site):
    tablet, socket = shared(site)
    match_id = socket.id
    tokens = [tablet.cookies["mastermind_browser"], *(link(tablet, match_id, s) for s in OTHER)]
    for number in (1, 2):  # so that each seat has made one
        sockets = [tablet.socket(match_id), *(Socket(site, match_id, t) for t in tokens[1:])]
        code = SECRET if number == 2 else SECRET[::-1]
        round = sockets[0].do("set_code", round=number, code=code)["rounds"][-1]
        assert sockets[0].view["you"] == round["breaker"]
        sockets[0].do("draft", round=number, row=1, pegs=MISS)
        sockets[0].do("guess", round=number, row=1, pegs=MISS)
        sockets.append(tablet.socket(match_id))
        paths = ("/", f"/m/{match_id}/", f"/m/{match_id}/rivalry")
        seen = [tablet.get(path).text for path in paths]
        seen += [get(site, match_id, token).text for token in (*tokens, None)]
        seen += [get(site, f"{match_id}/rounds/{number}/review").text]
        seen += [tablet.get(f"/m/{match_id}/rounds/1/review/").text] if number == 2 else []
        seen += [tablet.request("POST", f"/m/{match_id}/join", Accept="application/json").text]
        for each in sockets:
            assert each.heard("draft") == each.heard("meter") == []
            seen += map(json.dumps, each.frames)
        assert json.dumps(code).replace(" ", "") not in "".join(seen).replace(" ", "")
        assert sockets[0].do("give_up", round=number)["rounds"][number - 1]["code"] == code


def test_one_socket_plays_a_whole_match_and_resends_change_nothing(site):
    _, socket = shared(site)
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
def test_resigning_names_its_seat(site, seat):
    _, socket = shared(site)
    assert socket.refusal("resign") == "bad_message"
    assert socket.do("resign", seat=seat)["winner"] == OTHER[seat]
    assert socket.do("resign", seat=seat)["version"] == 2
    assert socket.refusal("resign", seat=OTHER[seat]) == "not_allowed"


def test_calling_off_and_a_rematch_take_one_command(site):
    tablet, socket = shared(site)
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


def test_a_flag_falls_but_nobody_claims(site):
    _, socket = shared(site, tuned=1, clock=600)
    socket.do("set_code", round=1, code=CODE)
    breaker = socket.do("guess", round=1, row=1, pegs=MISS)["you"]
    pass_time(site, 601)
    view = socket.until(lambda view: view["rounds"][0]["ending"] == "out_of_time")
    assert view["you"] == breaker
    assert "shared device" in socket.send("claim")["message"]


@pytest.mark.sql
def test_the_tally_goes_by_names_in_either_seat(site):
    tablet = Visitor(site)
    for pair, loser in ((("Ada", "Cy"), "blue"), (("bo", "ADA"), "blue"), (("Ada", "Bo"), "red")):
        _, socket = shared(site, tablet, pair)
        socket.do("resign", seat=loser)
    shared(site)[1].do("resign", seat="blue")  # namesakes at another device
    wins = re.findall(r"<td>(\d+)</td>", tablet.get(f"/m/{socket.id}/rivalry").text)
    assert wins == ["2", "0"]


@pytest.mark.parametrize("where", ["match", "site"])
def test_forgetting_removes_both_names(site, where):
    tablet, socket = shared(site)
    socket.do("forget") if where == "match" else tablet.post("/forget/", sure=1)
    assert names(get(site, socket.id).json()) == ["", ""]


def test_forgetting_ends_the_links_to_both_seats(site):
    tablet, socket = shared(site)
    tokens = [link(tablet, socket.id, seat) for seat in OTHER]
    tablet.post("/forget/", sure=1)
    assert [get(site, socket.id, token).status_code for token in tokens] == [401, 401]


def test_the_devices_owner_keeps_their_own_name(site):
    tablet = Visitor(site)
    tablet.start("Mum")
    shared(site, tablet)
    assert tablet.name() == "Mum"
    tablet.player_link()
    shared(site, tablet)
    assert tablet.name() == "Mum"


@pytest.mark.parametrize("seat", OTHER)
@pytest.mark.parametrize("role", ["maker", "breaker"])
def test_either_seat_moves_to_a_phone_and_a_hidden_code_stays_hidden(site, seat, role):
    tablet, old = shared(site)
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


def test_the_socket_that_stays_sees_the_phone_come_and_go(site):
    tablet, socket = shared(site)
    socket.next("presence", online=["blue", "red"])
    phone_with(tablet, socket.id, "red").socket(socket.id).close()
    socket.next("presence", online=["blue"])


def test_a_link_from_an_earlier_match_moves_the_seat_in_its_rematches(site):
    tablet, socket = shared(site)
    ids = [socket.id]
    for _ in range(2):
        socket.do("call_off")
        ids.append(socket.do("rematch")["rematch"])
        socket = tablet.socket(ids[-1])
    phone = phone_with(tablet, ids[0], "blue")
    assert socket.close_code() == 4401
    for view in map(tablet.view, ids):
        assert (view["you"], view["shared"], phone.seat(view["id"])) == ("red", False, "blue")


def test_a_move_that_broke_off_is_finished_by_the_next_try(site):
    tablet, socket = shared(site)
    socket.do("call_off")
    rematch = socket.do("rematch")["rematch"]
    token = link(tablet, socket.id, "red")
    Match.objects.filter(id=socket.id).update(kind="moved_apart", version=F("version") + 1)
    Visitor(site).post(f"/m/{socket.id}/seat", token=token)
    assert not tablet.view(rematch)["shared"]


def test_a_link_is_for_another_device_and_only_a_shared_one_makes_it_for_the_other_seat(site):
    tablet, socket = shared(site)
    path = f"/m/{socket.id}"
    assert tablet.post(f"{path}/seat", token=link(tablet, socket.id, "red")).status_code == 409
    assert tablet.view(socket.id)["shared"]
    assert tablet.post(f"{path}/device", seat="green").status_code == 409
    assert Visitor(site).post(f"{path}/device", seat="red").status_code == 409
    phone_with(tablet, socket.id, "red")
    assert tablet.post(f"{path}/device", seat="red").status_code == 409


def test_the_device_that_stays_keeps_no_way_into_the_seat_that_left(site):
    tablet, socket = shared(site)
    first, spare = socket.id, link(tablet, socket.id, "red")
    socket.do("call_off")
    rematch = socket.do("rematch")["rematch"]
    used, phone = link(tablet, rematch, "red"), Visitor(site)
    phone.get(f"/m/{rematch}/")
    phone.request("POST", f"/m/{rematch}/seat", {"token": used}, answered=False)
    assert phone.post(f"/m/{rematch}/seat", token=used).json() == {"seat": "red"}
    assert [get(site, rematch, token).status_code for token in (used, spare)] == [401, 401]
    assert tablet.post(f"/m/{first}/device", seat="red").status_code == 409
    tablet.socket(first).do("forget")
    assert names(phone.view(rematch)) == ["", "Bo"]


@pytest.mark.parametrize("seat", OTHER)
def test_a_phone_with_the_same_player_link_takes_either_seat(site, seat):
    tablet, socket = shared(site)
    phone = Visitor(site).merge(tablet.player_link())
    phone.post(f"/m/{socket.id}/seat", token=link(tablet, socket.id, seat))
    assert (phone.seat(socket.id), tablet.seat(socket.id)) == (seat, OTHER[seat])


def test_sending_a_code_again_tells_nothing_of_it(site):
    tablet, socket = shared(site)
    maker = socket.do("set_code", round=1, code=SECRET)["rounds"][0]["maker"]
    assert socket.do("set_code", round=1, code=CODE)["version"] == 2
    moved = phone_with(tablet, socket.id, maker).socket(socket.id)
    assert moved.do("set_code", round=1, code=CODE)["version"] == 3
    assert tablet.socket(socket.id).do("give_up", round=1)["rounds"][0]["code"] == SECRET


def test_the_wait_for_a_claim_begins_when_a_player_moves_away(site):
    tablet, socket = shared(site, tuned=1, clock=600)
    pass_time(site, 601)
    assert clocks(socket)[0]["claim_in"] == 0
    phone_with(tablet, socket.id, socket.view["rounds"][0]["maker"])
    stayed = tablet.socket(socket.id)
    assert stayed.refusal("claim") == "not_allowed"
    assert stayed.view["rounds"][0]["claim_in"] == 600
