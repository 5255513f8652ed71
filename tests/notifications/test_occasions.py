"""Who is told what, through a real server and the stand-in service."""

import json

import pytest

from tests.client import (
    CODE,
    MISS,
    Socket,
    age_rows,
    create,
    eventually,
    http,
    join,
    lobby,
    pass_time,
    playing,
    seated,
    ticking,
)
from tests.notifications.outbox import (
    away_breaker,
    comes_back,
    goes_away,
    make_due,
    notices,
    settled,
)
from tests.visitor import Visitor


def test_a_whole_evening_is_told_once_each(server, device):
    invitation = create(server)
    match_id, told = invitation["id"], []
    device.subscribe(server, match_id, invitation["token"])

    def told_once(socket, type, **fields):
        socket.do(type, **fields)
        told.append(device.next())
        socket.do(type, **fields)
        settled(server, match_id, device)
        return told[-1].says

    def host_does(type, **fields):
        host = Socket(server, match_id, invitation["token"])
        view = host.do(type, **fields)
        goes_away(host, friend)
        return view

    friend = Socket(server, match_id, join(server, match_id, "<b>100% Bo")["token"])
    told.append(device.next())
    assert told[0].says == ("<b>100% Bo has joined", "They are looking at the rules.")
    assert told_once(friend, "propose", proposal=1, rules={"rows": 10}) == (
        "Your move",
        "<b>100% Bo suggests other rules.",
    )
    friend.do("chat", text="Secret words")
    if host_does("agree", proposal=2)["rounds"][0]["maker"] == "blue":
        host_does("set_code", round=1, code=CODE)
        says = told_once(friend, "guess", round=1, row=1, pegs=MISS)
        assert says[1].startswith("<b>100% Bo has played a row.")
    else:
        says = told_once(friend, "set_code", round=1, code=CODE)
        assert says == ("Your move", "Break <b>100% Bo’s code.")
    assert told_once(friend, "call_off")[1] == "<b>100% Bo asks to call the match off."
    assert told_once(friend, "resign") == ("You win!", "<b>100% Bo resigned.")
    assert told_once(friend, "rematch") == ("Another match?", "<b>100% Bo offers a rematch.")

    assert {push.key for push in told} == {http.get(f"{server.url}/api/v1/push").json()["key"]}
    [topic] = {push.headers["Topic"] for push in told}
    assert match_id not in topic
    assert len({push.headers["Authorization"] for push in told}) <= 2  # an hour may have turned
    for push in told:
        assert list(push.message) == ["title", "body", "url"]
        assert push.message["url"] == invitation["url"]
        assert "Secret" not in json.dumps(push.message)
    assert device.path not in server.log


def test_a_player_who_is_looking_is_not_told_until_every_page_is_hidden(server, device):
    maker, breaker = playing(server)
    device.subscribe(server, maker.id, maker.token)
    tab = Socket(server, maker.id, maker.token, query="?lang=cs&hidden=1")
    tab.until(bool)
    maker.do("set_code", round=1, code=CODE)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    assert notices(server, maker.id) == []
    maker.do("keys", round=1, row=1, black=1, white=1)
    maker.do("visibility", hidden=True)
    breaker.do("guess", round=1, row=2, pegs=MISS)
    assert device.next().says[0] == "Your move"
    tab.do("visibility", hidden=False)
    tab.do("keys", round=1, row=2, black=1, white=1)
    breaker.do("guess", round=1, row=3, pegs=MISS)
    settled(server, maker.id, device)


def test_each_device_is_told_in_its_own_language(server, push_service):
    czech, turkish = push_service.device(), push_service.device()
    maker, breaker = away_breaker(server, czech)
    czech.subscribe(server, breaker.id, breaker.token, "cs")
    turkish.subscribe(server, breaker.id, breaker.token, "tr-TR")
    maker.do("set_code", round=1, code=CODE)
    assert (czech.next().says[0], turkish.next().says[0]) == ("Jsi na tahu", "Sıra sende")
    settled(server, maker.id, czech, turkish)


def test_an_accepted_rematch_tells_only_the_absent_player_and_leads_there(server, push_service):
    devices = push_service.device(), push_service.device()
    maker, breaker = playing(server)
    for device, socket in zip(devices, (maker, breaker), strict=True):
        device.subscribe(server, socket.id, socket.token)
    maker.do("resign")
    breaker.do("rematch", rules={"turns": "together"})
    goes_away(breaker, maker)
    rematch = maker.do("rematch", rules={"turns": "together"})["rematch"]
    push = devices[1].next()
    assert push.message["body"].startswith("Hide a code for")
    assert push.message["url"].endswith(f"/m/{rematch}/")
    settled(server, rematch, *devices)


def test_a_browsers_one_subscription_covers_its_matches_but_not_its_own_joining(server, device):
    ada, bo = Visitor(server), Visitor(server)
    earlier = ada.start()
    assert ada.subscribe(device).json() == {"on": True}
    device.subscribe(server, earlier, ada.device_link(earlier))  # the same endpoint again
    own_join = bo.start("Bo", turns="together", paced="1")
    ada.accept(own_join, "Ada")
    later = ada.start()
    for match_id in (earlier, later):
        bo.accept(match_id)
        assert device.next().message["url"].endswith(f"/m/{match_id}/")
    for match_id in (own_join, earlier, later):
        settled(server, match_id, device)


@pytest.mark.parametrize("opponent", ["solo", "casual"])
def test_a_match_with_no_friend_tells_nothing(server, device, opponent):
    socket = seated(server, opponent=opponent)
    device.subscribe(server, socket.id, socket.token)
    socket.do("visibility", hidden=True)
    socket.do("resign")
    settled(server, socket.id, device)


def test_a_guest_who_leaves_ends_the_hosts_wait(server, device):
    host, guest = lobby(server)
    device.subscribe(server, host.id, host.token)
    goes_away(host, guest)
    guest.do("leave")
    assert device.next().says == ("The match was called off", "Your match with İpek is over.")


def test_a_notice_is_dropped_once_its_player_has_moved(server, device):
    """Even though it is their move again, and they are away again."""
    maker, breaker = away_breaker(server, device)
    device.answers.append((503, {"Retry-After": "600"}))
    maker.do("set_code", round=1, code=CODE)
    device.next()
    breaker = comes_back(breaker)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    maker.do("keys", round=1, row=1, black=1, white=1)
    goes_away(breaker, maker)
    eventually(lambda: notices(server, maker.id, "tries") == [(1,)])
    make_due(server, maker.id)
    settled(server, maker.id, device)


@pytest.mark.parametrize(
    ("occasion", "offer", "withdrawal", "title"),
    [
        ({"type": "set_code", "round": 1, "code": CODE}, "call_off", "play_on", "Your move"),
        ({"type": "resign"}, "rematch", "no_rematch", "You win!"),
    ],
)
def test_a_withdrawn_offer_leaves_what_it_replaced(
    server, device, occasion, offer, withdrawal, title
):
    maker, _ = away_breaker(server, device)
    device.answers.append((503, {"Retry-After": "600"}))
    maker.do(**occasion)
    first = device.next()
    eventually(lambda: notices(server, maker.id, "tries") == [(1,)])
    for command in (offer, withdrawal) * 2:
        maker.do(command)
    make_due(server, maker.id)
    assert (device.next().message, first.says[0]) == (first.message, title)
    settled(server, maker.id, device)


def test_the_friend_taking_the_keys_is_no_move_of_the_absent_player(server, device):
    own, friend = playing(server, rules={"turns": "together"})
    own.do("set_code", round=1, code=CODE)
    friend.do("guess", round=1, row=1, pegs=MISS)
    own.do("keys", round=1, row=1, black=1, white=1)
    device.subscribe(server, own.id, own.token).answers.append((503, {"Retry-After": "600"}))
    goes_away(own, friend)
    friend.do("set_code", round=2, code=CODE)
    first = device.next()
    eventually(lambda: notices(server, own.id, "tries") == [(1,)])
    friend.do("guess", round=1, row=2, pegs=MISS)
    age_rows(friend, 60)
    friend.do("auto_keys", round=1)
    make_due(server, own.id)
    assert device.next().message == first.message


def test_a_breaker_who_is_away_hears_of_the_code_that_they_owe_after_a_flag(server, device):
    maker, breaker = ticking(server)
    device.subscribe(server, breaker.id, breaker.token)
    goes_away(breaker, maker)
    pass_time(server, 601)
    assert device.next().says[0] == "Your move"
    pass_time(server, 601)
    eventually(lambda: maker.refusal("claim") is None)
    make_due(server, maker.id)
    assert "claimed the match" in device.next().says[1]
