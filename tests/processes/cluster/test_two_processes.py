"""Two processes, which share Redis, and PostgreSQL through PgBouncer. Each has one player."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
from redis import Redis

from games import limits
from games.play.deadlines import POLL_SECONDS
from games.storage.game_time import OUTAGE_SECONDS
from tests import services
from tests.challenges.classroom import hold_lesson
from tests.challenges.client import Challenge, day
from tests.client import (
    CODE,
    MISS,
    TIMEOUT,
    Socket,
    age_rows,
    clocks,
    create,
    eventually,
    get,
    guessing,
    http,
    join,
    lobby,
    pass_time,
    play_match,
    playing,
    seated,
    ticking,
)
from tests.conftest import need
from tests.games.friends.players import Player
from tests.notifications.outbox import settled
from tests.processes.games.races import race_spares_and_rows
from tests.server import Server, command_with, mastermind
from tests.visitor import Home, Visitor

NEW_MATCHES = 90  # from one client, which is enough for the other tests here
# With shorter waits, so that the tests of outages are short.
COMMAND = command_with(
    {
        "games.realtime.redis_peers": {"BEAT_SECONDS": 0.3, "PRESUMED_DEAD_SECONDS": 4},
        "games.realtime.rooms": {"SWEEP_SECONDS": 1},
    },
    STORED=limits.STORED | {"new": ((1 / 3600, NEW_MATCHES),)},
)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, push_service):
    need("postgres", "pgbouncer", "redis-server")
    with ExitStack() as stack:
        postgres, redis = (stack.enter_context(s()) for s in (services.Postgres, services.Redis))
        bouncer = stack.enter_context(services.PgBouncer(postgres))
        env = {"DATABASE_URL": bouncer.in_front_of(postgres.new_database())}
        env |= {"REDIS_URL": redis.url()}
        env |= {"MASTERMIND_PUSH_ORIGINS": push_service.origin, "MASTERMIND_RATE_LIMITS": "on"}
        flags = tmp_path_factory.mktemp("cluster"), "--trusted-proxy", "127.0.0.1"
        # They start together, on an empty database and one empty data folder. Neither is a fork,
        # since forks would hash alike, as two real processes don't.
        servers = [Server(*flags, command=COMMAND, PYTHONHASHSEED=n, **env).launch() for n in "12"]
        for server in servers:
            stack.callback(server.stop)
            del server.env["PYTHONHASHSEED"]  # a restart can be a fork
        yield *(server.wait_until_ready() for server in servers), postgres, redis
    for server in servers:
        assert "Traceback" not in server.log, server.log


def test_one_process_sends_each_notification_with_the_one_key(cluster, push_service):
    a, b, *_ = cluster
    with ThreadPoolExecutor(2) as pool:
        [key] = set(pool.map(lambda s: http.get(f"{s.url}/api/v1/push").json()["key"], (a, b)))
    maker, breaker = playing(a, b)
    devices = [push_service.device().subscribe(a, breaker.id, breaker.token) for _ in range(5)]
    breaker.do("visibility", hidden=True)
    maker.next("presence", hidden=[breaker.seat])
    maker.do("set_code", round=1, code=CODE)
    assert {device.next().key for device in devices} == {key}
    settled(a, maker.id, *devices)


def test_a_class_that_joins_at_once_on_both_processes_is_not_refused(cluster):
    hold_lesson(*cluster[:2], pupils=12)


def test_processes_that_race_draw_one_code_a_day(cluster):
    a, b, *_ = cluster
    with ThreadPoolExecutor(8) as pool:
        for ago in range(3, 9):
            asking = [Challenge(server, day(-ago)) for server in (a, b) * 4]
            [code] = {tuple(view["code"]) for view in pool.map(Challenge.view, asking)}
            assert len(set(code)) == 5


def test_a_change_of_a_challenge_is_heard_in_the_other_process(cluster):
    a, b, _, redis = cluster
    challenge = Challenge.made(a)
    socket, feed = challenge.attempt(), challenge.watch(b)
    stranger, author = Socket(b, socket.id), Socket(b, socket.id, challenge.token)
    for each in (feed, stranger, author):
        each.until(bool)
    with Redis.from_url(redis.url()).pubsub() as listener:
        listener.subscribe(f"mastermind:news:{challenge.id}")
        assert listener.get_message(timeout=TIMEOUT)["type"] == "subscribe"
        socket.do("guess", round=1, row=1, pegs=CODE)
        assert b'"notify"' in listener.get_message(timeout=TIMEOUT)["data"]
    feed.until(lambda view: view["results"])
    seen = (each.until(lambda view: view["winner"]) for each in (stranger, author))
    assert [view["rounds"][0]["code"] for view in seen] == [None, CODE]


def test_a_host_who_looks_on_through_another_process_is_not_notified(cluster, device):
    a, b, *_ = cluster
    host = seated(a)
    device.subscribe(b, host.id, host.token)
    host.until(bool)
    join(b, host.id)
    settled(b, host.id, device)


def test_a_home_page_hears_of_a_friend_in_another_process(cluster):
    a, b, *_ = cluster
    ada, bo = Player(a, "Ada"), Player(b, "Bo")
    first = ada.meet(bo)
    home = Home(ada)
    home.until(bool)

    def comes_to_show(words):
        while words not in ada.reads("/"):
            home.next("state")
        home.until(lambda view: view["edition"] == ada.edition())

    bo.socket(first).do("resign")
    comes_to_show("here now")
    bo.post(f"/friends/{first}/play/")
    comes_to_show("invites you")


def test_a_removed_browser_loses_its_socket_in_another_process(cluster):
    a, b, *_ = cluster
    laptop = Visitor(a)
    match_id = laptop.start()
    socket = Visitor(b).merge(laptop.player_link()).socket(match_id)
    laptop.post("/player/remove", browser=laptop.browsers()[1][0])
    assert socket.close_code() == 4401


def test_a_deleted_match_loses_its_sockets_in_both_processes(cluster):
    a, b, *_ = cluster
    sockets = lobby(a, b)
    mastermind("delete", sockets[0].id, "--yes", "--data-dir", a.data_dir, **a.env)
    assert [socket.close_code() for socket in sockets] == [4404, 4404]


def test_moves_talk_and_presence_cross_processes(cluster):
    a, b, *_ = cluster
    maker, breaker = guessing(a, b)
    maker.next("presence", online=["blue", "red"])
    breaker.next("presence", online=["blue", "red"])
    breaker.do("chat", text="Hi")
    assert maker.next("chat")["text"] == "Hi"
    breaker.do("draft", round=1, row=1, pegs=MISS)
    assert maker.next("draft")["pegs"] == MISS
    breaker.do("guess", round=1, row=1, pegs=[0, 1, 2, 4, 3])
    maker.until(lambda view: view["rounds"][0]["rows"])
    Socket(breaker.server, maker.id, maker.token).do("auto_keys", round=1)
    maker.next("meter", left=[6720, 10])
    breaker.close()
    maker.unread.clear()
    assert maker.next("presence")["online"] == [maker.seat]


def test_a_hint_reaches_its_seat_in_every_process(cluster):
    a, b, *_ = cluster
    maker, breaker = guessing(a, b, rules={"coach": "both"})
    second_device = Socket(maker.server, breaker.id, breaker.token)
    second_device.until(bool)
    breaker.do("hint", round=1, row=1)
    assert second_device.next("hint") == breaker.next("hint")
    assert (maker.heard("hint"), maker.view["rounds"][0]["hints"]) == ([], 1)


def test_a_process_learns_a_move_from_redis_and_shows_the_code_only_to_its_maker(cluster):
    a, b, *_ = cluster
    maker, breaker = playing(a, b, rules={"keys": "automatic"})
    there = breaker.server
    second_device, spectator = Socket(there, maker.id, maker.token), Socket(there, maker.id)
    for socket in (breaker, second_device, spectator):
        socket.current()
    a.sql(f"UPDATE games_seat SET name = 'Read again' WHERE match_id = '{maker.id}'")
    maker.do("set_code", round=1, code=CODE)
    breaker.until(lambda view: view["rounds"][0]["phase"] == "guessing")
    breaker.do("guess", round=1, row=1, pegs=MISS)
    for socket in (maker, second_device, breaker, spectator):
        view = socket.until(lambda view: view["rounds"][0]["rows"])
        assert view["rounds"][0]["rows"] == [{"pegs": MISS, "black": 1, "white": 1}]
        assert "Read again" not in str(view)
        assert (str(CODE) in str(socket.frames)) == (socket.token == maker.token)


def test_a_maker_on_another_process_is_not_away(cluster):
    a, b, *_ = cluster
    maker, breaker = guessing(a, b)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    breaker.next("presence", online=["blue", "red"])
    age_rows(breaker, 6)
    assert breaker.refusal("auto_keys", round=1) == "not_allowed"
    breaker.unread.clear()
    maker.close()
    breaker.next("presence", online=[breaker.seat])
    breaker.do("auto_keys", round=1)


def test_a_whole_match_and_its_rematch(cluster):
    a, b, *_ = cluster
    players = playing(a, b)
    assert play_match(*players)["winner"] == players[1].seat
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda socket: socket.do("rematch"), players))
    assert len({socket.until(lambda view: view["rematch"])["rematch"] for socket in players}) == 1


def test_a_flag_falls_once_and_a_row_that_races_it_has_one_outcome(cluster):
    a, b, *_ = cluster
    matches = [ticking(a, b) for _ in range(8)]
    versions = [breaker.view["version"] for _, breaker in matches]
    for number, (_, breaker) in enumerate(matches[:-1]):  # the last one sends nothing
        if number == 1:
            pass_time(a, 601)
        time.sleep(POLL_SECONDS / 5)  # so that the rows arrive all through one poll
        guess = {"type": "guess", "round": 1, "row": 2, "pegs": CODE, "ref": "late"}
        breaker.connection.send(json.dumps(guess))
    for (maker, breaker), version in zip(matches, versions, strict=True):
        reply = breaker.next("ok", "error", ref="late") if maker is not matches[-1][0] else {}
        outcome = ("solved", 2) if reply.get("type") == "ok" else ("out_of_time", 1)
        assert reply.get("code", "not_allowed") == "not_allowed"
        for socket in (maker, breaker):
            socket.until(lambda view: view["rounds"][0]["ending"])
            over, _ = socket.current()["rounds"]
            assert (over["ending"], len(over["rows"])) == outcome
            assert socket.view["version"] == version + 1


def test_a_spare_and_a_row_that_race_on_two_processes_have_one_order(cluster):
    race_spares_and_rows(*cluster[:2])


def test_a_shared_device_is_turned_away_from_the_seat_that_left_in_another_process(cluster):
    a, b, *_ = cluster
    tablet = Visitor(a)
    match_id = tablet.start(opponent="local", other_name="Bo")
    here, there = tablet.socket(match_id), tablet.socket(match_id, b)
    here.do("set_code", round=1, code=CODE)
    there.until(lambda view: view["rounds"][0]["phase"] == "guessing")
    Visitor(a).post(f"/m/{match_id}/seat", token=tablet.device_link(match_id))
    assert there.close_code() == 4401
    assert str(CODE) not in str(there.frames)


def test_of_racing_joins_one_wins(cluster):
    match = create(cluster[0])
    urls = [f"{server.url}/api/v1/matches/{match['id']}/join" for server in cluster[:2] * 5]
    with ThreadPoolExecutor(10) as pool:
        replies = pool.map(lambda url: http.post(url, json={"name": "Bo"}).status_code, urls)
    assert sorted(replies) == [201] + [409] * 9


def test_one_seats_sockets_are_counted_together(cluster):
    match = create(cluster[0])
    sockets = []
    for server in cluster[:2] * 10:
        sockets.append(Socket(server, match["id"], match["token"]))
        sockets[-1].current()
    assert Socket(cluster[0], match["id"], match["token"]).next("error")["code"] == "rate_limited"


def test_a_killed_process_leaves_neither_a_ghost_nor_the_computers_turn(cluster):
    a, b, *_ = cluster
    host, _ = lobby(a, b)
    host.next("presence", online=["blue", "red"])
    match = create(b, opponent="expert", preset="extreme", rules={"turns": "together"})
    player, watcher = Socket(b, match["id"], match["token"]), Socket(a, match["id"])
    number = next(r["number"] for r in player.current()["rounds"] if r["maker"] == "blue")
    host.unread.clear()
    player.do("set_code", round=number, code=[9, 9, 9, 0, 0, 1, 2])
    b.kill()
    watcher.until(lambda view: view["rounds"][number - 1]["solved"])
    assert host.next("presence")["online"] == ["blue"]
    b.start()


def test_play_goes_on_without_redis(cluster):
    a, b, _, redis = cluster
    maker, breaker = guessing(a, b)
    redis.crash()
    assert http.get(f"{a.url}/healthz").status_code == 503
    breaker.do("guess", round=1, row=1, pegs=MISS)
    age_rows(breaker, 6)
    assert breaker.refusal("auto_keys", round=1) == "not_allowed"  # unseen is not away
    breaker.do("chat", text="Still there?")
    maker.until(lambda view: view["rounds"][0]["rows"])
    assert maker.next("chat_log")["messages"][0]["text"] == "Still there?"
    late = Socket(maker.server, maker.id)
    assert late.next("presence")["online"] == [maker.seat]
    redis.start()
    late.next("presence", online=["blue", "red"])
    assert http.get(f"{a.url}/healthz").status_code == 200


def test_presence_heals_when_redis_was_out_of_reach(cluster):
    a, b, _, redis = cluster
    host, guest = lobby(a, b)
    host.next("presence", online=["blue", "red"])
    with redis.frozen():  # it keeps its data, unlike in a restart
        guest.do("chat", text="Bye")  # answered once this process has given up on Redis
        guest.close()
        Socket(b, host.id).next("presence", online=[])
    assert Socket(b, host.id).next("presence", online=["blue"])
    assert Socket(a, host.id).next("presence", online=["blue"])


def test_without_redis_a_removal_and_a_notification_still_arrive(cluster, device):
    a, b, _, redis = cluster
    laptop = Visitor(a)
    match_id = laptop.start()
    lost = Visitor(b).merge(laptop.player_link()).socket(match_id)
    maker, breaker = playing(a, b)
    device.subscribe(a, breaker.id, breaker.token)
    maker.next("presence", online=["blue", "red"])
    redis.crash()
    try:
        for server in (a, b):
            assert http.get(f"{server.url}/healthz").status_code == 503
        laptop.post("/player/remove", browser=laptop.browsers()[1][0])
        breaker.close()
        assert lost.close_code() == 4401
        maker.do("set_code", round=1, code=CODE)
        assert device.next().says[0] == "Your move"
    finally:
        redis.start()
    for server in (a, b):
        eventually(lambda url=server.url: http.get(f"{url}/healthz").status_code == 200)


def test_one_locked_match_does_not_stop_the_others(cluster):
    a, b, *_ = cluster
    (_, stuck), (_, free) = guessing(a, a), guessing(a, a)
    guess = {"round": 1, "row": 1, "pegs": MISS}
    with psycopg.connect(b.env["DATABASE_URL"]) as frozen:
        frozen.execute("SELECT 1 FROM games_match WHERE id = %s FOR UPDATE", [stuck.id])
        stuck.connection.send(json.dumps({"type": "guess", **guess}))
        free.do("guess", **guess)
        assert stuck.next("ok", "error")["code"] == "unavailable"
    stuck.do("guess", **guess)


def test_a_database_that_is_down_gives_unavailable_and_stops_the_clocks(cluster):
    a, b, postgres, _ = cluster
    maker, breaker = ticking(a, b)
    left = clocks(breaker)[0]["time_left"]
    before = time.monotonic()
    postgres.crash()
    down_at = time.monotonic()
    guess = {"round": 1, "row": 2, "pegs": CODE}
    assert breaker.refusal("guess", **guess) == "unavailable"
    with ThreadPoolExecutor(3) as pool:
        paths = ["/healthz", "/", f"/api/v1/matches/{maker.id}"]
        assert set(pool.map(lambda path: http.get(a.url + path).status_code, paths)) == {503}
    down_for = time.monotonic() - down_at
    postgres.start()
    assert any(breaker.refusal("guess", **guess) is None for _ in range(10))
    up_for = time.monotonic() - before - down_for
    [solved, _] = maker.until(lambda view: view["rounds"][0]["solved"])["rounds"]
    assert down_for > OUTAGE_SECONDS
    assert left - solved["time_left"] < up_for + 1  # game time may have stood for the ping
    assert get(a, maker.id).status_code == 200


def test_a_lone_process_may_not_share_the_database(cluster):
    a = cluster[0]
    renewed = "SELECT 1 FROM hosting_serverprocess WHERE seen_at > now() - interval '1 s'"
    eventually(lambda: a.sql(renewed))  # it wasn't while the database was down
    hasty = command_with({"mastermind_site.hosting.serving_lease": {"LASTS_SECONDS": 2}})
    flags = "--host=127.0.0.1", "--port=0", "--data-dir", a.data_dir
    run = mastermind(*flags, command=hasty, DATABASE_URL=a.env["DATABASE_URL"])
    assert "Several processes need both DATABASE_URL and REDIS_URL" in run.stderr


def test_new_matches_are_counted_together_and_each_once(cluster):
    def status(n):
        url = f"{cluster[n % 2].url}/api/v1/matches"
        return http.post(url, json={"name": "Ada"}, headers={"X-Forwarded-For": "own"}).status_code

    assert {status(n) for n in range(NEW_MATCHES)} == {201}
    assert any(status(n) == 429 for n in range(NEW_MATCHES))  # each alone would allow these
