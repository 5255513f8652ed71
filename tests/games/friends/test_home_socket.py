"""The home page's socket, and who is here."""

import asyncio

import pytest

from games.consumers import home
from games.models import Presence
from games.protocol import incoming
from games.realtime import home_news, presence, topics
from tests.challenges.client import Challenge, day
from tests.client import CODE, MISS, SPARE, eventually
from tests.games.friends.players import DAY, Player, two_friends
from tests.visitor import Home


@pytest.fixture
def follow(site, monkeypatch):
    """Opens a home socket. The function that it gives says whether that has had a new edition."""
    monkeypatch.setattr(home, "LEAST_PAUSE_SECONDS", 0)
    monkeypatch.setattr(home, "PAUSE_PER_WORK", 0)
    look, looking = home.HomeConsumer._send_if_changed, {}

    async def noted(consumer):
        looking[consumer] = True
        try:
            return await look(consumer)
        finally:
            looking[consumer] = False

    async def settle():
        for _ in range(2):
            await presence.store_changes()
        await home_news.tell()
        while any(busy or each.changed.is_set() for each, busy in looking.items()):  # noqa: ASYNC110
            await asyncio.sleep(0.001)

    monkeypatch.setattr(home.HomeConsumer, "_send_if_changed", noted)

    def opened(player):
        socket = Home(player, "?hidden=1")
        socket.until(bool)

        def changed():
            before = len(socket.frames)
            site.run(settle())
            socket.current()
            assert socket.view["edition"] == player.edition()
            return len(socket.frames) > before + 1

        assert not changed()
        return changed

    return opened


def store_presence(site):
    for _ in range(2):
        site.run(presence.store_changes())


def test_it_follows_a_match_from_the_invitation_to_the_rematch(site, follow):
    ada, bo, _ = two_friends(site)
    changed = follow(ada)
    withdrawn = bo.play()
    assert changed()
    bo.move(withdrawn, incoming.Cancel())
    assert changed()
    match_id = bo.play()
    assert changed()
    ada.accept(match_id, "Ada")
    assert changed()
    maker, breaker = (ada, bo) if ada.steps() == ["move"] else (bo, ada)
    for player, move in (
        (maker, incoming.SetCode(1, tuple(CODE))),
        (breaker, incoming.Guess(1, 1, tuple(MISS))),
        (bo, incoming.Resign()),
        (bo, incoming.Rematch()),
    ):
        player.move(match_id, move)
        assert changed(), move


def test_it_hears_of_a_first_friend_and_of_losing_one(site, follow):
    ada, bo, cy = (Player(site, name) for name in ("Ada", "Bo", "Cy"))
    changed = follow(ada)
    for friend, leave in ((bo, bo.unfriend), (cy, lambda: cy.post("/forget/"))):
        match_id = ada.start()
        assert changed()
        friend.accept(match_id, friend.called)
        assert changed()
        friend.move(match_id, incoming.Resign())
        assert changed()
        leave()
        assert changed()


def test_it_hears_of_a_friends_coming_and_going_unless_they_hide_it(site, follow):
    ada, bo, first = two_friends(site)
    changed = follow(ada)
    socket = Home(bo)
    socket.current()
    assert (changed(), ada.friend.here) == (True, True)
    socket.send("visibility", hidden=True)
    assert (changed(), ada.friend.here) == (True, False)
    socket = bo.socket(first)
    socket.current()
    assert (changed(), ada.friend.here) == (True, True)
    bo.keep_private("presence")
    assert (changed(), ada.friend.here) == (True, False)
    socket.close()
    assert not changed()


def test_it_hears_of_a_daily_result_unless_that_is_private(site, follow):
    ada, bo, _ = two_friends(site)
    cy, daily = Player(site, "Cy"), Challenge(site, day())
    ada.beat(cy)
    for friend in (bo, cy):
        friend.keep_private("presence")
    cy.keep_private("daily")
    changed = follow(ada)
    daily.attempt_by(cy, [daily.code])
    attempt = daily.attempt_by(bo)
    assert not changed()
    attempt.do("give_up", round=1)
    assert changed()


def test_it_hears_nothing_of_a_spare(site, follow):
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    maker = bo.socket(ada.meet(bo, way="daily", escape="on"))
    [number] = [each["number"] for each in maker.view["rounds"] if each["maker"] == "red"]
    maker.do("set_code", round=number, code=CODE)
    store_presence(site)
    changed = follow(ada)
    site.now += 60
    maker.do("spare", round=number, code=SPARE)
    home_news.note_players_of([maker.id])  # as when it looks by itself
    assert not changed()


def test_it_takes_no_moves_and_leaves_nothing_behind(site):
    ada, bo, _ = two_friends(site)
    ada.meet(bo)
    socket = Home(ada)
    socket.until(bool)
    assert socket.refusal("resign") == "not_allowed"
    assert len(topics._subscriptions()) == 3  # herself, her friend and their open match
    socket.close()
    eventually(lambda: not topics._subscriptions())
    store_presence(site)
    assert not Presence.objects.exists()


@pytest.mark.sql
def test_only_friends_see_presence_and_one_choice_hides_every_browser(site):
    ada, bo, first = two_friends(site)
    cy, phone = Player(site, "Cy"), bo.second_browser()
    cy.post(f"/m/{bo.start('Bo')}/join", name="Cy")
    Home(phone).current()
    store_presence(site)
    assert ["here now" in player.reads("/") for player in (ada, cy)] == [True, False]
    bo.keep_private("presence")
    assert "here now" not in ada.reads("/") + ada.reads(f"/friends/{first}/")
    phone.keep_private("presence", "false")
    assert ada.friend.here
    bo.keep_private("presence")
    tablet = phone.second_browser()
    Home(tablet).current()
    for _ in range(2):  # the choice outlasts the browsers that it was made in
        tablet.post("/player/remove", browser=tablet.browsers()[0][0])
        store_presence(site)
        assert not ada.friend.here


def test_a_malformed_choice_of_privacy_is_refused(site):
    for form in ({"subject": "age", "private": "true"}, {"subject": "presence"}):
        assert Player(site).post("/privacy", **form).status_code == 400


def test_going_to_another_page_is_no_leaving(site):
    ada, bo, _ = two_friends(site)
    socket = Home(bo)
    socket.current()
    store_presence(site)
    socket.close()
    site.run(presence.store_changes())
    assert ada.friend.here


@pytest.mark.sql
def test_presence_is_renewed_and_runs_out_once_its_process_has_died(site):
    ada, bo, _ = two_friends(site)
    Home(bo).current()
    for _ in range(3):
        site.run(presence.store_changes())
        site.now += presence.RENEW_SECONDS + 1
        assert ada.friend.here
    site.restart()
    site.now += presence.LASTS_SECONDS
    assert not ada.friend.here
    site.now += DAY
    Home(ada).current()
    store_presence(site)
    assert (Presence.objects.count(), bo.friend.here) == (1, True)


def test_a_browser_that_is_let_back_in_stays_as_private_as_the_lost_one(site):
    ada, bo, first = two_friends(site)
    bo.keep_private("presence")
    newcomer = bo.comes_back(ada, first)
    Home(newcomer).current()
    store_presence(site)
    assert not ada.friend.here
    newcomer.keep_private("presence", "false")
    assert ada.friend.here


def test_sockets_look_one_at_a_time(site, monkeypatch):
    """Or one client's many sockets would fill the line that moves wait in."""
    ada, _, _ = two_friends(site)
    look, in_hand, most = home.HomeConsumer._send_if_changed, set(), []

    async def counted(consumer):
        in_hand.add(consumer)
        most.append(len(in_hand))
        try:
            return await look(consumer)
        finally:
            in_hand.remove(consumer)

    monkeypatch.setattr(home.HomeConsumer, "_send_if_changed", counted)
    sockets = [Home(ada) for _ in range(4)]
    for socket in sockets:
        socket.next("state")
    ada.play()
    site.run(home_news.tell())
    for socket in sockets:
        socket.next("state")
    assert set(most) == {1}
