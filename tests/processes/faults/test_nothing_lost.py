"""Longer: ./scripts/test tests/processes/faults -n 2 -rP --faults 1500 --fault-seed 3"""

import asyncio
from collections import Counter
from contextlib import ExitStack

import pytest

from tests import services
from tests.conftest import need
from tests.processes.faults import faults, long_outage, solver_helpers
from tests.processes.faults.audit import audit
from tests.processes.faults.game import TRICKS
from tests.processes.faults.run import Run
from tests.reviews import command_with_deadline


@pytest.mark.parametrize("set_up", ["one process on SQLite", "two on PostgreSQL and Redis"])
def test_nothing_is_lost(request, own_server, set_up):
    count, seed = map(request.config.getoption, ("--faults", "--fault-seed"))
    command = long_outage.with_time_ahead(command_with_deadline(job=1, start=5))
    command = solver_helpers.with_one_helper_for_play(command)
    with ExitStack() as stack:
        if "SQLite" in set_up:
            servers, kinds = [own_server(command=command)], faults.for_one_process()
        else:
            need("postgres", "redis-server")
            postgres, redis = (
                stack.enter_context(s()) for s in (services.Postgres, services.Redis)
            )
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
            servers = [own_server(command=command, **env) for _ in range(2)]
            kinds = faults.for_two_processes(postgres, redis)
        run = Run(servers, kinds, seed)
        asyncio.run(run.go(count or len(kinds) + len(TRICKS)))
        audit(run, servers[0])
    commands = Counter(command["type"] for game in run.games for _, command in game.confirmed)
    commands.update(
        invite=sum(bool(game.invited_from) for game in run.games),
        erase=sum(len(game.erased) for game in run.games),
        review=sum(len(game.reviews) for game in run.games),
        flag=len(run.flags),
    )
    assert {"guess", "spare", "admit", "invite", "erase", "review", "flag"} <= set(+commands)
    print(f"{set_up}: {run.inflicted.total()} faults in {run.seconds.total():.0f} s")
    for kind, times in sorted(run.inflicted.items()):
        print(f"  {kind}: {times}, {run.seconds[kind] / times:.1f} s each")
    print(f"  {len(run.games)} matches, {commands.total()} actions: {dict(commands)}")
