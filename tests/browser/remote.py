"""A browser that Playwright can't drive, since it is the system's own build: see its subclasses."""

import base64
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

TIMEOUT = 60
ENTER = "\ue007"  # WebDriver's name for the key

# The middle of an element, once a click there would reach it.
TARGET = """(selector, index) => {
    const element = document.querySelectorAll(selector)[index];
    if (!element) return null;
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    const box = element.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}"""


class PageError(Exception):
    """The browser refused a command, as it may while one page replaces another."""


def poll(look, timeout=TIMEOUT):
    """The first true value of `look()`, or its last value when the time is up."""
    deadline = time.monotonic() + timeout
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return found


class RemoteBrowser:
    """Subclasses provide `programs`, `start`, `open`, `errors` and three calls of their protocol:
    `_evaluate`, `_perform` and `_capture`."""

    def __enter__(self):
        with ExitStack() as self.stack:
            self.home = Path(self.stack.enter_context(_temporary_folder()))
            # The browser's proxy: a port that refuses everything, so that it can't call out.
            dead_end = self.stack.enter_context(socket.socket())
            dead_end.bind(("127.0.0.1", 0))
            self.proxy_port = dead_end.getsockname()[1]
            self.start()
            self.stack = self.stack.pop_all()
        return self

    def __exit__(self, *exception):
        self.stack.close()

    def launch(self, *command, **env):
        """Run a program until the browser closes. Returns the file that takes its output."""
        log = self.home / f"{Path(command[0]).name}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                list(map(str, command)),
                env={"PATH": os.environ["PATH"], "HOME": str(self.home), "LANG": "C.UTF-8", **env},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self.stack.callback(_stop_with_children, process)
        return log

    def call(self, function, *arguments):
        """The result of a JavaScript function, run in the page."""
        result = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self._evaluate(f"JSON.stringify({result} ?? null)"))

    def soon(self, function, *arguments, timeout=TIMEOUT):
        """The function's first true result, if it has one in time."""

        def look():
            with suppress(PageError):
                return self.call(function, *arguments)

        return poll(look, timeout)

    def until(self, function, *arguments):
        # The last call isn't shielded, so that a mistake in the function shows.
        found = self.soon(function, *arguments) or self.call(function, *arguments)
        assert found, (function, arguments, self.call("() => document.body.innerText"))
        return found

    def shows(self, selector):
        self.until("(selector) => !!document.querySelector(selector)?.offsetHeight", selector)

    def type(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keyboard", "actions": strokes})

    def click(self, selector, index=0):
        move = {"type": "pointerMove", **self.until(TARGET, selector, index)}
        press = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self._perform({**mouse, "actions": [move, *press]})

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._capture()))


def _temporary_folder():
    # A browser's helper may still be writing to it as it dies.
    return tempfile.TemporaryDirectory(prefix="mastermind-browser-", ignore_cleanup_errors=True)


def _stop_with_children(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)  # lets Xvfb remove its socket
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
