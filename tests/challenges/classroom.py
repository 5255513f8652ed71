"""Sixty pupils behind one address, who ask for what their browsers would."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

from tests.challenges.client import Challenge, in_rows, played
from tests.visitor import Visitor

PUPILS = 60


class Pupil(Visitor):
    def open(self, path):
        page = self.get(path).raise_for_status()
        texts = re.findall(r'src="(/texts/[^"]*)"', page.text)
        for part in (*texts, "/manifest.webmanifest", "/worker-en.js"):
            self.get(part).raise_for_status()


def hold_lesson(*servers):
    """All join at once, then all play. Returns the seconds that joining took."""
    challenge = Challenge.made(servers[0])
    projector = challenge.watch(servers[-1])

    def join(number):
        pupil = Pupil(servers[number % len(servers)])
        pupil.open(pupil.get(f"/c/{challenge.id.lower()}").headers["Location"])
        reply = pupil.post(challenge.path, name=f"Pupil {number}")
        assert reply.status_code == 302, reply.text
        pupil.open(page := reply.headers["Location"])
        return pupil, pupil.socket(page.split("/")[2])

    def play(number):
        pupil, socket = seated[number]
        played(socket, in_rows(1 + number % 8))
        return challenge.watch(pupil.server)

    with ThreadPoolExecutor(PUPILS) as pool:
        started = time.monotonic()
        seated = list(pool.map(join, range(PUPILS)))
        took = time.monotonic() - started
        feeds = list(pool.map(play, range(PUPILS)))
    for feed in (projector, *feeds):
        results = feed.until(lambda view: len(view["results"]) == PUPILS)["results"]
        assert [line["rows"] for line in results] == sorted(1 + n % 8 for n in range(PUPILS))
    following = challenge.next()
    for feed in feeds:
        feed.until(lambda view: view["next"] == following.id)
    return took
