"""Starts the runtime under any ASGI server: at once where that is possible, else on first use."""

from typing import Any

from daphne.server import twisted_loop

from games import runtime
from mastermind_site.hosting.proxy import App


def with_runtime(app: App) -> App:
    # Daphne sends no lifespan events. But its loop exists by now, and runs once Daphne does.
    twisted_loop.call_soon_threadsafe(runtime.start)

    async def started(scope: Any, receive: Any, send: Any) -> None:
        runtime.start()
        if scope["type"] == "lifespan":
            await _follow_lifespan(receive, send)
        else:
            await app(scope, receive, send)

    return started


async def _follow_lifespan(receive: Any, send: Any) -> None:
    while (await receive())["type"] == "lifespan.startup":
        await send({"type": "lifespan.startup.complete"})
    await runtime.stop()
    await send({"type": "lifespan.shutdown.complete"})
