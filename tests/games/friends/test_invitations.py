"""Inviting a friend with no link."""

import json
import re
from functools import partial

import pytest
from django.core.management import call_command

from games import models
from games.friends import pairs
from games.players import identity
from games.protocol import incoming
from tests.client import Socket, ask_back, get, playing
from tests.games.friends.players import DAY, Player, at_once, call, refusal, two_friends


def invitations():
    return models.Match.objects.filter(invited_from__isnull=False)


def test_a_program_invites_and_joins_with_the_tokens_that_it_has(site):
    host, guest = playing(site, preset="classic")
    reply = call(site, host.id, "invite", host.token)
    made = reply.json()
    assert (reply.status_code, made["token"], made["seat"]) == (201, host.token, host.seat)
    assert call(site, host.id, "invite", host.token).json() == made
    view = get(site, made["id"], host.token).json()
    assert (view["phase"], view["reserved"], view["rules"]) == ("lobby", True, host.view["rules"])
    joins = [call(site, made["id"], "join", guest.token, name="Bo") for _ in range(2)]
    seated = made | {"seat": guest.seat, "token": guest.token}
    assert [(join.status_code, join.json()) for join in joins] == [(201, seated)] * 2
    assert Socket(site, made["id"], guest.token).do("agree", proposal=1)["phase"] == "playing"
    assert call(site, made["id"], "invite", guest.token).json()["id"] != made["id"]


def test_bad_rules_invite_nobody(site):
    ada, _, first = two_friends(site)
    assert refusal(ada.api(first, "invite", rules={"pegs": 99})) == "bad_rules"
    assert refusal(ada.api(first, "invite", name="Ada")) == "bad_message"
    page = ada.post(f"/friends/{first}/play/", chosen="", tuned=1, pegs=99)
    assert (page.status_code, invitations().count()) == (400, 0)


def test_the_last_rules_are_offered_and_help_stays_with_the_same_person(site):
    ada, bo, first = two_friends(site)
    handicap = json.dumps({"seat": "red", "pegs": 4})
    bo.beat(ada, tuned=1, rows=11, coach="red", handicap=handicap)  # now Ada is red
    for player, invite in (
        (ada, lambda: ada.api(first, "invite").json()["id"]),
        (bo, bo.play),
    ):
        view = player.view(match_id := invite())
        adas = "blue" if (player is ada) == (view["you"] == "blue") else "red"
        rules = view["rules"]
        assert (rules["rows"], rules["coach"], rules["handicap"]["seat"]) == (11, adas, adas)
        player.move(match_id, incoming.Cancel())


def test_asking_again_gives_the_same_match_and_proposes_any_other_rules(site):
    ada, _, first = two_friends(site)
    match_id = ada.play()
    assert ada.play(chosen="", preset="classic") == match_id
    assert ada.api(first, "invite", preset="classic").json()["id"] == ada.play() == match_id
    view = ada.view(match_id)
    assert (view["rules"]["pegs"], view["proposal"]) == (4, 2)


def test_a_new_match_by_a_link_does_not_inherit_an_invitations_rules(site):
    ada, *_ = two_friends(site, tuned=1, rows=11)
    ada.play(chosen="", preset="classic")
    assert '"rows": 11' in ada.get("/new/").text


def test_crossing_invitations_make_one_match_which_the_api_leaves_to_be_agreed(site):
    ada, bo, first = two_friends(site)
    one, other = (player.api(first, "invite").json() for player in (ada, bo))
    assert (other["id"], other["seat"]) == (one["id"], "red")
    assert (bo.view(one["id"])["phase"], bo.steps()) == ("lobby", ["rules"])


@pytest.mark.parametrize(("form", "phase"), [({}, "playing"), ({"preset": "hard"}, "lobby")])
def test_play_accepts_a_crossing_invitation_only_under_the_same_rules(site, form, phase):
    ada, bo, first = two_friends(site)
    match_id = ada.play(chosen="", **form)
    assert [bo.play(after=first) for _ in range(2)] == [match_id] * 2  # a double tap
    assert (bo.view(match_id)["phase"], invitations().count()) == (phase, 1)


def test_rules_that_were_chosen_become_a_proposal_in_a_crossing_invitation(site):
    ada, bo, first = two_friends(site)
    match_id = ada.play()
    assert bo.play(after=first, chosen="", preset="hard") == match_id
    assert (ada.view(match_id)["preset"], ada.steps()) == ("hard", ["rules"])


@pytest.mark.sql
@pytest.mark.parametrize("route", ["api", "page"])
def test_invitations_at_the_same_moment_make_one_match(site, route):
    for _ in range(3):
        ada, bo, first = two_friends(site)
        taps = {
            "api": lambda player, first=first: player.api(first, "invite"),
            "page": lambda player, at=first: player.post(f"/friends/{at}/play/", after=at),
        }
        replies = at_once(*(partial(taps[route], player) for player in (ada, bo, ada, bo)))
        assert {reply.status_code for reply in replies} == {201 if route == "api" else 302}
        [match] = invitations().filter(invited_from=first)
        assert (match.seats.count(), match.phase) == (2, "lobby" if route == "api" else "playing")


def test_a_double_tap_makes_no_second_match_if_the_first_tap_has_just_begun_one(site, monkeypatch):
    ada, bo, first = two_friends(site)
    match_id, before = ada.play(), pairs.circle_of(identity.digest(bo.secret))
    assert bo.play() == match_id
    with monkeypatch.context() as patch:  # the second tap read this while the first was at work
        patch.setattr(pairs, "circle_of", lambda *_: before)
        assert bo.play(after=first) == match_id


@pytest.mark.sql
def test_nobody_else_gets_the_seat_by_any_route(site):
    ada, bo, _ = two_friends(site)
    match_id, cy, path = ada.play(), Player(site, "Cy"), "/m/{}/join".format
    cy.beat(ada)
    cy.beat(bo)

    def tries(player):
        form = {"name": "Bo", "agree": 1}
        return [
            player.api(match_id, "join", name="Bo"),
            player.request("POST", path(match_id), form),
            player.request("POST", path(match_id), form, Accept="application/json"),
            player.post(f"/m/{match_id}/decline"),
        ]

    assert refusal(ada.api(match_id, "join", name="Bo")) == "not_allowed"
    assert ada.decline(match_id) == 409
    assert refusal(ask_back(site, match_id, "red")) == "not_allowed"
    for _ in ("free", "taken"):
        replies = [call(site, match_id, "join", None, name="Bo"), *tries(cy), *tries(Player(site))]
        assert {reply.status_code for reply in replies} == {409}
        assert all("kept for the friend" in reply.text for reply in replies)
        assert {refusal(each) for each in replies if each.text[0] == "{"} == {"not_allowed"}
        assert re.search('id="lobby"[^>]* hidden', cy.get(f"/m/{match_id}/").text)
        bo.accept(match_id)
    assert (bo.seat(match_id), cy.seat(match_id)) == ("red", None)
    assert bo.view(match_id)["phase"] == "playing"


def test_an_invitation_whose_source_is_pruned_stays_closed(site):
    ada, _, first = two_friends(site)
    match_id = ada.play()
    site.sql(f"UPDATE games_match SET changed_at = '2020-01-01 00:00:00' WHERE id = '{first}'")
    call_command("prune", "--finished", "30")
    site.restart()
    assert get(site, first).status_code == 404
    assert refusal(call(site, match_id, "join", None, name="Cy")) == "not_allowed"
    assert Player(site).post(f"/m/{match_id}/join", name="Cy", agree=1).status_code == 409
    assert ada.matches() == set()


@pytest.mark.sql
@pytest.mark.parametrize("by", ["invitation", "acceptance"])
def test_a_seats_owners_come_along_but_no_guest_or_newcomer(site, by):
    ada, bo, first = two_friends(site)
    phone, borrower = bo.second_browser(), bo.lends(first)
    moved = Player(site)
    moved.open_seat(first, bo.post(f"/m/{first}/device", moving=1).json()["url"].split("=")[1])
    token = ask_back(site, first, "red").json()["token"]
    socket = ada.socket(first)
    socket.do("admit", request=socket.view["returning"]["id"])
    host, guest = (bo, ada) if by == "invitation" else (ada, bo)
    guest.accept(match_id := host.play())
    others = (phone, moved, borrower, Player(site, cookie=token))
    assert [each.seat(match_id) for each in others] == ["red", "red", None, None]
    assert {refusal(each.api(match_id, "join", name="Bo")) for each in others[2:]} == {
        "not_allowed"
    }


def test_lending_a_seat_gives_no_claim_to_the_borrowers_invitations(site):
    ada, bo, first = two_friends(site)
    cy = Player(site, "Cy")
    with_cy = cy.beat(ada)
    match_id = ada.api(first, "invite").json()["id"]
    cy.lends(with_cy, bo)
    assert refusal(cy.api(match_id, "join", name="Cy")) == "not_allowed"


def test_a_seat_link_that_the_friend_opens_gives_its_sender_no_claim(site):
    ada, bo, first = two_friends(site)
    cy = Player(site, "Bo")
    with_cy = cy.beat(ada)
    match_id = ada.api(first, "invite").json()["id"]
    link = cy.post(f"/m/{with_cy}/device", moving=1).json()["url"].partition("#seat=")[2]
    assert bo.open_seat(with_cy, link) == 200
    assert refusal(cy.api(match_id, "join", name="Bo")) == "not_allowed"
    assert cy.api(with_cy, "invite").json()["id"] != match_id
    assert bo.api(match_id, "join", name="Bo").status_code == 201


def test_a_returned_player_invites_and_is_invited(site):
    ada, bo, first = two_friends(site)
    newcomer = bo.comes_back(ada, first)
    for host, guest in ((newcomer, ada), (ada, newcomer)):
        match_id = host.play()
        assert guest.steps() == ["invites"]
        guest.accept(match_id, guest.called)
        ada.move(match_id, incoming.Resign())
    assert (ada.friend.tally, newcomer.friend.tally) == ((1, 2, 0), (2, 1, 0))


def test_three_declined_in_a_day_are_enough(site):
    ada, bo, first = two_friends(site)
    for _ in range(2):
        match_id = ada.play()
        assert [bo.decline(match_id) for _ in range(2)] == [200, 200]
        assert ada.view(match_id)["ending"] == "cancelled"
    match_id = ada.play()
    bo.api(match_id, "join", name="Bo")
    bo.move(match_id, incoming.Leave())
    assert ada.steps() == bo.steps() == []
    site.now += DAY - 1
    assert refusal(ada.api(first, "invite")) == "rate_limited"
    assert ada.post(f"/friends/{first}/play/").status_code == 429
    ada.accept(bo.play(), "Ada")  # the other way is open
    site.now += 1
    assert ada.api(first, "invite").status_code == 201
    assert ada.friend.tally == (1, 0, 0)


def test_ten_withdrawn_in_a_day_are_enough(site):
    ada, bo, first = two_friends(site)
    for _ in range(10):
        ada.move(match_id := ada.api(first, "invite").json()["id"], incoming.Cancel())
    assert (refusal(ada.api(first, "invite")), bo.steps()) == ("rate_limited", [])
    assert refusal(bo.api(match_id, "join", name="Bo")) == "not_allowed"
    site.now += DAY
    assert ada.api(first, "invite").status_code == 201
