"""An hour in which no server runs. Nobody waits for it: they come back with a later system time."""

import asyncio

from tests.processes.faults.tab import Tab

SECONDS = 3600
AHEAD = "TEST_SECONDS_AHEAD"


def with_time_ahead(command):
    """That `python -c` command, with the game's system time as far ahead as `AHEAD` says."""
    *python, program = command
    ahead = f"lambda: time.time() + int(os.environ.get('{AHEAD}', 0))"
    module = f"types.SimpleNamespace(**vars(time) | dict(time={ahead}))"
    changed = f"from games.match import world; world.time = {module}"
    return *python, f"import os, time, types; {changed}; {program}"


async def inflict(run, rng):
    """With a game of its own, so that at least one clock is sure to run through it."""
    servers = run.servers
    seat = await run.create(rng, opponent="solo", rules={"clock": SECONDS // 6})
    tab = Tab(servers, seat, rng)
    connection = asyncio.create_task(tab.stay_connected())
    await tab.send({"type": "guess", "round": 1, "row": 1, "pegs": [0] * 5})
    await asyncio.gather(*(asyncio.to_thread(server.kill) for server in servers))
    for server in servers:
        server.env[AHEAD] = str(int(server.env.get(AHEAD, 0)) + SECONDS)
    await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))
    reply = await tab.send({"type": "give_up", "round": 1})
    connection.cancel()
    assert reply["type"] == "ok", f"the outage cost a round: {reply}"
