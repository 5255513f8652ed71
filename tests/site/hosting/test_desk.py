"""The host's commands, beside a site with open pages."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from games.models import Match, Nickname, Seat
from games.play import chat, pruning
from games.realtime import outside_changes
from tests.challenges.client import Challenge, day
from tests.client import CODE, MISS, Socket, create, get, guessing, http, join
from tests.games.friends.players import DAY, Player
from tests.games.series import stored_series
from tests.visitor import Home

pytestmark = pytest.mark.sql


@pytest.fixture
def desk(site, monkeypatch):
    """Runs a command, and then the job by which a server follows it. Returns what it printed."""

    def run(*arguments, answer=""):
        monkeypatch.setattr("sys.stdin", StringIO(answer))
        call_command(*arguments, stdout=(printed := StringIO()))
        site.run(outside_changes.follow())
        return printed.getvalue()

    return run


def ids_in(printed):
    lines = (line.split() for line in printed.splitlines())
    return {words[1] for words in lines if words[0] in ("match", "challenge")}


def test_stats_count_people_once_and_play_by_day(site, desk):
    assert json.loads(desk("stats", "--json"))["days"] == []
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    ada.lends(ada.beat(bo))
    ada.second_browser().start(opponent="expert")
    site.now -= DAY
    Challenge.made(site).attempt(guesses=[MISS, CODE])
    Challenge(site, day(-2)).view()
    found = json.loads(desk("stats", "--json"))
    assert found.pop("bytes") > 100_000
    assert found == {
        "matches": 3,
        "players": 3,
        "challenges": 1,
        "days": [
            {"day": day(-1), "matches": 1, "finished": 1, "rows": 2},
            {"day": day(), "matches": 2, "finished": 1, "rows": 0},
        ],
    }
    assert f"{day(-1)} 1 1 2" in " ".join(desk("stats").split())


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Žofie Nováková", "zofie  NOVAK"), ("İpek Işık", "ipek isik"), ("Lukasz", "Łukasz")],
)
def test_find_ignores_case_and_accents(site, desk, name, typed):
    hosted, joined = create(site, name)["id"], join(site, create(site)["id"], name)["id"]
    challenge = Challenge.made(site, name)
    attempt = Challenge.made(site).attempt(name)
    assert ids_in(desk("find", typed)) == {hosted, joined, challenge.id, attempt.id}


def test_find_takes_links_as_people_paste_them(site, desk):
    match_id, code = create(site, opponent="expert")["id"], Challenge.made(site).id
    for typed in (match_id, f"<http://old.test/m/{match_id}/#seat=x>", f"Play! /m/{match_id}."):
        assert ids_in(desk("find", typed)) == {match_id}
    for typed in (code, f"https://a.test/c/{code}/projector/", f"{code[:4].lower()}-{code[4:]}"):
        assert ids_in(desk("find", typed)) == {code}
    assert "No match or challenge" in desk("find", "Expert bot")
    with pytest.raises(CommandError, match="Give a name"):
        desk("find", " ")


def test_no_control_character_reaches_the_terminal(site, desk):
    match_id = create(site)["id"]
    Seat.objects.update(name='Ada\x1b[2J\n\x9b\u202e", red: "Bo')
    for command in (["find", "ada"], ["delete", match_id, "--yes"]):
        printed = desk(*command)
        assert r'''blue: "Ada\u001b[2J\n\x9b\u202e\", red: \"Bo"''' in printed
        assert all(line.isprintable() for line in printed.split("\n"))


@pytest.mark.parametrize("command", [["delete"], ["erase", "--seat=blue"]])
def test_nothing_goes_without_a_known_id_and_a_yes(site, desk, command):
    match_id = create(site)["id"]
    with pytest.raises(CommandError, match=r"No match or challenge has the id 'Ada\\x1b'"):
        desk(*command, "Ada\x1b", "--yes")
    for answer in ("", "\n", "no\n"):
        with pytest.raises(CommandError, match="Nothing was changed"):
            desk(*command, match_id, answer=answer)
    assert ids_in(desk("find", "Ada")) == ids_in(desk(*command, match_id, answer=" Y\n")) != set()
    assert ids_in(desk("find", "Ada")) == set()


def test_erase_forgets_the_seats_owner_everywhere_and_nobody_else(site, desk):
    rude, bo, cy = Player(site, "Rude"), Player(site, "Bo"), Player(site, "Cy")
    first, challenge = rude.meet(bo), Challenge.made_by(rude, "Rude")
    other = cy.meet(rude.second_browser())
    borrower = rude.lends(first, Player(site, "Di"))
    own = borrower.start("Di")
    rude.socket(first).do("chat", text="Something rude")
    bo.socket(first).do("chat", text="Please stop")
    printed = desk("erase", first, "--seat", "BLUE", "--yes")
    assert ids_in(printed) == {first, other, challenge.id}
    assert "Removed 1 message, and the name in 2 matches and 1 challenge." in printed
    assert ids_in(desk("find", "rude")) == set()
    assert [line["text"] for line in bo.socket(first).next("chat_log")["messages"]] == [
        "Please stop"
    ]
    assert (rude.seat(first), borrower.seat(first)) == ("blue", None)
    assert ids_in(desk("find", "Di")) == {own}


def test_erase_says_that_the_database_failed_and_can_be_run_again(site, desk, monkeypatch):
    def fail(*given):
        raise OperationalError("server closed the connection unexpectedly")

    match_id = Player(site).start("Rude", opponent="solo")
    with monkeypatch.context() as patch:
        patch.setattr(chat, "blank_messages", fail)
        with pytest.raises(CommandError, match="Run the command again"):
            desk("erase", match_id, "--yes")
    assert "the name in 1 match" in desk("erase", match_id, "--yes")


def test_erase_reaches_either_seat_of_a_shared_device(site, desk):
    match_id = Player(site).start("Ada", opponent="local", other_name="Rude")
    assert "Both players" in desk("erase", match_id, "--seat=red", "--yes")
    assert set(Seat.objects.values_list("name", flat=True)) == {""}


def test_erase_needs_no_seat_for_an_attempt_or_a_challenges_author(site, desk):
    challenge = Challenge.made(site, "Rude")
    attempt = challenge.attempt("Ruder")
    desk("erase", challenge.id, "--yes")
    assert ids_in(desk("find", "rude")) == {attempt.id}
    desk("erase", attempt.id, "--yes")
    assert ids_in(desk("find", "rude")) == set()
    with pytest.raises(CommandError, match="--seat blue or --seat red"):
        desk("erase", guessing(site)[0].id, "--yes")


def test_erase_says_why_a_seat_has_nobody_to_erase(site, desk):
    for id, why in (
        (create(site)["id"], "Nobody has the red seat"),
        (create(site, opponent="casual")["id"], "The computer has the red seat"),
        (Challenge.made(site).id, "has no seats"),
    ):
        with pytest.raises(CommandError, match=why):
            desk("erase", id, "--seat=red", "--yes")


def test_delete_takes_the_rematches_and_leaves_what_came_before(site, desk, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH", 2)
    ids = stored_series(7, {"blue": "b" * 32})
    assert ids_in(desk("delete", ids[2], "--yes")) == set(ids[2:])
    assert dict(Match.objects.values_list("id", "rematch")) == {ids[0]: ids[1], ids[1]: None}


def test_open_pages_follow_a_deleted_match(site, desk):
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    match_id, (_, elsewhere) = ada.meet(bo), guessing(site)
    ada.post(f"/friends/{match_id}/", name="Bobby")
    assert Nickname.objects.exists()
    sockets, home = [ada.socket(match_id), Socket(site, match_id)], Home(bo)
    before = home.until(bool)
    sockets[1].current()
    desk("delete", match_id, "--yes")
    assert [socket.close_code() for socket in sockets] == [4404, 4404]
    home.until(lambda view: view != before)
    assert (get(site, match_id).status_code, Nickname.objects.exists()) == (404, False)
    elsewhere.do("guess", round=1, row=1, pegs=MISS)
    solo, edition = ada.start(opponent="solo"), ada.edition()
    desk("delete", solo, "--yes")
    assert ada.edition() != edition


def test_delete_takes_a_challenges_whole_group_or_one_attempt(site, desk):
    first, kept = Challenge.made(site), Challenge.made(site)
    attempt, feed = first.attempt(guesses=[CODE]), first.watch()
    rude, kept_feed = kept.attempt("Rude", [CODE]), kept.watch()
    second = first.next()
    kept_feed.until(lambda view: view["results"])
    printed = desk("delete", second.id, "--yes")
    assert (ids_in(printed), "and 1 attempt." in printed) == ({first.id, second.id}, True)
    assert (feed.close_code(), attempt.close_code()) == (4404, 4404)
    assert http.get(first.api).status_code == 404
    desk("delete", rude.id, "--yes")
    kept_feed.until(lambda view: not view["results"])
    Challenge(site, day()).view()
    with pytest.raises(CommandError, match="is a daily code"):
        desk("delete", day(), "--yes")
