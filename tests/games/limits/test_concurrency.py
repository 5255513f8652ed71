import asyncio
from collections import Counter
from functools import partial

from games.limits import concurrency


def test_one_clients_requests_run_two_at_a_time(own_runtime, settings, monkeypatch):
    monkeypatch.setattr(concurrency, "HOLD_SECONDS", 600)
    settings.RATE_LIMITS = True
    running, most = Counter(), Counter()

    async def request(client):
        running[client] += 1
        most[client] = max(most[client], running[client])
        await asyncio.sleep(0)
        running[client] -= 1

    async def flood():
        await asyncio.gather(*(concurrency.run_in_turn(c, partial(request, c)) for c in "ab" * 10))

    asyncio.run(flood())
    assert most == {"a": 2, "b": 2}
