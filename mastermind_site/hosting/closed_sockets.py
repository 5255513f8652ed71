"""Daphne ignores a frame for a closed socket, but lets autobahn raise for one that is closing."""

from typing import Any

from autobahn.exception import Disconnected

from mastermind_site.hosting.proxy import App


def raising_os_errors(app: App) -> App:
    """Raise an `OSError` instead, as the ASGI specification says and the consumer expects."""

    async def wrapped(scope: Any, receive: Any, send: Any) -> None:
        async def checked_send(message: Any) -> None:
            try:
                await send(message)
            except Disconnected as error:
                raise ConnectionError(*error.args) from None

        await app(scope, receive, checked_send)

    return wrapped
