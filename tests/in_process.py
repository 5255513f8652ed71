"""The whole site in this process. `tests.client` and `tests.visitor` take it for a server.

No background job runs by itself: a test that needs one calls `site.run(job())`.
"""

import asyncio
import threading
import time
from contextlib import contextmanager
from functools import partial
from random import Random

import httpx
import segno
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.utils.deprecation import MiddlewareMixin
from websockets import ConnectionClosed
from websockets.frames import Close

from games import runtime
from games.computer.helper_process import HelperProcess
from games.match.world import World
from games.models import Match
from games.storage import cache, store
from mastermind_site.asgi import routes
from mastermind_site.hosting.proxy import behind_proxy
from tests import client


async def _without_threads(middleware, request):
    """Django visits a thread for each half of each middleware, which is a third of a request's
    cost. None of the site's uses the database, and Django would raise if one did so here."""
    response = (
        middleware.process_request(request) if hasattr(middleware, "process_request") else None
    )
    response = response or await middleware.get_response(request)
    if hasattr(middleware, "process_response"):
        return middleware.process_response(request, response)
    return response


class Site:
    """`now` is its clock, which stands still. `address` is where the next requests come from."""

    url = f"http://{client.IN_PROCESS}"
    env = {}

    def __init__(self, monkeypatch):
        self.now, self.address = round(time.time()), "127.0.0.1"
        self.app, self.loop = behind_proxy(routes), asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._solver_may_work = asyncio.Event()
        self._solver_may_work.set()
        monkeypatch.setattr(runtime, "current", runtime.Runtime(World(lambda: self.now, Random(1))))
        monkeypatch.setattr(HelperProcess, "run", self._solve)
        monkeypatch.setattr(MiddlewareMixin, "__acall__", _without_threads)
        monkeypatch.setattr(segno, "make", partial(segno.make, mask=0))  # or it tries all eight

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(client.TIMEOUT)

    async def _solve(self, work, args):
        """On a thread, since a helper process takes half a second to start."""
        await self._solver_may_work.wait()
        return await asyncio.to_thread(work, *args)

    @contextmanager
    def paused_solver(self):
        """No job starts inside the block."""
        self.loop.call_soon_threadsafe(self._solver_may_work.clear)
        try:
            yield
        finally:
            self.loop.call_soon_threadsafe(self._solver_may_work.set)

    def restart(self):
        """Close every socket, and lose all that isn't in the database."""
        client.close_sockets()
        self.run(runtime.current.stop())

    def check_stored(self):
        """A field that has no column would be lost, and the cache would hide that."""
        remembered = list(map(cache.remembered, Match.objects.values_list("id", flat=True)))
        self.restart()
        for state in filter(None, remembered):
            stored = store.load(state.id)
            assert stored == state or stored.version > state.version

    def sql(self, query):
        with connection.cursor() as cursor:
            cursor.execute(query)
            return cursor.fetchall() if cursor.description else []

    def handle_request(self, request):
        async def exchange():
            transport = httpx.ASGITransport(self.app, client=(self.address, 1))
            reply = await transport.handle_async_request(request)
            body = b"".join([part async for part in reply.aiter_raw()])
            return httpx.Response(reply.status_code, headers=reply.headers, content=body)

        request.read()
        return self.run(exchange())

    def connect(self, path, headers):
        return _Connection(self, path, headers)

    def close(self):
        self.restart()
        self.run(self.loop.shutdown_default_executor())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


class _Connection:
    """As much of a `websockets` connection as `Socket` uses."""

    def __init__(self, site, path, headers):
        self.site, self.closed_with = site, None
        given = {"Host": client.IN_PROCESS, **headers}.items()
        pairs = [(name.lower().encode(), value.encode()) for name, value in given]

        async def opened():
            communicator = WebsocketCommunicator(site.app, path, pairs)
            communicator.scope["client"] = (site.address, 1)
            await communicator.connect(client.TIMEOUT)
            return communicator

        self.communicator = site.run(opened())

    def send(self, frame):
        """The communicator's own `send_to` takes no empty frame."""
        message = {
            "type": "websocket.receive",
            "text" if isinstance(frame, str) else "bytes": frame,
        }
        self.site.loop.call_soon_threadsafe(self.communicator.input_queue.put_nowait, message)

    def recv(self, timeout):
        if self.closed_with is None:
            message = self.site.run(self.communicator.receive_output(timeout))
            if message["type"] == "websocket.send":
                return message["text"]
            self.close(message["code"])
        raise ConnectionClosed(Close(self.closed_with, ""), None)

    def close(self, code=1000):
        """It returns once the site has dealt with it. Code 1006 is a connection that died."""
        if self.closed_with is None:
            self.closed_with = code
            self.site.run(self.communicator.disconnect(code, client.TIMEOUT))
