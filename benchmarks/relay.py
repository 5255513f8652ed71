"""The yardstick: bare Daphne, which answers each frame by pushing 1 KB to a pair of sockets.

python -m benchmarks.relay PORT
"""

import sys
from collections import defaultdict
from typing import Any

from daphne.server import Server

FRAME = {"type": "websocket.send", "text": "x" * 1024}

pairs: defaultdict[str, list[Any]] = defaultdict(list)


async def relay(scope: Any, receive: Any, send: Any) -> None:
    pair = pairs[scope["path"]]
    await receive()
    pair.append(send)
    await send({"type": "websocket.accept"})
    while (await receive())["type"] == "websocket.receive":
        for push in pair:
            await push(FRAME)
    pair.remove(send)


if __name__ == "__main__":
    endpoint = f"tcp:port={int(sys.argv[1])}:interface=127.0.0.1"
    Server(relay, [endpoint], ready_callable=lambda: print("Relaying", flush=True)).run()
