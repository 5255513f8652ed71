"""`runserver` and plain Daphne run the same site as `serve`."""

import asyncio
import shutil
import subprocess
import sys

import pytest
from asgiref.testing import ApplicationCommunicator
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games import runtime
from tests.client import CODE, MISS, TIMEOUT, Socket, create, guessing, http, seated
from tests.server import ROOT, Server, environment, mastermind


class OtherServer(Server):
    greeting = "Listening on TCP"

    def __init__(self, data_dir, **env):
        super().__init__(data_dir, MASTERMIND_DATA_DIR=str(data_dir), PYTHONUNBUFFERED="1", **env)

    def __exit__(self, *exception):
        self.stop()
        assert "Traceback" not in self.log, self.log


class RunServer(OtherServer):
    def arguments(self):
        return [sys.executable, "manage.py", "runserver", "--noreload", f"127.0.0.1:{self.port}"]


class Daphne(OtherServer):
    def arguments(self):
        where = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [sys.executable, "-m", "daphne", *where, "mastermind_site.asgi:application"]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared") / "data"
    assert mastermind("prepare", "--data-dir", folder).stdout == f"Prepared {folder}\n"
    return folder


@pytest.mark.parametrize("kind", [RunServer, Daphne])
def test_it_serves_refuses_a_large_body_and_resumes_the_computers_turn(kind, prepared, tmp_path):
    # `runserver` prepares its own folder.
    with kind(prepared if kind is Daphne else tmp_path / "new") as server:
        match = create(server)
        page = http.get(match["url"]).text
        script = page.partition('<script type="module" src="')[2].partition('"')[0]
        assert "javascript" in http.get(server.url + script).headers["Content-Type"]

        url, body = f"{server.url}/api/v1/matches", b'{"name": "A"}'
        assert http.post(url, content=body.ljust(64 * 1024)).status_code == 201
        for content in (body.ljust(64 * 1024 + 1), iter([b" " * 1024] * 3000)):
            refused = http.post(url, content=content)
            assert (refused.status_code, refused.json()["code"]) == (413, "too_large")

        player = seated(server, opponent="steady", rules={"turns": "together", "scoring": "fewest"})
        view = player.until(lambda view: "guessing" in [r["phase"] for r in view["rounds"]])
        number = next(r["number"] for r in view["rounds"] if r["maker"] == "blue")
        player.do("give_up", round=3 - number)
        server.kill()
        where = f"match_id = '{player.id}' AND number = {number}"
        server.sql(f"UPDATE games_round SET code = '{CODE}' WHERE {where}")
        server.sql(f"UPDATE games_match SET computer_to_move = 1 WHERE id = '{player.id}'")
        server.greeting = f"Match {player.id}: over"  # with no request to wake it
        server.start()
        assert Socket(server, player.id).current()["winner"] == "red"
    assert "isn't prepared" not in server.log


def test_they_relay_through_redis(prepared, postgres, redis):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
    assert mastermind("prepare", "--data-dir", prepared, **env).returncode == 0
    with Daphne(prepared, **env) as one, RunServer(prepared, **env) as two:
        maker, breaker = guessing(one, two)
        for socket in (maker, breaker):
            socket.next("presence", online=["blue", "red"])
        breaker.do("draft", round=1, row=1, pegs=MISS)
        assert maker.next("draft")["pegs"] == MISS  # never stored, so it came through Redis


def test_plain_daphne_refuses_in_one_line(prepared, tmp_path):
    def last_words(folder, **env):
        refused = Daphne(folder, **env).launch()
        assert refused.wait_until_stopped() == 1
        assert "Traceback" not in refused.log
        return refused.lines[-1]

    wrong = last_words(tmp_path, MASTERMIND_PUBLIC_URL="example.org")
    assert wrong.startswith("mastermind: The public URL must look like https://play.example.org")
    copy = shutil.copytree(prepared, tmp_path / "copy")
    (copy / "static/js/boot.js").write_text("// of an earlier version")
    assert f"{copy} isn't prepared for this version" in last_words(copy)


@pytest.mark.django_db(transaction=True)
def test_a_server_with_lifespan_events_is_told_of_an_unmigrated_database(own_runtime):
    from mastermind_site.asgi import application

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
    from mastermind_site.asgi import application

    async def story():
        running = asyncio.Future()

        async def job():
            running.set_result(asyncio.current_task())
            await asyncio.Future()

        monkeypatch.setattr(runtime, "_jobs", {job: 0})
        server = ApplicationCommunicator(application, {"type": "lifespan"})
        for event in ("lifespan.startup", "lifespan.shutdown"):
            await server.send_input({"type": event})
            assert await server.receive_output(TIMEOUT) == {"type": f"{event}.complete"}
            task = await asyncio.wait_for(running, TIMEOUT)
            assert task.cancelled() == (event == "lifespan.shutdown")

    asyncio.run(story())


def test_our_server_runs_the_jobs_for_an_application_of_someone_elses():
    program = """
import asyncio, signal, django
django.setup()
from channels.routing import URLRouter
from games import routing, runtime
from mastermind_site.hosting.server import Server

async def job():
    try:
        signal.raise_signal(signal.SIGTERM)
        await asyncio.Future()
    except asyncio.CancelledError:
        print("started and stopped")
        raise

runtime.add_job(job, 0)
Server(URLRouter(routing.websocket_urlpatterns), "127.0.0.1", 0, lambda: None).run()
"""
    env = environment(DJANGO_SETTINGS_MODULE="tests.settings")
    command = [sys.executable, "-c", program]
    said = subprocess.check_output(command, env=env, cwd=ROOT, timeout=TIMEOUT, text=True)
    assert said == "started and stopped\n"
