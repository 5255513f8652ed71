"""What friends are told: of invitations, and once for each visit."""

from itertools import cycle

import pytest

from games.protocol import incoming
from games.storage import store
from tests.client import CODE, MISS
from tests.games.friends.players import DAY, Player, two_friends


@pytest.fixture
def subscribed(site, push_service):
    def subscribe(player):
        device = push_service.device()
        assert player.subscribe(device).is_success
        return device

    return subscribe


@pytest.mark.sql
def test_an_invitation_and_its_answer_name_the_friend_by_their_nickname(site, sender, subscribed):
    ada, bo, _ = two_friends(site)
    adas, bos = subscribed(ada), subscribed(bo)
    ada.nickname("Grandpa")
    bo.nickname("100% Ada")
    match_id = ada.play()
    [push] = sender.pushes(bos)
    assert push.says == ("Another match?", "100% Ada invites you to Mastermind")
    assert push.message["url"].endswith(f"/m/{match_id}/")
    ada.play(chosen="", preset="classic")
    assert sender.has_nothing_for(adas, bos)
    bo.decline(match_id)
    assert sender.tells(adas) == [("No match this time", "Your match with Grandpa didn’t start.")]
    assert sender.has_nothing_for(adas, bos)


def test_a_friend_who_came_back_keeps_their_nickname(site, sender, subscribed):
    ada, bo, first = two_friends(site)
    ada.nickname("Grandpa")
    newcomer, device = bo.comes_back(ada, first), subscribed(ada)
    newcomer.play()
    assert ada.names() == ["Grandpa"]
    assert sender.tells(device) == [("Another match?", "Grandpa invites you to Mastermind")]


@pytest.mark.parametrize("end", ["withdrawn", "declined", "unfriended", "forgotten"])
def test_an_invitation_that_has_ended_meanwhile_is_not_sent(site, sender, subscribed, end):
    ada, bo, _ = two_friends(site)
    device, match_id = subscribed(bo), ada.play()
    {
        "withdrawn": lambda: ada.move(match_id, incoming.Cancel()),
        "declined": lambda: bo.decline(match_id),
        "unfriended": ada.unfriend,
        "forgotten": lambda: ada.post("/forget/"),
    }[end]()
    assert sender.has_nothing_for(device)


def test_unfriending_is_quiet_and_so_are_the_pairs_matches_afterwards(site, sender, subscribed):
    ada, bo, first = two_friends(site)
    still_open, _ = ada.meet(bo), bo.play()
    devices = subscribed(ada), subscribed(bo)
    ada.unfriend()
    assert sender.has_nothing_for(*devices)
    maker = ada if store.load(still_open).match.to_move == {"blue"} else bo
    for player, match_id, move in (
        (maker, still_open, incoming.SetCode(1, tuple(CODE))),
        (bo, still_open, incoming.CallOff()),
        (bo, still_open, incoming.Resign()),
        (bo, first, incoming.Rematch()),
        (ada, first, incoming.Rematch()),
    ):
        player.move(match_id, move)
        assert sender.has_nothing_for(*devices), move


def test_only_the_absent_player_is_told_that_the_match_has_lapsed(site, sender, subscribed):
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    match_id = ada.meet(bo)
    waiting, absent = (bo, ada) if ada.steps() == ["move"] else (ada, bo)
    site.now += 7 * DAY
    devices = subscribed(waiting), subscribed(absent)
    waiting.post(f"/m/{match_id}/lapse")
    assert [sender.titles(device) for device in devices] == [[], ["The match has lapsed"]]


def visit(socket, order, after_each_move):
    """Make every move that is owed, of the kinds in `order`. Returns their kinds."""
    done = []
    while True:
        rounds, seat = socket.current()["rounds"], socket.seat
        owed = {
            "hide": [r["number"] for r in rounds if (r["phase"], r["maker"]) == ("coding", seat)],
            "break": [
                r["number"] for r in rounds if (r["phase"], r["breaker"]) == ("guessing", seat)
            ],
        }
        if (kind := next(filter(owed.get, order), None)) is None:
            return done
        done.append(kind)
        [number] = owed[kind]
        if kind == "hide":
            socket.do("set_code", round=number, code=CODE)
            after_each_move()
        for row, pegs in enumerate([MISS] * 5 + [CODE] if kind == "break" else (), 1):
            socket.do("guess", round=number, row=row, pegs=pegs)
            after_each_move()


@pytest.mark.sql
@pytest.mark.parametrize("order", [("hide", "break"), ("break", "hide")], ids=" then ".join)
@pytest.mark.parametrize("cut_short", [None, 2], ids=["in full", "third visit cut short"])
def test_a_code_a_day_takes_one_push_for_each_visit(site, sender, subscribed, order, cut_short):
    """In a visit that is cut short, the player breaks a code and leaves the next one unhidden."""
    ada, bo, _ = two_friends(site)
    devices = {ada: subscribed(ada), bo: subscribed(bo)}
    match_id, visits = ada.meet(bo, way="daily"), []
    for player, friend in cycle([(bo, ada), (ada, bo)]):
        socket, told = player.socket(match_id), []

        def send(told=told, device=devices[friend]):
            told += sender.tells(device)

        done = visit(socket, ["break"] if len(visits) == cut_short else order, send)
        socket.close()
        visits.append((done, told))
        assert sender.has_nothing_for(*devices.values())
        if socket.view["phase"] == "over":
            break
        site.now += DAY // 2
    assert [(done, told) for done, told in visits if len(told) != 1] == []
    assert [done for done, _ in visits if len(set(done)) < len(done)] == []
    assert len(visits) <= 12
