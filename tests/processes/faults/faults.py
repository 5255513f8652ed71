"""What goes wrong during the run. Each function returns once the next fault may follow."""

import asyncio
import contextlib
import shutil
from functools import partial

import psutil

from games.storage import leases
from scoring.seats import SEATS
from tests.processes.faults import long_outage, solver_helpers
from tests.processes.faults.tab import BACK_OFF
from tests.server import mastermind

LONGEST_COMMAND = 1.2  # seconds, about, so that a kill may come at any point of it


def for_one_process():
    return _anywhere() | {"restored from a backup": _restore}


def for_two_processes(postgres, redis):
    return _anywhere() | {
        "PostgreSQL crashed": partial(_crash, postgres),
        "Redis killed": partial(_crash, redis),
        "server frozen past its leases": _freeze,
    }


def _anywhere():
    helpers = {kind: partial(solver_helpers.inflict, kind) for kind in solver_helpers.FAULTS}
    return helpers | {
        "server killed": _kill,
        "sockets cut": _cut_sockets,
        "long outage": long_outage.inflict,
        "player erased": _start_erasing,
    }


async def _kill(run, rng):
    server = rng.choice(run.servers)
    await asyncio.to_thread(server.kill)
    await asyncio.to_thread(server.start)


async def _crash(service, run, rng):
    await asyncio.to_thread(service.crash)
    await asyncio.to_thread(service.start)


async def _cut_sockets(run, rng):
    tabs = [tab for game in run.playing for tab in game.all_tabs]
    for tab in tabs[rng.randrange(2) :: 2]:
        tab.cut()


async def _freeze(run, rng):
    """It then goes on with work that another process has taken over. Other faults may overlap."""

    async def thaw_later():
        try:
            await asyncio.sleep(leases.SECONDS + 1)
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.resume()

    process = psutil.Process(rng.choice(run.servers).process.pid)
    process.suspend()
    run.tasks.create_task(thaw_later())


async def _command(server, *arguments, **options):
    arguments = (*arguments, "--data-dir", server.data_dir)
    options |= {"command": server.command, **server.env}
    ended = await asyncio.to_thread(mastermind, *arguments, **options)
    assert "Traceback" not in ended.stderr, ended.stderr
    return ended


async def _perhaps_cut_short(rng, server, *arguments):
    if rng.random() < 1 / 3:
        await _command(server, *arguments, kill_after=rng.uniform(0.3, LONGEST_COMMAND))


async def _restore(run, rng):
    """The server is killed and backed up, and then its database is lost or damaged."""
    [server] = run.servers
    live, copy = server.data_dir / "mastermind.sqlite3", server.data_dir.with_name("copy.sqlite3")
    async with run.at_the_desk:
        await asyncio.to_thread(server.kill)
        saved = await _command(server, "backup", copy)
        assert saved.returncode == 0, saved.stderr
        if rng.random() < 0.5:
            live.unlink()
        else:
            with live.open("r+b") as file:
                file.seek(rng.randrange(live.stat().st_size))
                file.write(rng.randbytes(8192))
        await _perhaps_cut_short(rng, server, "restore", copy)
        restored = await _command(server, "restore", copy)
        assert restored.returncode == 0, restored.stderr
        for folder in server.data_dir.glob("set-aside-*"):
            shutil.rmtree(folder)
        await asyncio.to_thread(server.start)


async def _start_erasing(run, rng):
    """In a match that is under way. The next faults hit the command too."""
    await run.at_the_desk.acquire()
    while True:
        for game in sorted(run.erasable, key=lambda game: (len(game.erased), game.id)):
            if not game.quiet.locked():
                await game.quiet.acquire()
                run.tasks.create_task(_erase(run, game, rng))
                return
        await asyncio.sleep(BACK_OFF)


async def _erase(run, game, rng):
    seat, server = rng.choice(SEATS), run.servers[0]
    arguments = "erase", game.id, "--seat", seat, "--yes"
    await _perhaps_cut_short(rng, server, *arguments)
    while (await _command(server, *arguments)).returncode:  # noqa: ASYNC110 (the database is down)
        await asyncio.sleep(BACK_OFF)
    game.erased.add(seat)
    game.chat = [(sender, text) for sender, text in game.chat if sender != seat]
    game.quiet.release()
    run.at_the_desk.release()
