import pytest
from asgiref.sync import async_to_sync
from django.test import Client

from games import protocol, writer

pytestmark = pytest.mark.django_db(transaction=True)


def invite(client, **form):
    return client.post("/", {"name": "Ada", **form}).url.split("/")[-2]


def listed(client, page=1):
    return [entry.match.id for entry in client.get("/", {"page": page}).context["entries"]]


def test_your_move_comes_first_then_open_then_finished_in_pages(client):
    yours, waiting, cancelled, *finished = (invite(client) for _ in range(9))
    Client().post(f"/m/{yours}/join", {"name": "Bo"})
    async_to_sync(writer.play)(yours, "red", protocol.Propose(1))
    async_to_sync(writer.play)(cancelled, "blue", protocol.Cancel())
    for match_id in finished:
        Client().post(f"/m/{match_id}/join", {"name": "Bo", "agree": 1})
        async_to_sync(writer.play)(match_id, "red", protocol.Resign())
    assert listed(client) + listed(client, 2) == [yours, waiting, *reversed(finished)]
    assert listed(client, "nonsense") == listed(client)
    assert listed(Client()) == []


def test_name_and_rules_are_remembered_until_forgotten(client):
    match_id = invite(client, name="Zdeněk", preset="hard", tuned="1", rows="17")
    invite(client, name="", level="easy")
    home = client.get("/")
    assert (home.context["form"]["name"].value(), home.context["rules"]["rows"]) == ("Zdeněk", 17)
    client.post("/forget/")
    assert "Zden" not in client.get("/").text + client.get(f"/m/{match_id}/").text


def test_a_fresh_invitation_between_the_same_browsers_adds_to_their_rivalry(client):
    friend = Client()
    for host, guest in ((client, friend), (friend, client), (client, Client())):
        match_id = invite(host)
        guest.post(f"/m/{match_id}/join", {"name": "Bo", "agree": 1})
        async_to_sync(writer.play)(match_id, "red", protocol.Resign())
        if guest is client:
            ours = match_id
    rivalry = client.get(f"/m/{ours}/rivalry").context["rivalry"]
    assert (rivalry.own.wins, rivalry.theirs.wins) == (1, 1)
