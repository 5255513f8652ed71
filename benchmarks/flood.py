"""One rude client on loopback, for ten seconds.

python -m benchmarks.flood PORT nothing|frames|pages
"""

import asyncio
import contextlib
import sys

from websockets.asyncio.client import connect

from tests.client import http

SECONDS = 10
CONNECTIONS = 40
POSING = {"X-Forwarded-For": "flooder"}


async def nothing(port: int, match_id: str) -> None:
    await asyncio.Future()


async def frames(port: int, match_id: str) -> None:
    address = f"ws://127.0.0.1:{port}/ws/v1/matches/{match_id}"
    socket = await connect(address, additional_headers=POSING, proxy=None, max_queue=None)
    while True:
        await socket.send('{"type": "ping"}')
        await asyncio.sleep(0)


async def pages(port: int, match_id: str) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while True:
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: flooder\r\n\r\n")
        await reader.read(1 << 20)


async def main(port: int, kind: str, match_id: str) -> None:
    work = {"nothing": nothing, "frames": frames, "pages": pages}[kind]
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            await asyncio.gather(*(work(port, match_id) for _ in range(CONNECTIONS)))


if __name__ == "__main__":
    port = int(sys.argv[1])
    match = http.post(f"http://127.0.0.1:{port}/api/v1/matches", json={"name": "Rude"}).json()
    asyncio.run(main(port, sys.argv[2], match["id"]))
