"""A real `mastermind serve` process on loopback."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg

from tests import forking

ROOT = Path(__file__).resolve().parent.parent
OURS = ("MASTERMIND_", "DJANGO_", "DATABASE_URL", "REDIS_URL")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(**extra):
    return {k: v for k, v in os.environ.items() if not k.startswith(OURS)} | extra


def _start(arguments, env, cwd, stdout, stderr):
    if forking.can_start(arguments, env, cwd):
        return forking.Fork(arguments, env, stdout, stderr)
    return subprocess.Popen(arguments, env=env, cwd=cwd, stdout=stdout, stderr=stderr)


def mastermind(*arguments, command=None, kill_after=None, **env):
    """Run a command that ends by itself, unless it is killed after so many seconds."""
    arguments = [*(command or Server.command), *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        process = _start(arguments, environment(**env), ROOT, stdout.fileno(), stderr.fileno())
        try:
            process.wait(kill_after or 120)
        except subprocess.TimeoutExpired:
            if not kill_after:
                raise
        finally:
            process.kill()
        status = process.wait()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, status, stdout.read(), stderr.read())


def command_with(figures=None, /, **limits):
    """The `mastermind` command, with other limits. `figures` changes those of any module:
    `{"games.storage.database": {"PATIENCE_SECONDS": 2}}`."""
    changed = f"from games import limits; vars(limits).update({limits})"
    if figures:
        changed = f"from tests import figures; figures.change({figures}); {changed}"
    return sys.executable, "-c", f"{changed}; from mastermind_site.cli import main; main()"


def command_within(resource, most):
    """The `mastermind` command, under one of the system's limits, such as "NOFILE"."""
    *python, program = command_with()
    limited = f"resource.setrlimit(resource.RLIMIT_{resource}, ({most}, {most}))"
    return *python, f"import resource, sys; sys.dont_write_bytecode = True; {limited}; {program}"


def copy_prepared(prepared, folder):
    """Give a data folder what it lacks of a prepared one, which is over half of a first start."""
    folder.mkdir(mode=0o700, exist_ok=True)
    for name, copy in (("static", shutil.copytree), ("mastermind.sqlite3", shutil.copy)):
        if not (folder / name).exists():
            copy(prepared / name, folder / name)
    return folder


@contextmanager
def suspended(processes):
    with ExitStack() as stack:
        for process in processes:
            process.suspend()
            stack.callback(process.resume)
        yield


class Server:
    command = (sys.executable, "-m", "mastermind_site")
    greeting = "Stop with Ctrl+C"

    def __init__(self, data_dir, *flags, port=0, command=None, cwd=ROOT, **env):
        self.data_dir, self.flags, self.port, self.cwd = Path(data_dir), flags, port, cwd
        self.command = command or self.command
        self.env = {"MASTERMIND_RATE_LIMITS": "off", **env}
        self.lines = []
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return "".join(self.lines)

    def sql(self, query):
        """Run a statement on the server's own database."""
        if url := self.env.get("DATABASE_URL"):
            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(self.data_dir / "mastermind.sqlite3")
        with closing(connection):
            cursor = connection.execute(query)
            rows = cursor.fetchall() if cursor.description else []
            connection.commit()
        return rows

    def arguments(self):
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.data_dir)]
        return [*self.command, "serve", *where, *self.flags]

    def launch(self):
        self.port = self.port or free_port()
        output, into = os.pipe()
        try:
            self.process = _start(self.arguments(), environment(**self.env), self.cwd, into, into)
        finally:
            os.close(into)
        self._settled, self._ready = threading.Event(), False
        self._reader = threading.Thread(target=self._read, args=[output], daemon=True)
        self._reader.start()
        return self

    def _read(self, output):
        with os.fdopen(output) as lines:
            for line in lines:
                self.lines.append(line)
                if self.greeting in line:
                    self._ready = True
                    self._settled.set()
        self._settled.set()

    def wait_until_ready(self):
        self._settled.wait(240)
        assert self._ready, self.log
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.wait_until_stopped()

    def wait_until_stopped(self):
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()
            self._reader.join(5)

    def kill(self):
        said = len(self.lines)
        self.stop(signal.SIGKILL)
        if "spawn_main" in "".join(self.lines[said:]):  # a helper, orphaned while it was starting
            del self.lines[said:]

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
