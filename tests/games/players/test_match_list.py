import json
from dataclasses import asdict, replace
from itertools import count

import pytest
from django.test import Client

from games import models
from games.play import writer
from games.protocol import incoming
from games.storage.database import async_to_sync
from scoring.rules import Rules
from tests.visitor import words

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _clock_that_moves(own_runtime):
    own_runtime.world = replace(own_runtime.world, now=count(own_runtime.world.now()).__next__)


def invite(client, **form):
    return client.post("/", {"name": "Ada", **form}).url.split("/")[-2]


def listed(client, page=1):
    return [entry.match.id for entry in client.get("/", {"page": page}).context["entries"]]


def test_your_move_comes_first_then_open_then_finished_in_pages(client):
    yours, waiting, cancelled = (invite(client) for _ in range(3))
    finished = [invite(client, level="easy") for _ in range(6)]
    Client().post(f"/m/{yours}/join", {"name": "Bo"})
    async_to_sync(writer.play)(yours, "red", incoming.Propose(1))
    async_to_sync(writer.play)(cancelled, "blue", incoming.Cancel())
    for match_id in finished:
        async_to_sync(writer.play)(match_id, "blue", incoming.Resign())
    assert listed(client) + listed(client, 2) == [yours, waiting, *reversed(finished)]
    assert listed(client, "nonsense") == listed(client)
    assert listed(Client()) == []


@pytest.mark.sql
def test_friends_who_wait_come_before_open_games_alone(client):
    proposed, calling_off, waiting = (invite(client) for _ in range(3))
    for match_id in (proposed, calling_off, waiting):
        Client().post(f"/m/{match_id}/join", {"name": "Bo"})
    async_to_sync(writer.play)(proposed, "red", incoming.Propose(1))
    async_to_sync(writer.play)(calling_off, "red", incoming.CallOff())
    async_to_sync(writer.play)(waiting, "blue", incoming.CallOff())
    alone = [invite(client, level="easy") for _ in range(6)]
    assert listed(client) + listed(client, 2) == [calling_off, proposed, *reversed(alone), waiting]
    home = client.get("/")
    assert [entry.match.id for entry in home.context["waiting"]] == [calling_off, proposed]
    assert home.text.count("asks to call the match off") == 1


def test_a_dropped_solo_game_is_neither_listed_nor_lost(client):
    dropped, lost = (invite(client, level="classic") for _ in range(2))
    async_to_sync(writer.play)(lost, "blue", incoming.GiveUp(1))
    assert [client.post(f"/m/{dropped}/drop").status_code for _ in "12"] == [302, 302]
    assert listed(client) == [lost]
    [record] = client.get("/solo/").context["records"]
    assert (record.preset, record.played) == ("classic", 1)
    assert client.post(f"/m/{lost}/drop").status_code == 409


def test_only_its_player_drops_a_game_and_only_a_solo_one(client):
    solo, invitation = invite(client, level="easy"), invite(client)
    assert Client().post(f"/m/{solo}/drop").status_code == 409
    assert client.post(f"/m/{invitation}/drop").status_code == 409
    assert not models.Match.objects.exclude(ending="", calling_off="").exists()


def test_friend_computer_and_solo_each_remember_their_own_rules(client):
    invite(client, preset="advanced")
    invite(client, opponent="casual", preset="hard")
    invite(client, opponent="solo", tuned="1", pegs="3")
    invite(client, level="classic")
    shown = [client.get(path).context["rules"] for path in ("/new/", "/computer/", "/solo/")]
    assert [rules["pegs"] for rules in shown] == [5, 6, 3]


def test_a_new_match_inherits_only_what_this_browser_chose(client):
    handicap = {"seat": "red", "pegs": 4}
    match_id = invite(client, tuned="1", rows="11", coach="red", handicap=json.dumps(handicap))
    assert models.Match.objects.get().rules["handicap"]["pegs"] == 4
    friend = Client()
    friend.post(f"/m/{match_id}/join", {"name": "Bo"})
    async_to_sync(writer.play)(match_id, "red", incoming.Propose(1, rules={"clock": 60}))
    for agreed in (False, True):
        if agreed:
            async_to_sync(writer.play)(match_id, "blue", incoming.Agree(2))
        assert client.get("/new/").context["rules"] == asdict(Rules(rows=11))
        assert friend.get("/new/").context["rules"] == asdict(Rules())


def test_name_and_rules_are_remembered_until_forgotten(client):
    match_id = invite(client, name="Zdeněk", preset="hard", tuned="1", rows="17")
    invite(client, name="", level="easy")
    home = client.get("/new/")
    assert (home.context["form"]["name"].value(), home.context["rules"]["rows"]) == ("Zdeněk", 17)
    client.post("/forget/")
    assert "Zden" not in client.get("/new/").text + client.get(f"/m/{match_id}/").text


def test_a_fresh_invitation_between_the_same_browsers_adds_to_their_rivalry(client):
    friend = Client()
    for host, guest in ((client, friend), (friend, client), (client, Client())):
        match_id = invite(host)
        guest.post(f"/m/{match_id}/join", {"name": "Bo", "agree": 1})
        async_to_sync(writer.play)(match_id, "red", incoming.Resign())
        if guest is client:
            ours = match_id
    rivalry = client.get(f"/m/{ours}/rivalry").context["rivalry"]
    assert (rivalry.own.wins, rivalry.theirs.wins) == (1, 1)


def test_only_an_open_retry_is_listed_and_no_practice_is_remembered(client):
    own = invite(client, opponent="solo", tuned="1", pegs="3")
    lesson, finished, retry = (invite(client, name="Bo", opponent="solo") for _ in range(3))
    async_to_sync(writer.play)(finished, "blue", incoming.GiveUp(1))
    models.Match.objects.filter(id=lesson).update(kind="lesson")
    models.Match.objects.filter(id__in=[finished, retry]).update(kind="retry")
    assert listed(client) == [retry, own]
    assert client.get("/").text.count("Practice") == 1
    solo = client.get("/solo/").context
    assert (solo["form"]["name"].value(), solo["rules"]["pegs"], solo["records"]) == ("Ada", 3, [])


def test_invitations_are_told_apart_and_one_that_a_guest_left_says_so(client):
    first, second, left = (invite(client) for _ in range(3))
    Client().post(f"/m/{left}/join", {"name": "Bo"})
    async_to_sync(writer.play)(left, "red", incoming.Leave())
    home = words(client.get("/").text)
    assert all(f"Invitation …{match_id[-4:]}" in home for match_id in (first, second))
    assert (listed(client)[-1], "Cancelled before the start" in home) == (left, True)


def test_only_a_friend_whose_move_it_is_can_be_nudged(client):
    untaken, theirs, yours = (invite(client) for _ in range(3))
    for match_id in (theirs, yours):
        Client().post(f"/m/{match_id}/join", {"name": "Bo"})
    async_to_sync(writer.play)(yours, "red", incoming.Propose(1))
    found = {entry.match.id: entry.can_be_nudged for entry in client.get("/").context["entries"]}
    assert found == {untaken: False, theirs: True, yours: False}
