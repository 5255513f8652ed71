"""Starts and stops the runtime with whichever ASGI server runs the site, or refuses to start."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from daphne import server  # first, since it installs Twisted's reactor

# isort: split
from django.core.exceptions import ImproperlyConfigured
from twisted.internet.defer import Deferred

from games import runtime
from mastermind_site.hosting import preparation
from mastermind_site.hosting.proxy import App

Connections = dict[asyncio.Task[Any], str]  # each is "http" or "websocket"


def with_runtime(app: App) -> App:
    connections: Connections = {}
    _follow_daphne(connections)

    async def started(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await _follow_lifespan(receive, send)
            return
        runtime.current.start()  # on first use, under a server that gives no earlier sign
        if task := asyncio.current_task():
            connections[task] = scope["type"]
            task.add_done_callback(lambda ended: connections.pop(ended, None))
        await app(scope, receive, send)

    return started


def _refusal() -> str:
    """Why the site can't start, if so. It blocks, so that no request is answered meanwhile."""
    try:
        with ThreadPoolExecutor(1) as thread:  # Django allows no query on the event loop's
            thread.submit(preparation.require_prepared).result()
    except ImproperlyConfigured as error:
        return f"mastermind: {error}"
    return ""


def _follow_daphne(connections: Connections) -> None:
    """Daphne sends no lifespan events, but its reactor exists by now, and runs when it does."""

    def start() -> None:
        if refusal := _refusal():
            print(refusal, file=sys.stderr, flush=True)
            os._exit(1)  # under a reloader this isn't the main thread, which alone can exit
        runtime.current.start()

    async def stop() -> None:
        # Sockets end first, so that other processes hear that they have left.
        await runtime.cancel([task for task, kind in connections.items() if kind == "websocket"])
        await asyncio.gather(*connections, return_exceptions=True)
        await runtime.current.stop()

    server.twisted_loop.call_soon_threadsafe(start)
    server.reactor.addSystemEventTrigger(
        "before", "shutdown", lambda: Deferred.fromFuture(asyncio.ensure_future(stop()))
    )


async def _follow_lifespan(receive: Any, send: Any) -> None:
    while (await receive())["type"] == "lifespan.startup":
        if refusal := _refusal():
            await send({"type": "lifespan.startup.failed", "message": refusal})
            return
        runtime.current.start()
        await send({"type": "lifespan.startup.complete"})
    await runtime.current.stop()
    await send({"type": "lifespan.shutdown.complete"})
