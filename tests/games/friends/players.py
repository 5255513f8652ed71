"""People who play each other again and again."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from games.friends import listing, pairs
from games.play import writer
from games.players import credentials, identity
from games.protocol import incoming
from tests.client import TIMEOUT, bearer, http
from tests.visitor import COOKIE, Visitor, words

DAY = 24 * 3600


class Player(Visitor):
    """What reads or moves without a request needs the site in process."""

    def __init__(self, server, called="", cookie=None):
        super().__init__(server, cookie or identity.new_secret())
        self.called, self.secret = called, self.cookies[COOKIE]

    def meet(self, guest, **form):
        """Begin a match by a link."""
        match_id = self.start(self.called, **form)
        guest.accept(match_id, guest.called)
        return match_id

    def beat(self, guest, **form):
        match_id = self.meet(guest, **form)
        guest.move(match_id, incoming.Resign())
        return match_id

    def move(self, match_id, move):
        seat = credentials.seat_of(match_id, self.secret)
        return self.server.run(writer.play(match_id, seat, move))

    def comes_back(self, friend, match_id):
        """The same person in a new browser, which the friend lets into that match."""
        seat, socket = credentials.seat_of(match_id, self.secret), friend.socket(match_id)
        newcomer = Player(self.server, self.called).let_in_by(socket, seat)
        socket.close()
        return newcomer

    def lends(self, match_id, borrower=None):
        borrower = borrower or Player(self.server, self.called)
        assert borrower.open_seat(match_id, self.device_link(match_id)) == 200
        return borrower

    def second_browser(self):
        return Player(self.server, self.called).merge(self.player_link())

    def friends(self):
        return listing.friends_in(pairs.circle_of(identity.digest(self.secret)))

    @property
    def friend(self):
        [only] = self.friends()
        return only

    def names(self):
        return [friend.name for friend in self.friends()]

    def tallies(self):
        return {friend.name: friend.tally for friend in self.friends()}

    def steps(self):
        return [step.what for step in self.friend.steps]

    def badge(self):
        return self.get("/waiting").json()["waiting"]

    def edition(self):
        return re.search(r'data-edition="(\w+)"', self.get("/").text)[1]

    def play(self, **form):
        """Tap Play beside the only friend. Returns the match that it leads to."""
        reply = self.post(f"/friends/{self.friend.id}/play/", **{"after": self.friend.id} | form)
        assert reply.status_code == 302, words(reply.text)
        return reply.headers["Location"].split("/")[2]

    def decline(self, match_id):
        return self.post(f"/m/{match_id}/decline").status_code

    def nickname(self, text):
        return self.post(f"/friends/{self.friend.id}/", name=text)

    def unfriend(self):
        assert self.post(f"/friends/{self.friend.id}/unfriend").headers["Location"] == "/"

    def keep_private(self, subject, private="true"):
        assert self.post("/privacy", subject=subject, private=private).status_code == 200

    def api(self, match_id, route, **body):
        """A cookie opens its seats as a token too."""
        return call(self.server, match_id, route, self.secret, **body)


def two_friends(site, **form):
    """Ada, who is blue and has won; Bo; and their match."""
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    return ada, bo, ada.beat(bo, **form)


def call(server, match_id, route, token, **body):
    url = f"{server.url}/api/v1/matches/{match_id}/{route}"
    return http.post(url, json=body or None, headers=bearer(token))


def refusal(reply):
    return reply.json().get("code")


def at_once(*jobs):
    start = Barrier(len(jobs), timeout=TIMEOUT)

    def run(job):
        start.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
