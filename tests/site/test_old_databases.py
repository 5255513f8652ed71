"""What a released version stored, every later one opens and plays on."""

import json
from contextlib import ExitStack

import pytest

from games.computer import opponent
from mastermind_site.hosting import preparation
from tests.challenges.client import Challenge
from tests.client import CODE, MISS, Socket, get, join
from tests.damage import old_database
from tests.games.friends.players import Player
from tests.server import ROOT
from tests.visitor import Visitor, words

DATA = ROOT / "tests/data"


@pytest.fixture
def upgraded(transactional_db, live, site):  # in this order, so that `site` ends on `live`
    def start_on(dump):
        old_database(live.parent, dump)
        with ExitStack() as held:
            preparation.prepare(held)
        return site

    return start_on


def test_a_database_of_version_1_plays_on(upgraded):
    site = upgraded("version-1.sql")
    matches = json.loads((DATA / "version-1.json").read_text("utf-8"))

    def seat(phase, role):
        return Socket(site, matches[phase]["id"], matches[phase][role])

    for match in matches.values():
        if "view" in match:
            assert as_in(match["view"], get(site, match["id"]).json()) == match["view"]
    assert join(site, matches["invitation"]["id"])["seat"] == "red"
    assert seat("lobby", "host").do("agree", proposal=2)["rules"]["blanks"]
    assert seat("coding", "maker").do("set_code", round=1, code=CODE)["rounds"][0]["code"] == CODE
    assert (
        seat("guessing", "breaker").do("guess", round=1, row=2, pegs=CODE)["rounds"][0]["score"]
        == 12
    )
    keyed = seat("keying", "breaker").do("auto_keys", round=1)
    assert keyed["rounds"][0]["rows"] == [{"pegs": MISS, "black": 1, "white": 1}]
    assert seat("solo", "host").do("give_up", round=1)["winner"] == "nobody"
    site.run(opponent.resume())
    seat("computer", "host").until(lambda view: any(round["solved"] for round in view["rounds"]))
    computers = site.sql("SELECT match_id, name, computer FROM games_seat WHERE computer != ''")
    level = get(site, matches["computer"]["id"]).json()["opponent"]
    assert computers == [(matches["computer"]["id"], f"{level.title()} bot", level)]
    loser = seat("over", "maker")
    assert loser.next("chat_log")["messages"][0]["text"] == "Dobrá hra 👏"
    its_review_gains_scores(site, f"{loser.id}/rounds/1/review")
    assert Socket(site, loser.do("rematch")["rematch"], loser.token).seat == loser.seat


def its_review_gains_scores(site, path):
    def stored():
        return json.loads(site.sql("SELECT findings FROM games_review")[0][0])

    old = stored()
    assert "skill" not in old
    old["rows"][0]["best"] = [7, 6, 5, 4, 3]  # as if the expert had chosen otherwise then
    site.sql(f"UPDATE games_review SET findings = '{json.dumps(old)}'")
    new = get(site, path).json()
    assert new == stored()
    assert 0 <= new["skill"] <= 100
    assert new["expert_rows"][-1]["black"] == 5
    for before, after in zip(old["rows"], new["rows"], strict=True):
        assert after.keys() >= {*before, "lost", "would_have"}
        assert all(after[name] == before[name] for name in ("left", "contradicts", "best"))


def as_in(old, new):
    """The new view without the fields that were added since, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_in(value, new[name]) for name, value in old.items()}
    if isinstance(old, list) and isinstance(new, list):
        return [as_in(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_the_cookies_and_seat_links_of_version_1_play_on_and_merge(upgraded):
    site = upgraded("version-1-cookies.sql")
    stored = json.loads((DATA / "version-1-cookies.json").read_text("utf-8"))
    laptop, phone, bo = (Visitor(site, cookie) for cookie in stored["cookies"].values())
    first, rematch, on_phone, both, solo = stored["matches"].values()
    assert laptop.matches() == {first, rematch, both, solo}
    assert phone.matches() == {rematch, on_phone, both}
    assert (laptop.name(), phone.name(), bo.name()) == ("Ada", "Ada on her phone", "Bo")
    # The phone shares a seat with it, so the phone's win counts too.
    assert "you lead 1–0" in words(laptop.get(f"/m/{first}/rivalry").text)
    for token in stored["seat_links"].values():
        newcomer = Visitor(site)
        assert newcomer.post(f"/m/{rematch}/seat", token=token).json() == {"seat": "blue"}
        assert newcomer.socket(rematch).seat == Socket(site, rematch, token).seat == "blue"

    phone.merge(laptop.player_link())
    assert laptop.matches() == phone.matches() == set(stored["matches"].values())
    assert (laptop.seat(both), phone.seat(both), phone.name()) == ("blue", "red", "Ada")
    assert "you lead 2–0" in words(phone.get(f"/m/{first}/rivalry").text)
    assert phone.reads("/solo/") == laptop.reads("/solo/") != bo.reads("/solo/")
    assert phone.socket(first).next("chat_log")["messages"][0]["text"] == "Ahoj"
    assert "Your name in 5 matches 2 chat messages" in phone.reads("/forget/", sure=1)
    for token in stored["seat_links"].values():
        assert get(site, rematch, token).status_code == 401
    assert (newcomer.matches(), laptop.seat(rematch)) == (set(), "blue")
    assert bo.socket(rematch).do("resign")["winner"] == "blue"
    for browser, cookie in zip((laptop, phone, bo), stored["cookies"].values(), strict=True):
        assert browser.cookies["mastermind_browser"] == cookie


@pytest.mark.parametrize(
    ("release", "expected"),
    [
        (
            "version-1-cookies",
            {
                "laptop": {"Bo": (1, 0, 0), "Ada on her phone": (0, 0, 0)},
                "bo": {"Ada": (0, 1, 0), "Ada on her phone": (0, 1, 0)},
            },
        ),
        (
            "version-2",
            {
                "phone": {"Bo": (1, 0, 0)},
                "bo": {"Adélaïde": (0, 1, 0)},
                "tablet": {"Gus": (0, 0, 0)},
                "dee": {},
            },
        ),
    ],
)
def test_friends_of_earlier_releases_appear_with_their_tallies(upgraded, release, expected):
    site = upgraded(f"{release}.sql")
    cookies = json.loads((DATA / f"{release}.json").read_text("utf-8"))["cookies"]
    assert {name: Player(site, cookie=cookies[name]).tallies() for name in expected} == expected
    bo = Player(site, cookie=cookies["bo"])
    friend = bo.friends()[0]
    assert friend.name in bo.reads("/")
    invitation = bo.post(f"/friends/{friend.id}/play/").headers["Location"]
    assert bo.view(invitation.split("/")[2])["reserved"]


def test_what_version_2_stored_plays_on_and_its_access_can_be_ended(upgraded):
    site = upgraded("version-2.sql")
    stored = json.loads((DATA / "version-2.json").read_text("utf-8"))
    ids, browsers = stored["matches"], {k: Visitor(site, v) for k, v in stored["cookies"].items()}
    laptop, phone, guest = (browsers[name] for name in ("laptop", "phone", "guest"))
    for name, view in stored["views"].items():
        now = get(site, ids[name]).json()
        for round in (*view["rounds"], *now["rounds"]):
            del round["waited"]
        assert (as_in(view, now), now["moved"]) == (view, name == "moved")
    for name, seats in stored["seats"].items():
        assert browsers[name].matches() == {ids[match] for match in seats}
        assert {match: browsers[name].seat(ids[match]) for match in seats} == seats
    assert laptop.socket(ids["first"]).next("chat_log")["messages"][0]["text"] == "Dobrá hra 👏"
    assert Challenge(site, stored["challenge"]).names() == ["Adélaïde"]
    assert site.sql("SELECT COUNT(*) FROM notifications_subscription") == [(1,)]
    round = guest.view(ids["rematch"])["rounds"][-1]
    assert round["code"] == CODE
    phone.socket(ids["rematch"]).do("keys", round=round["number"], row=1, black=1, white=1)
    assert Visitor(site).merge(f"#link={stored['player_link']}").matches() == laptop.matches()

    [(_, words)] = phone.guests()
    assert "By a link to a seat" in words
    assert "nothing to remove" in guest.reads("/forget/", sure=1)
    for name, match in (("dee", "by_api"), ("mover", "moved"), ("phone", "rematch")):
        browsers[name].post("/forget/")
        assert get(site, ids[match]).json()["players"][stored["seats"][name][match]]["name"] == ""
    for token in stored["seat_links"].values():
        assert get(site, ids["rematch"], token).status_code == 401
    assert get(site, ids["by_api"], stored["api_token"]).status_code == 401
    assert (guest.matches(), laptop.seat(ids["rematch"])) == (set(), "blue")
