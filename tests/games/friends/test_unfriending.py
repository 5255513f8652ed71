import pytest

from games.protocol import incoming
from tests.games.friends.players import Player, refusal, two_friends


@pytest.mark.sql
def test_unfriending_clears_both_lists_and_cancels_an_invitation(site):
    ada, bo, first = two_friends(site)
    ada.beat(Player(site, "Cy"))
    still_open, invitation = ada.meet(bo, way="daily"), bo.play()
    assert (ada.badge(), bo.badge()) == (2, 1)
    assert [player.api(first, "unfriend").status_code for player in (ada, ada, bo)] == [200] * 3
    assert (ada.names(), bo.names(), ada.badge(), bo.badge()) == (["Cy"], [], 0, 0)
    assert (len(ada.matches()), bo.matches()) == (1, set())
    assert bo.view(invitation)["ending"] == "cancelled"
    assert refusal(ada.api(invitation, "join", name="Ada")) == "not_allowed"
    for match_id in (first, still_open):
        assert {refusal(player.api(match_id, "invite")) for player in (ada, bo)} == {"not_allowed"}
    assert bo.socket(still_open).do("resign")["winner"] == "blue"


@pytest.mark.sql
def test_only_a_new_match_by_a_link_undoes_it(site):
    ada, bo, first = two_friends(site)
    bo.unfriend()
    rematch = [player.move(first, incoming.Rematch()) for player in (ada, bo)][-1].rematch
    bo.move(rematch, incoming.Resign())
    by_link = ada.start()
    bo.post(f"/m/{by_link}/join", name="Bo")
    assert ada.names() == bo.names() == []
    assert refusal(ada.api(rematch, "invite")) == "not_allowed"
    bo.move(by_link, incoming.Agree(1))
    assert (ada.tallies(), bo.names()) == ({"Bo": (2, 0, 0)}, ["Ada"])
    assert ada.api(first, "invite").status_code == 201


def test_friends_again_see_what_their_earlier_matches_need(site):
    ada, bo, first = two_friends(site)
    bo.unfriend()
    ada.beat(bo)
    assert first in bo.matches()
    bo.move(first, incoming.Rematch())
    assert ada.steps() == ["rematch"]


def test_it_reaches_the_browsers_that_a_friend_has_lost_or_merged(site):
    ada, bo, _ = two_friends(site)
    phone = bo.second_browser()
    newcomer = bo.comes_back(ada, ada.beat(bo))
    newcomer.unfriend()
    assert [player.names() for player in (ada, bo, phone, newcomer)] == [[]] * 4
