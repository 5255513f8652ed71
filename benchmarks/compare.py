"""The server's CPU for each command in some revisions, divided by that in the first.

python -m benchmarks.compare REVISION [REVISION ...]

The working tree is measured last. The rounds are interleaved, so that all share the same noise.
"""

import argparse
import asyncio
from collections import defaultdict
from contextlib import ExitStack

from benchmarks import load
from benchmarks.load import Cost
from benchmarks.moves import ratio
from benchmarks.revisions import exported, serving
from tests.server import ROOT, Server

LOADS = {"move": load.matches, "heartbeat": load.heartbeats, "draft": load.drafts}


async def compare(servers: dict[str, Server], rounds: int) -> None:
    found = defaultdict[tuple[str, str], list[Cost]](list)
    for server in servers.values():
        await load.matches(server, server)  # warm-up
    for _ in range(rounds):
        for command, measure in LOADS.items():
            for name, server in servers.items():
                found[command, name].append(await measure(server, server))
    first, *others = servers
    for command in LOADS:
        for name in others:
            title = f"CPU per {command}, {name} ÷ {first}"
            ratio(title, found[command, name], found[command, first], "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revisions", nargs="+")
    parser.add_argument("--rounds", type=int, default=7)
    asked = parser.parse_args()
    with ExitStack() as stack:
        trees = {name: stack.enter_context(exported(name)) for name in asked.revisions}
        trees["working tree"] = ROOT
        servers = {name: stack.enter_context(serving(tree)) for name, tree in trees.items()}
        asyncio.run(compare(servers, asked.rounds))


if __name__ == "__main__":
    main()
