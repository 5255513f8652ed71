"""Daphne, set up for this site."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from daphne import server
from twisted.internet.defer import Deferred

from games import upkeep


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
        server.twisted_loop.call_soon(upkeep.start)
        super().run()
        if self.abort_start:
            sys.exit(1)

    def kill_all_applications(self) -> Deferred[Any]:
        """Daphne's own version trips over a connection that has no application."""
        found = (details.get("application_instance") for details in self.connections.values())
        stopping = [task for task in found if task and task.cancel()]
        return Deferred.fromFuture(asyncio.gather(*stopping, upkeep.stop(), return_exceptions=True))
