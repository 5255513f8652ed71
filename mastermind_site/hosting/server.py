"""Daphne, with our limits on its connections and a clean stop."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from daphne import server  # first, since it installs Twisted's reactor

# isort: split
from twisted.internet.defer import Deferred

from games import limits, runtime
from mastermind_site.hosting.connections import Factory, Request, Socket

logger = logging.getLogger(__name__)


class Server(server.Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, addresses: list[str], port: int, ready: Callable[[], None]
    ) -> None:
        # Twisted's timers, such as the one that drops a silent socket, run on the wall clock.
        server.reactor.seconds = time.monotonic
        escaped = [address.replace(":", r"\:") for address in addresses]
        self.ports: list[Any] = []
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={each}:backlog=1024" for each in escaped],
            ready_callable=lambda: server.twisted_loop.call_soon(ready),  # after signal set-up
            websocket_timeout=-1,  # a match may stay open for days
            websocket_handshake_timeout=15,  # the limits may have to wait for Redis
            websocket_max_message_size=0,
            websocket_max_frame_size=0,
            ping_interval=20,
            ping_timeout=15,
            server_name="",
        )

    def listen_success(self, port: Any) -> None:
        """Swap in our protocols. Daphne offers no earlier moment at which its factories exist."""
        super().listen_success(port)
        self.ports.append(port)
        port.factory = Factory(self)
        port.factory.doStart()
        self.ws_factory.protocol = Socket
        self.ws_factory.failByDrop = False  # say why, in a close frame

    def run(self) -> None:
        super().run()
        if self.abort_start:
            sys.exit(1)

    def kill_all_applications(self) -> Deferred[Any]:
        """Daphne's own version trips over a connection that has no application."""
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        """`lifetime` stops the runtime once every connection has ended."""
        deadline = threading.Timer(limits.STOP_SECONDS, _abandon)
        deadline.daemon = True
        deadline.start()
        for port in self.ports:
            port.stopListening()
        self.application = _too_late
        requests, sockets = self._running(Request), self._running(Socket)
        await asyncio.gather(_finish(requests), _hang_up(sockets))

    def _running(self, kind: type) -> dict[asyncio.Task[Any], Any]:
        return {
            task: protocol
            for protocol, details in self.connections.items()
            if isinstance(protocol, kind) and (task := details.get("application_instance"))
        }


async def _hang_up(sockets: dict[asyncio.Task[Any], Socket]) -> None:
    await runtime.cancel(sockets)
    for socket in sockets.values():
        if socket.state == socket.STATE_OPEN:
            socket.sendCloseFrame(socket.CLOSE_STATUS_CODE_GOING_AWAY)
        socket.dropConnection()


async def _finish(requests: dict[asyncio.Task[Any], Request]) -> None:
    """Let them answer, since a reply may hold a seat's only token. A slow one is told that its
    client has gone: Django cleans up after that, but not after being cancelled."""
    if requests:
        _, slow = await asyncio.wait(requests, timeout=limits.LAST_ANSWER_SECONDS)
        for task in slow:
            requests[task].send_disconnect()
        await asyncio.gather(*requests, return_exceptions=True)


async def _too_late(scope: Any, receive: Any, send: Any) -> None:
    """Ignores a request that arrives during the stop, whose thread could outlive the loop."""


def _abandon() -> None:
    """Python would wait for ever for a thread that is stuck on a frozen database."""
    logger.error("Gave up waiting for unfinished work. Every confirmed move is saved.")
    os._exit(1)
