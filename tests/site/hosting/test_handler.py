import asyncio
import threading

from channels.testing import HttpCommunicator
from django.core.signals import request_finished

from mastermind_site.hosting import about
from tests.client import TIMEOUT


def test_a_request_that_the_server_cancels_still_gives_its_connection_back(site, monkeypatch):
    stalled, released, finished = (threading.Event() for _ in range(3))

    def stall(*_):
        stalled.set()
        released.wait(TIMEOUT)

    def note(**_):
        finished.set()

    async def ask_and_cancel():
        request = HttpCommunicator(site.app, "GET", "/about/", headers=[(b"host", b"localhost")])
        await request.send_input({"type": "http.request"})
        await asyncio.to_thread(stalled.wait, TIMEOUT)
        request.future.cancel()
        await asyncio.sleep(0)
        released.set()

    monkeypatch.setattr(about, "_last_pruning", stall)
    request_finished.connect(note)  # weakly, so only for this test
    site.run(ask_and_cancel())
    assert finished.wait(TIMEOUT)
