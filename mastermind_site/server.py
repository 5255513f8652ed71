"""Daphne, set up for this site."""

import sys
from collections.abc import Callable

from daphne import server


class Server(server.Server):  # type: ignore[misc]
    def __init__(
        self, application: object, address: str, port: int, ready: Callable[[], None]
    ) -> None:
        interface = address.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            ready_callable=ready,
            websocket_timeout=-1,  # a match may stay open for days
            ping_interval=20,
            ping_timeout=15,
        )

    def run(self) -> None:
        super().run()
        if self.abort_start:
            sys.exit(1)
