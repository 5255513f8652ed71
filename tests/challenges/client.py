"""A program's way to make and play challenges."""

import json
import re
from datetime import UTC, datetime, timedelta

from tests.client import CODE, MISS, Socket, bearer, http


def day(later=0):
    return (datetime.now(UTC) + timedelta(days=later)).date().isoformat()


class Challenge:
    def __init__(self, server, id, token=None):
        self.server, self.id, self.token = server, id, token
        self.api = f"{server.url}/api/v1/challenges/{id}"
        self.path = f"/daily/{id}/" if "-" in id else f"/c/{id}/"

    @classmethod
    def made(cls, server, name="Ada", code=CODE, **body):
        body |= {"name": name, "code": code}
        reply = http.post(f"{server.url}/api/v1/challenges", json=body)
        assert reply.status_code == 201, reply.text
        return cls(server, reply.json()["id"], reply.json()["token"])

    @classmethod
    def made_by(cls, visitor, name="Ada", code=CODE, **form):
        form |= {"code": json.dumps(code)} if code else {"maker": "server"}
        reply = visitor.post("/challenge/", name=name, **form)
        assert reply.status_code == 302, reply.text
        id = reply.headers["Location"].split("/")[2]
        return cls(visitor.server, id, visitor.cookies["mastermind_browser"])

    @property
    def code(self):
        """From the database."""
        self.view()
        [[code]] = self.server.sql(f"SELECT code FROM challenges_challenge WHERE id = '{self.id}'")
        return json.loads(code) if isinstance(code, str) else code

    def view(self, token=None):
        return http.get(self.api, headers=bearer(token)).json()

    def post(self, route, token=None, **body):
        return http.post(f"{self.api}/{route}", json=body, headers=bearer(token))

    def do(self, route, **body):
        reply = self.post(route, self.token, **body)
        assert reply.is_success, reply.text
        return reply.json()

    def next(self, code=CODE, **body):
        return Challenge(self.server, self.do("next", code=code, **body)["id"], self.token)

    def attempt(self, name="Bo", guesses=(), token=None):
        reply = self.post("attempts", token, name=name)
        assert reply.status_code == 201, reply.text
        return played(Socket(self.server, reply.json()["id"], reply.json()["token"]), guesses)

    def attempt_by(self, visitor, guesses=(), **form):
        reply = visitor.post(self.path, **{"name": "Bo"} | form)
        assert reply.headers["Location"].startswith("/m/"), reply.text
        return played(visitor.socket(reply.headers["Location"].split("/")[2]), guesses)

    def names(self, part="results"):
        return [line["name"] for line in self.view()[part]]

    def watch(self, server=None):
        return Feed(server or self.server, self.id)


class Feed(Socket):
    kind = "challenges"


def played(socket, guesses):
    socket.until(bool)
    for row, pegs in enumerate(guesses, len(socket.view["rounds"][0]["rows"]) + 1):
        socket.do("guess", round=1, row=row, pegs=pegs)
    return socket


def in_rows(rows, code=CODE):
    miss = MISS if code != MISS else CODE
    return [miss] * (rows - 1) + [code]


def embedded(page, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', page.text)[1])
