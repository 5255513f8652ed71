"""Who is told what, through the stand-in service."""

import json
import logging

import pytest

from games import runtime
from games.play import deadlines
from tests.client import (
    CODE,
    MISS,
    Socket,
    create,
    http,
    join,
    lobby,
    pass_time,
    playing,
    seated,
    ticking,
)
from tests.notifications.outbox import away_breaker, comes_back, notices
from tests.visitor import Visitor

QUIET_SECONDS = 600
BUSY = (503, {"Retry-After": str(QUIET_SECONDS)})


@pytest.mark.parametrize("host_makes_first", [True, False])
def test_a_whole_evening_is_told_once_each(
    site, sender, device, caplog, monkeypatch, host_makes_first
):
    caplog.set_level(logging.INFO)
    invitation = create(site)
    match_id, told = invitation["id"], []
    device.subscribe(site, match_id, invitation["token"])

    def told_once(socket, type, **fields):
        socket.do(type, **fields)
        [push] = sender.pushes(device)
        told.append(push)
        socket.do(type, **fields)
        assert sender.has_nothing_for(device)
        return push.says

    def host_does(type, **fields):
        host = Socket(site, match_id, invitation["token"])
        view = host.do(type, **fields)
        host.close()
        return view

    friend = Socket(site, match_id, join(site, match_id, "<b>100% Bo")["token"])
    told += sender.pushes(device)
    assert [push.says for push in told] == [
        ("<b>100% Bo has joined", "They are looking at the rules.")
    ]
    assert told_once(friend, "propose", proposal=1, rules={"rows": 10}) == (
        "Your move",
        "<b>100% Bo suggests other rules.",
    )
    friend.do("chat", text="Secret words")
    maker = "blue" if host_makes_first else "red"
    with monkeypatch.context() as patch:
        patch.setattr(runtime.world().chance, "choice", lambda seats: maker)
        assert host_does("agree", proposal=2)["rounds"][0]["maker"] == maker
    if host_makes_first:
        host_does("set_code", round=1, code=CODE)
        says = told_once(friend, "guess", round=1, row=1, pegs=MISS)
        assert says[1].startswith("<b>100% Bo has played a row.")
    else:
        says = told_once(friend, "set_code", round=1, code=CODE)
        assert says == ("Your move", "Break <b>100% Bo’s code.")
    assert told_once(friend, "call_off")[1] == "<b>100% Bo asks to call the match off."
    assert told_once(friend, "resign") == ("You win!", "<b>100% Bo resigned.")
    assert told_once(friend, "rematch") == ("Another match?", "<b>100% Bo offers a rematch.")

    assert {push.key for push in told} == {http.get(f"{site.url}/api/v1/push").json()["key"]}
    assert len({push.headers["Authorization"] for push in told}) == 1
    for push in told:
        assert list(push.message) == ["title", "body", "url"]
        assert push.message["url"] == invitation["url"]
        assert "Secret" not in json.dumps(push.message)
    assert device.path not in caplog.text


def test_a_player_who_is_looking_is_not_told_until_every_page_is_hidden(site, sender, device):
    maker, breaker = playing(site)
    device.subscribe(site, maker.id, maker.token)
    tab = Socket(site, maker.id, maker.token, query="?lang=cs&hidden=1")
    tab.until(bool)
    maker.do("set_code", round=1, code=CODE)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    assert notices(site, maker.id) == []
    maker.do("keys", round=1, row=1, black=1, white=1)
    maker.do("visibility", hidden=True)
    breaker.do("guess", round=1, row=2, pegs=MISS)
    assert sender.titles(device) == ["Your move"]
    tab.do("visibility", hidden=False)
    tab.do("keys", round=1, row=2, black=1, white=1)
    breaker.do("guess", round=1, row=3, pegs=MISS)
    assert sender.has_nothing_for(device)


def test_each_device_is_told_in_its_own_language(site, sender, push_service):
    czech, turkish = push_service.device(), push_service.device()
    maker, breaker = away_breaker(site, czech)
    czech.subscribe(site, breaker.id, breaker.token, "cs")
    turkish.subscribe(site, breaker.id, breaker.token, "tr-TR")
    maker.do("set_code", round=1, code=CODE)
    assert (sender.titles(czech), sender.titles(turkish)) == (["Jsi na tahu"], ["Sıra sende"])
    assert sender.has_nothing_for(czech, turkish)


def test_an_accepted_rematch_tells_only_the_absent_player_and_leads_there(
    site, sender, push_service
):
    devices = push_service.device(), push_service.device()
    maker, breaker = playing(site)
    for device, socket in zip(devices, (maker, breaker), strict=True):
        device.subscribe(site, socket.id, socket.token)
    maker.do("resign")
    breaker.do("rematch", rules={"turns": "together"})
    breaker.close()
    rematch = maker.do("rematch", rules={"turns": "together"})["rematch"]
    [push] = sender.pushes(devices[1])
    assert push.message["body"].startswith("Hide a code for")
    assert push.message["url"].endswith(f"/m/{rematch}/")
    assert sender.has_nothing_for(*devices)


@pytest.mark.sql
def test_a_browsers_one_subscription_covers_its_matches_but_not_its_own_joining(
    site, sender, device
):
    ada, bo = Visitor(site), Visitor(site)
    earlier = ada.start()
    assert ada.subscribe(device).json() == {"on": True}
    device.subscribe(site, earlier, ada.device_link(earlier))  # the same endpoint again
    ada.accept(bo.start("Bo", turns="together", tuned="1"), "Ada")
    later = ada.start()
    for match_id in (earlier, later):
        bo.accept(match_id)
        [push] = sender.pushes(device)
        assert push.message["url"].endswith(f"/m/{match_id}/")
    assert sender.has_nothing_for(device)


@pytest.mark.parametrize("opponent", ["solo", "casual"])
def test_a_match_with_no_friend_tells_nothing(site, sender, device, opponent):
    socket = seated(site, opponent=opponent)
    device.subscribe(site, socket.id, socket.token)
    socket.do("visibility", hidden=True)
    socket.do("resign")
    assert sender.has_nothing_for(device)


def test_a_guest_who_leaves_ends_the_hosts_wait(site, sender, device):
    host, guest = lobby(site)
    device.subscribe(site, host.id, host.token)
    host.close()
    guest.do("leave")
    assert sender.tells(device) == [("No match this time", "Your match with İpek didn’t start.")]


def test_a_notice_is_dropped_once_its_player_has_moved(site, sender, device):
    """Even though it is their move again, and they are away again."""
    maker, breaker = away_breaker(site, device)
    device.answers.append(BUSY)
    maker.do("set_code", round=1, code=CODE)
    assert sender.titles(device) == ["Your move"]
    breaker = comes_back(breaker)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    maker.do("keys", round=1, row=1, black=1, white=1)
    breaker.close()
    assert notices(site, maker.id, "tries") == [(1,)]
    site.now += QUIET_SECONDS
    assert sender.has_nothing_for(device)


@pytest.mark.sql
@pytest.mark.parametrize(
    ("occasion", "offer", "withdrawal", "title"),
    [
        ({"type": "set_code", "round": 1, "code": CODE}, "call_off", "play_on", "Your move"),
        ({"type": "resign"}, "rematch", "no_rematch", "You win!"),
    ],
)
def test_a_withdrawn_offer_leaves_what_it_replaced(
    site, sender, device, occasion, offer, withdrawal, title
):
    maker, _ = away_breaker(site, device)
    device.answers.append(BUSY)
    maker.do(**occasion)
    [first] = sender.pushes(device)
    for command in (offer, withdrawal) * 2:
        maker.do(command)
    site.now += QUIET_SECONDS
    [again] = sender.pushes(device)
    assert (again.message, first.says[0]) == (first.message, title)
    assert sender.has_nothing_for(device)


def test_the_friend_taking_the_keys_is_no_move_of_the_absent_player(site, sender, device):
    own, friend = playing(site, rules={"turns": "together"})
    own.do("set_code", round=1, code=CODE)
    friend.do("guess", round=1, row=1, pegs=MISS)
    own.do("keys", round=1, row=1, black=1, white=1)
    device.subscribe(site, own.id, own.token).answers.append(BUSY)
    own.close()
    friend.do("set_code", round=2, code=CODE)
    [first] = sender.pushes(device)
    friend.do("guess", round=1, row=2, pegs=MISS)
    site.now += QUIET_SECONDS
    friend.do("auto_keys", round=1)
    assert [push.message for push in sender.pushes(device)] == [first.message]


def test_a_breaker_who_is_away_hears_of_the_code_that_they_owe_after_a_flag(site, sender, device):
    def clocks_run_out():
        site.run(deadlines.enforce())
        pass_time(site, 601)
        site.run(deadlines.enforce())

    maker, breaker = ticking(site)
    device.subscribe(site, breaker.id, breaker.token)
    breaker.close()
    clocks_run_out()
    assert sender.titles(device) == ["Your move"]
    clocks_run_out()
    maker.do("claim")
    [(_, body)] = sender.tells(device)
    assert "claimed the match" in body
