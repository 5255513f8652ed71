"""A program's way to play: the HTTP API and a real socket."""

import itertools
import json
import time
from datetime import UTC, datetime, timedelta
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets import ConnectionClosed
from websockets.sync.client import connect

from scoring.keys import keys_for

TIMEOUT = 30
CODE, MISS = [0, 1, 2, 3, 4], [0, 2, 5, 6, 7]  # one black, one white
SPARE = [0, 1, 2, 4, 3]  # it gives MISS the same keys, and CODE three black and two white

IN_PROCESS = "in-process.test"


class Transport(httpx.HTTPTransport):
    site = None  # the `site` fixture, while a test has one

    def handle_request(self, request):
        return (self.site if request.url.host == IN_PROCESS else super()).handle_request(request)


TRANSPORT = Transport(limits=httpx.Limits(max_keepalive_connections=0))  # servers come and go
http = httpx.Client(
    timeout=TIMEOUT,
    trust_env=False,
    transport=TRANSPORT,
    cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),  # each request is a stranger's
)


def eventually(condition):
    """For what sends no message when it happens."""
    deadline = time.monotonic() + TIMEOUT
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def create(server, name="Ada", **body):
    reply = http.post(f"{server.url}/api/v1/matches", json={"name": name, **body})
    assert reply.status_code == 201, reply.text
    return reply.json()


def join(server, match_id, name="İpek"):
    reply = http.post(f"{server.url}/api/v1/matches/{match_id}/join", json={"name": name})
    assert reply.status_code == 201, reply.text
    return reply.json()


def ask_back(server, match_id, seat):
    return http.post(f"{server.url}/api/v1/matches/{match_id}/return", json={"seat": seat})


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def get(server, path, token=None):
    return http.get(f"{server.url}/api/v1/matches/{path}", headers=bearer(token))


def scrape(server):
    """Each figure under its name and its labels' values."""
    reply = http.get(f"{server.url}/metrics", headers={"Host": "localhost"}).raise_for_status()
    return {
        " ".join([sample.name.removeprefix("mastermind_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(reply.text)
        for sample in family.samples
    }


class Socket:
    """Keeps every frame that arrives; `next` takes them by type, in order."""

    kind = "matches"

    def __init__(self, server, match_id, token=None, headers=None, query=""):
        self.server, self.id, self.token = server, match_id, token
        path, headers = f"/ws/v1/{self.kind}/{match_id}{query}", bearer(token) | (headers or {})
        if server is TRANSPORT.site:
            self.connection = server.connect(path, headers)
        else:
            self.connection = connect(
                f"ws://127.0.0.1:{server.port}{path}",
                additional_headers=headers,
                proxy=None,
                max_queue=None,
                max_size=None,
                close_timeout=1,
            ).__enter__()
        self.frames, self.unread, self.view = [], [], None
        self._refs = itertools.count(1)
        OPEN.append(self)

    def _receive(self):
        message = json.loads(self.connection.recv(TIMEOUT))
        self.frames.append(message)
        self.unread.append(message)
        if message["type"] == "state":
            if self.view and self.kind == "matches":
                spares = [[r.get("spare") for r in view["rounds"]] for view in (message, self.view)]
                rise = message["version"] - self.view["version"]
                assert rise > 0 or (rise == 0 and spares[0] != spares[1])
            self.view = message

    def next(self, *types, **fields):
        while True:
            for message in self.unread:
                if message["type"] in types and fields.items() <= message.items():
                    self.unread.remove(message)
                    return message
            self._receive()

    def sees_leave(self, leave):
        """Call that, and wait until the server knows that the other seat has no socket."""
        self.current()
        self.unread.clear()  # which may have a presence from before the other came
        leave()
        self.next("presence", online=[self.seat])

    def until(self, holds):
        """Wait for a pushed view, without asking for one."""
        while self.view is None or not holds(self.view):
            self._receive()
        return self.view

    def raw(self, frame):
        self.connection.send(frame)
        return self.next("ok", "error")

    def send(self, type, **fields):
        ref = next(self._refs)
        self.connection.send(json.dumps({"type": type, "ref": ref, **fields}))
        return self.next("ok", "error", ref=ref)

    def do(self, type, **fields):
        reply = self.send(type, **fields)
        assert reply["type"] == "ok", reply
        return self.until(lambda view: view["version"] >= reply["version"])

    def refusal(self, type, **fields):
        return self.send(type, **fields).get("code")

    def current(self):
        return self.do("ping")

    def heard(self, type):
        """Everything of a type that this process had sent before now."""
        self.current()
        return [message for message in self.frames if message["type"] == type]

    @property
    def seat(self):
        return self.until(bool)["you"]

    def close_code(self):
        """Wait for the server to close the socket."""
        with pytest.raises(ConnectionClosed) as closed:
            self.next("nothing")
        return closed.value.rcvd and closed.value.rcvd.code

    def close(self):
        self.connection.close()


OPEN = []


def close_sockets():
    while OPEN:
        OPEN.pop().close()


def seated(server, **body):
    """The host's socket in a new match."""
    match = create(server, **body)
    return Socket(server, match["id"], match["token"])


def page(server, path, socket):
    """A page as the holder of a token sees it: a token opens a seat as a cookie too."""
    cookie = {"Cookie": f"mastermind_browser={socket.token}"}
    return http.get(server.url + path, headers=cookie).text


def follow(server, socket, rematch):
    return Socket(server, rematch, socket.token)


def lobby(server, other_server=None, **body):
    """The host's and the guest's sockets, once both have the lobby."""
    host = create(server, **body)
    guest = join(other_server or server, host["id"])
    sockets = (
        Socket(server, host["id"], host["token"]),
        Socket(other_server or server, host["id"], guest["token"]),
    )
    for socket in sockets:
        socket.until(bool)
    return sockets


def playing(server, other_server=None, **body):
    """The first maker's and the first breaker's sockets."""
    host, guest = lobby(server, other_server, **body)
    maker = guest.do("agree", proposal=1)["rounds"][0]["maker"]
    host.until(lambda view: view["rounds"])
    return (host, guest) if maker == host.seat else (guest, host)


def guessing(server, other_server=None, **body):
    maker, breaker = playing(server, other_server, **body)
    maker.do("set_code", round=1, code=CODE)
    return maker, breaker


def age_rows(socket, seconds):
    """Make the match's rows so old. The new version makes every process read them again."""
    sent_at = (datetime.now(UTC) - timedelta(seconds=seconds)).isoformat(" ")
    if "DATABASE_URL" not in socket.server.env:
        sent_at = sent_at.removesuffix("+00:00")
    rounds = f"SELECT id FROM games_round WHERE match_id = '{socket.id}'"
    socket.server.sql(f"UPDATE games_guess SET sent_at = '{sent_at}' WHERE round_id IN ({rounds})")
    socket.server.sql(f"UPDATE games_match SET version = version + 1 WHERE id = '{socket.id}'")


def pass_time(server, seconds):
    """Move every clock on that server on. Its processes notice within a fraction of a second."""
    eventually(lambda: server.sql("SELECT 1 FROM games_gametime"))  # made when a clock first runs
    server.sql(f"UPDATE games_gametime SET reading = reading + {seconds}")


def clocks(socket):
    """The times of the open rounds, as a ping finds them."""
    return socket.heard("clocks")[-1]["rounds"]


def ticking(server, other_server=None, clock=600, **rules):
    """The maker's and the breaker's sockets, with the clock of round 1 running."""
    rules = {"clock": clock, "keys": "automatic", **rules}
    maker, breaker = guessing(server, other_server, rules=rules)
    breaker.do("guess", round=1, row=1, pegs=MISS)
    return maker, breaker


def give_own_rules(socket, number, **changes):
    """Make one round's rules differ from the match's."""
    rules, sql = json.dumps(socket.current()["rules"] | changes), socket.server.sql
    where = f"match_id = '{socket.id}' AND number = {number}"
    sql(f"UPDATE games_round SET rules = '{rules}' WHERE {where}")
    sql(f"UPDATE games_match SET version = version + 1 WHERE id = '{socket.id}'")


def play_round(maker, breaker, number, guesses=(CODE,), code=CODE):
    maker.do("set_code", round=number, code=code)
    for row, pegs in enumerate(guesses, 1):
        view = breaker.do("guess", round=number, row=row, pegs=pegs)
        if view["rounds"][number - 1]["phase"] == "keying":
            maker.do("keys", round=number, row=row, **keys_for(code, pegs)._asdict())


def play_match(maker, breaker):
    """Every code is broken in row 2, so the first breaker wins."""
    while (view := maker.current())["phase"] != "over":
        play_round(maker, breaker, len(view["rounds"]), [MISS, CODE])
        maker, breaker = breaker, maker
    return view
