"""Starts Python programs as forks of a process that has loaded the libraries.

Loading those is most of a server's start. None of the project's own code is loaded before the fork,
and a program ends as it would by itself, so it can be signalled, frozen and killed as usual.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Not `daphne.server`: it makes an event loop, which the forks would share.
LIBRARIES = """
    aiohttp autobahn.twisted.websocket channels.generic.websocket daphne.http_protocol
    django.core.handlers.asgi django.core.management.commands.migrate django.db.models django.forms
    django.views.generic filelock msgspec numpy.random psycopg psycopg_pool pywebpush redis.asyncio
    prometheus_client segno servestatic.storage twisted.internet.asyncioreactor
    twisted.internet.endpoints ua_parser uvloop xlsxwriter
"""
POLL_SECONDS = 0.05

enabled = False  # the tests turn it on, and benchmarks measure ordinary processes
_starting = threading.Lock()


def can_start(arguments, env, cwd):
    """Only this Python, in the checkout, and with none of its own options changed."""
    changed = {name for name, value in env.items() if os.environ.get(name) != value}
    options = {name for name in changed if name.startswith("PYTHON")} - {"PYTHONUNBUFFERED"}
    return enabled and arguments[0] == sys.executable and cwd == ROOT and not options


class Fork:
    """As much of a `Popen` as the tests use. `stdout` and `stderr` are descriptors."""

    returncode = None

    def __init__(self, arguments, env, stdout, stderr):
        self.args = list(map(str, arguments))
        self._line, theirs = _pair()  # it brings the process's id, and later its exit status
        with theirs, _starting:
            order = json.dumps([self.args[1:], env]).encode()
            socket.send_fds(_parent(), [order], [theirs.fileno(), stdout, stderr])
        self.pid = int(self._line.recv(32))

    def poll(self, timeout=0):
        if self.returncode is None:
            self._line.settimeout(timeout)
            with suppress(BlockingIOError, TimeoutError):
                self.returncode = int(self._line.recv(32))
                self._line.close()
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _pair():
    return socket.socketpair(type=socket.SOCK_SEQPACKET)


@cache
def _parent():
    ours, theirs = _pair()
    with theirs:
        program = f"from tests import forking; forking.serve({theirs.fileno()})"
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        process = subprocess.Popen(
            [sys.executable, "-c", program], cwd=ROOT, pass_fds=[theirs.fileno()], **quiet
        )
    atexit.register(process.wait)
    atexit.register(ours.close)  # first, which ends it
    return ours


def serve(descriptor):
    for name in LIBRARIES.split():
        importlib.import_module(name)
    assert "twisted.internet.reactor" not in sys.modules
    gc.freeze()  # or each fork's collector would copy every page
    with socket.socket(fileno=descriptor) as orders:
        order = _fork_for_each(orders)
    if order:
        _run(*order)


def _fork_for_each(orders):
    """Returns in each fork, with its order. In the parent it returns None when the tests end."""
    lines = {}
    while True:
        while lines and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            with lines.pop(ended[0]) as line, suppress(OSError):
                line.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))
        if not select.select([orders], [], [], POLL_SECONDS if lines else None)[0]:
            continue
        order, descriptors, *_ = socket.recv_fds(orders, 1 << 20, 3)
        if not order:
            return None
        line, *outputs = descriptors
        if pid := os.fork():
            lines[pid] = socket.socket(fileno=line)
            lines[pid].send(b"%d" % pid)
            for output in outputs:
                os.close(output)
            continue
        for other in (socket.socket(fileno=line), *lines.values()):
            other.close()
        for number, output in enumerate(outputs, 1):
            os.dup2(output, number)
            os.close(output)
        return json.loads(order)


def _run(arguments, env):
    os.environ.clear()
    os.environ.update(env)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.stdout.reconfigure(line_buffering="PYTHONUNBUFFERED" in env)
    match arguments:
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["-c", program, *rest]:
            sys.argv = ["-c", *rest]
            exec(program, {"__name__": "__main__"})
        case [script, *_]:
            sys.argv = arguments
            runpy.run_path(script, run_name="__main__")
