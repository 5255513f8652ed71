import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games import runtime
from mastermind_site.asgi import application
from tests.client import TIMEOUT


@pytest.mark.django_db(transaction=True)
def test_a_server_with_lifespan_events_is_told_of_an_unmigrated_database(own_runtime):
    async def start():
        server = ApplicationCommunicator(application, {"type": "lifespan"})
        await server.send_input({"type": "lifespan.startup"})
        return await server.receive_output(TIMEOUT)

    recorder = MigrationRecorder(connection)
    later = recorder.migration_qs.exclude(name="0001_initial")
    rows = list(later)
    later.delete()
    try:
        answer = asyncio.run(start())
    finally:
        recorder.migration_qs.bulk_create(rows)
    assert answer["type"] == "lifespan.startup.failed"
    assert "Run `mastermind prepare`" in answer["message"]


@pytest.mark.django_db(transaction=True)
def test_a_server_with_lifespan_events_starts_and_stops_the_jobs(own_runtime, monkeypatch):
    async def story():
        running = asyncio.Future()

        async def job():
            running.set_result(asyncio.current_task())
            await asyncio.Future()

        monkeypatch.setattr(runtime, "jobs", {job: 0})
        server = ApplicationCommunicator(application, {"type": "lifespan"})
        for event in ("lifespan.startup", "lifespan.shutdown"):
            await server.send_input({"type": event})
            assert await server.receive_output(TIMEOUT) == {"type": f"{event}.complete"}
            task = await asyncio.wait_for(running, TIMEOUT)
            assert task.cancelled() == (event == "lifespan.shutdown")

    asyncio.run(story())
