"""Starts and stops the runtime with whichever ASGI server runs the site."""

import asyncio
from typing import Any

from daphne import server  # first, since it installs Twisted's reactor

# isort: split
from twisted.internet.defer import Deferred

from games import background, runtime
from mastermind_site.hosting.proxy import App

Connections = dict[asyncio.Task[Any], str]  # each is "http" or "websocket"


def with_runtime(app: App) -> App:
    connections: Connections = {}
    _follow_daphne(connections)

    async def started(scope: Any, receive: Any, send: Any) -> None:
        runtime.start()  # on first use, under a server that gives no earlier sign
        if scope["type"] == "lifespan":
            await _follow_lifespan(receive, send)
            return
        if task := asyncio.current_task():
            connections[task] = scope["type"]
            task.add_done_callback(lambda ended: connections.pop(ended, None))
        await app(scope, receive, send)

    return started


def _follow_daphne(connections: Connections) -> None:
    """Daphne sends no lifespan events, but its reactor exists by now, and runs when it does."""

    async def stop() -> None:
        # Sockets end first, so that other processes hear that they have left.
        await background.stop([task for task, kind in connections.items() if kind == "websocket"])
        await asyncio.gather(*connections, return_exceptions=True)
        await runtime.stop()

    server.twisted_loop.call_soon_threadsafe(runtime.start)
    server.reactor.addSystemEventTrigger(
        "before", "shutdown", lambda: Deferred.fromFuture(asyncio.ensure_future(stop()))
    )


async def _follow_lifespan(receive: Any, send: Any) -> None:
    while (await receive())["type"] == "lifespan.startup":
        await send({"type": "lifespan.startup.complete"})
    await runtime.stop()
    await send({"type": "lifespan.shutdown.complete"})
