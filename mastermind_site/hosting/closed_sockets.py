from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.middleware import BaseMiddleware


class IgnoreClosedMiddleware(BaseMiddleware):
    """Drops a frame for a socket that is closing. A frame is often sent from another player's
    task, which that must not break. Daphne raises `Disconnected`, and other servers `OSError`."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        async def send_if_open(message: Any) -> None:
            with suppress(Disconnected, OSError):
                await send(message)

        return await super().__call__(scope, receive, send_if_open)
