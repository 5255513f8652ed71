import pytest

from games.models import Nickname
from tests.client import create
from tests.games.friends.players import Player, two_friends


@pytest.fixture
def named(site):
    ada, bo, match_id = two_friends(site)
    assert ada.nickname("Grandpa").status_code == 302
    return ada, bo, match_id


def test_a_nickname_is_seen_only_by_its_giver_who_can_take_it_back(named):
    ada, bo, match_id = named
    paths = ("/", f"/friends/{match_id}/", f"/m/{ada.play()}/")
    assert all("Grandpa" in ada.get(path).text for path in paths)
    for other in (bo, ada.lends(match_id)):
        assert not any("Grandpa" in other.get(path).text for path in paths)
    ada.nickname(" ")
    assert (ada.names(), Nickname.objects.count()) == (["Bo"], 0)


@pytest.mark.sql
def test_it_follows_both_players_browsers_and_outlasts_the_first_of_each(named):
    ada, bo, _ = named
    phones = [player.second_browser() for player in (ada, bo)]
    for phone in phones:
        assert phones[0].names() == ["Grandpa"]
        phone.post("/player/remove", browser=phone.browsers()[0][0])
    assert (phones[0].names(), phones[1].names()) == (["Grandpa"], ["Ada"])
    assert ada.names() == bo.names() == []


@pytest.mark.sql
@pytest.mark.parametrize("side", [0, 1], ids=["by its giver", "by the friend"])
@pytest.mark.parametrize("way", ["forget me", "forget", "unfriend"])
def test_it_is_deleted(named, way, side):
    player, match_id = named[side], named[2]
    if way == "forget me":
        player.post("/forget/")
    elif way == "forget":
        player.socket(match_id).do("forget")
    else:
        player.unfriend()
    assert not Nickname.objects.exists()


def test_a_bad_nickname_is_refused_with_the_reason(named):
    ada = named[0]
    for text, why in (("x" * 31, "at most 30"), ("a\u202eb", "control"), ("a\0b", "Null")):
        reply = ada.nickname(text)
        assert (reply.status_code, why in reply.text) == (400, True)
    assert ada.names() == ["Grandpa"]


def test_markup_in_a_name_or_nickname_stays_text(site):
    hostile = '"><img src=x>{{1}}%(a)s'
    ada, bo, _ = two_friends(site)
    bo.called = hostile
    match_id = ada.beat(bo)
    bo.nickname(hostile)
    paths = ("/", f"/friends/{match_id}/", f"/friends/{match_id}/play/", f"/m/{ada.play()}/")
    for player in (ada, bo):
        pages = [player.get(path).text for path in paths]
        assert all("&lt;img src=x&gt;{{1}}%(a)s" in page for page in pages)
        assert "<img src=x" not in "".join(pages)


def test_it_outlasts_a_token_of_the_friend_and_leaves_nothing_under_that(site):
    match, ada, bo = create(site, "Bo"), Player(site, "Ada"), Player(site, "Bo")
    ada.accept(match["id"], "Ada")
    bo.open_seat(match["id"], match["token"])
    bo.second_browser()
    ada.nickname("Real Name")
    bo.post("/player/remove", browser=bo.browsers()[-1][0])  # which ends the token too
    assert ada.names() == ["Real Name"]
    bo.post("/forget/")
    assert not Nickname.objects.exists()
