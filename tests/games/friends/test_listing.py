"""Who is a friend, and what the home page says of each."""

import pytest

from games import limits
from games.match.seat_requests import DAY
from games.protocol import incoming
from games.realtime import last_seen
from tests.client import CODE
from tests.games.friends.players import Player, refusal, two_friends
from tests.visitor import words


def test_a_friend_is_listed_once_a_match_has_begun(site):
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    match_id = ada.start()
    bo.post(f"/m/{match_id}/join", name="Bo")
    assert ada.names() == bo.names() == []
    assert [refusal(ada.api(match_id, route)) for route in ("invite", "unfriend")] == [
        "not_allowed"
    ] * 2
    bo.move(match_id, incoming.Agree(1))
    assert (ada.names(), bo.names()) == (["Bo"], ["Ada"])
    for opponent in ("solo", "local"):
        ada.start(opponent=opponent, other_name="Cy")
    assert ada.names() == ["Bo"]


@pytest.mark.sql
def test_each_friend_stands_once_with_the_tally_of_the_result_screen(site):
    ada, bo, first = two_friends(site)
    bo.move(ada.meet(bo), incoming.Resign())
    bo.beat(ada)
    called_off = bo.meet(ada)
    for player in (ada, bo):
        player.move(called_off, incoming.CallOff())
    Player(site, "Cy").beat(ada)
    assert (ada.tallies(), bo.tallies()) == (
        {"Bo": (2, 1, 0), "Cy": (0, 1, 0)},
        {"Ada": (1, 2, 0)},
    )
    assert ada.get("/").text.count('id="friend-') == 2
    for player, at_home, at_the_end in ((ada, "lead 2–1", "2 1"), (bo, "trail 1–2", "1 2")):
        assert f"you {at_home}" in player.reads("/")
        assert f"Matches won {at_the_end}" in words(player.get(f"/m/{first}/rivalry").text)


def test_those_who_wait_come_first_and_then_the_latest(site):
    ada, others = Player(site, "Ada"), [Player(site, name) for name in ("Bo", "Cy", "Di")]
    for other in others:
        site.now += 1
        ada.beat(other)
    assert ada.names() == ["Di", "Cy", "Bo"]
    others[0].move(others[0].friend.id, incoming.Rematch())
    assert (ada.names(), ada.badge()) == (["Bo", "Di", "Cy"], 1)


def test_each_next_step(site):
    ada, bo, first = two_friends(site)

    def steps():
        assert ada.badge() == ada.friend.waits
        return [*ada.steps(), *bo.steps()]

    assert steps() == []
    bo.move(first, incoming.Rematch())
    assert steps() == ["rematch", "invited"]
    ada.move(first, incoming.NoRematch())
    match_id = bo.play()
    assert steps() == ["invites", "invited"]
    assert "Bo invites you" in ada.reads("/")
    ada.post(f"/m/{match_id}/join", name="Ada")
    ada.move(match_id, incoming.Propose(1, "classic"))
    assert steps() == ["their_move", "rules"]
    maker = bo.move(match_id, incoming.Agree(2)).match.rounds[0].maker
    if maker == "blue":
        ada.move(match_id, incoming.SetCode(1, CODE[:4]))
    assert steps() == ["their_move", "move"]
    bo.move(match_id, incoming.CallOff())
    assert steps() == ["call_off", "move"]
    Player(site).post(f"/m/{match_id}/return", seat="red")
    assert steps() == ["let_in", "move"]
    ada.move(match_id, incoming.PlayOn())
    site.now += 7 * DAY
    assert steps() == ["lapse", "move"]


def test_namesakes_are_numbered_in_the_order_of_meeting(site):
    ada = Player(site, "Ada")
    ids = [ada.meet(Player(site, name)) for name in ("Bo", "Cy", "bo")]
    numbers = {friend.id: friend.namesake for friend in ada.friends()}
    assert [numbers[match_id] for match_id in ids] == [1, 0, 2]
    assert "bo 2" in ada.reads("/")
    ada.post(f"/friends/{ids[0]}/", name="Big Bo")
    assert {friend.namesake for friend in ada.friends()} == {0}


@pytest.mark.sql
def test_a_friend_who_merges_two_browsers_becomes_one(site):
    ada, bo, _ = two_friends(site)
    phone = Player(site, "Bo")
    phone.beat(ada)
    assert ada.names() == ["Bo", "Bo"]
    phone.merge(bo.player_link())
    assert ada.friend.tally == bo.friend.tally == phone.friend.tally == (1, 1, 0)


@pytest.mark.sql
def test_a_friend_who_is_let_back_in_is_one_until_the_newcomer_is_removed(site):
    ada, bo, first = two_friends(site)
    newcomer = bo.comes_back(ada, first)
    newcomer.beat(ada)
    assert ada.friend.tally == (1, 1, 0)
    bo.post("/player/remove", guest=bo.guests()[0][0])
    assert sorted(friend.tally for friend in ada.friends()) == [(0, 1, 0), (1, 0, 0)]
    assert (bo.friend.tally, newcomer.friend.tally) == ((0, 1, 0), (1, 0, 0))


@pytest.mark.sql
def test_a_returned_browser_has_the_whole_tally_but_only_its_own_matches(site):
    ada, bo, first = two_friends(site)
    still_open, last = ada.meet(bo), ada.beat(bo)
    with_cy = bo.beat(Player(site, "Cy"))
    newcomer = bo.comes_back(ada, last)
    assert newcomer.tallies() == {"Ada": (0, 2, 0)}
    assert "Matches won 0 2" in words(newcomer.get(f"/m/{last}/rivalry").text)
    pages = newcomer.get("/").text + newcomer.get(f"/friends/{last}/").text
    assert [each for each in (first, still_open, with_cy) if each in pages] == []
    assert "2 more matches were played in another browser" in words(pages)


@pytest.mark.sql
def test_a_seat_that_is_lent_to_another_friend_leaves_the_two_apart(site):
    ada, bo, first = two_friends(site)
    cy = Player(site, "Cy")
    cy.beat(ada)
    bo.lends(first, cy)
    assert ada.tallies() == {"Bo": (1, 0, 0), "Cy": (0, 1, 0)}


def test_a_borrower_who_plays_under_the_lenders_name_is_their_second_device(site):
    ada, bo, first = two_friends(site)
    laptop = Player(site, "Bo")
    laptop.beat(ada)
    bo.lends(first, laptop)
    assert ada.tallies() == {"Bo": (1, 1, 0)}


def test_a_borrower_has_the_match_but_not_the_friend(site):
    ada, bo, first = two_friends(site)
    cy = bo.lends(first, Player(site, "Cy"))
    assert (cy.names(), cy.matches()) == ([], {first})
    assert {refusal(cy.api(first, route)) for route in ("invite", "unfriend")} == {"not_allowed"}
    cy.beat(ada)
    assert cy.tallies() == {"Ada": (1, 0, 0)}
    cy.unfriend()
    assert (ada.names(), bo.names()) == (["Bo"], ["Ada"])


def test_an_offer_of_a_rematch_gives_way_to_play_after_a_week(site):
    ada, bo, first = two_friends(site)
    ada.move(first, incoming.Rematch())
    site.now += 7 * DAY
    assert (bo.steps(), bo.badge()) == (["rematch"], 1)
    site.now += 1
    assert (bo.steps(), bo.badge()) == ([], 0)


def test_an_offer_of_a_rematch_is_dropped_once_a_later_match_has_begun(site):
    ada, bo, first = two_friends(site)
    ada.move(first, incoming.Rematch())
    site.now += 1
    ada.beat(bo)
    assert (ada.steps(), bo.steps()) == ([], [])


def test_a_result_is_pointed_out_until_its_player_has_looked(site):
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    match_id = ada.meet(bo)
    ada.socket(match_id).close()
    site.run(last_seen.store_noted())
    site.now += 1
    bo.move(match_id, incoming.Resign())
    site.now += 30 * DAY
    assert "See the result" in ada.reads("/")
    ada.socket(match_id).close()
    assert "See the result" not in ada.reads("/")
    site.run(last_seen.store_noted())
    assert "See the result" not in ada.reads("/")


def test_a_match_under_way_shows_its_score_and_how_long_it_has_waited(site):
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    match_id = ada.meet(bo, way="daily")
    for round in ada.view(match_id)["rounds"]:
        maker = ada if round["maker"] == "blue" else bo
        maker.move(match_id, incoming.SetCode(round["number"], tuple(CODE)))
        if maker is bo:
            ada.move(match_id, incoming.Guess(round["number"], 1, tuple(CODE)))
    assert ("this match 12–0" in ada.reads("/"), "this match 0–12" in bo.reads("/")) == (True, True)
    assert "no move since" not in ada.reads("/")
    site.now += DAY + 1
    assert "no move since" in ada.reads("/")


def test_nobody_is_their_own_friend(site):
    laptop, phone, match_id = two_friends(site)
    phone.merge(laptop.player_link())
    assert laptop.names() == phone.names() == []
    assert laptop.matches() == {match_id}
    assert refusal(laptop.api(match_id, "invite")) == "not_allowed"


def test_a_stranger_finds_no_friend_at_a_matchs_id(site):
    ada, _, match_id = two_friends(site)
    cy, page = Player(site, "Cy"), f"/friends/{match_id}/"
    cy.beat(ada)
    replies = [cy.get(page), cy.get(page + "play/")]
    replies += (cy.post(page + form, name="X") for form in ("", "play/", "unfriend"))
    assert {reply.headers["Location"] for reply in replies} == {"/#no-friend"}
    assert {refusal(cy.api(match_id, route)) for route in ("invite", "unfriend")} == {"bad_token"}
    assert refusal(cy.api("noSuchMatch1", "invite")) == "not_found"
    assert sorted(ada.names()) == ["Bo", "Cy"]


@pytest.mark.sql
def test_forget_me_removes_a_player_from_every_list_but_open_matches_stay(site):
    ada, bo, first = two_friends(site)
    cy = Player(site, "Cy")
    still_open, invitation = cy.meet(bo), ada.play()
    bo.post("/forget/")
    assert ada.names() == bo.names() == cy.names() == []
    assert still_open in cy.matches() & bo.matches()
    assert {refusal(player.api(first, "invite")) for player in (ada, bo)} == {"not_allowed"}
    assert refusal(bo.api(invitation, "join", name="Bo")) == "not_allowed"


def test_a_client_that_reads_long_histories_too_often_is_slowed(site, settings, monkeypatch):
    ada, bo, first = two_friends(site)
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "READS_PER_CLIENT", (0.001, 7))  # a match of two costs 5
    assert [ada.get("/").status_code for _ in range(3)] == [200, 200, 429]
    assert refusal(ada.api(first, "invite")) == "rate_limited"
    assert ada.view(first)["winner"] == "blue"
    site.address = "192.0.2.1"
    assert bo.get("/").status_code == 200
