"""WebKitGTK, Safari's engine, over WebDriver. It has no headless mode, so it draws on Xvfb."""

import re
from contextlib import suppress
from urllib.parse import urljoin

import httpx

from tests.browser.remote import TIMEOUT, PageError, RemoteBrowser, poll
from tests.server import free_port

WINDOW = {"width": 400, "height": 760}  # with the toolbar
# Under automation WebKit keeps no log and runs no script ahead of a page's own. But a window's
# opener can listen to it from the start.
OPEN_AND_LISTEN = """(url) => {
    window.errors = [];
    const note = ({ type, message, reason, violatedDirective, target }) =>
        errors.push(`${type}: ${message ?? reason ?? violatedDirective ?? target.outerHTML}`);
    window.listenTo = (page) => {
        for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
            page.addEventListener(type, note, true);
        }
    };
    listenTo(open(url));
}"""


class WebKit(RemoteBrowser):
    programs = ("WebKitWebDriver", "Xvfb")

    def start(self):
        display, port = self._new_display(), free_port()
        log = self.launch(
            *("WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"),
            DISPLAY=display,
            NO_AT_BRIDGE="1",  # there is no desktop to talk to
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # nor a GPU, and emulating one is slow
        )
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=TIMEOUT, trust_env=False)
        self._driver = self.stack.enter_context(client)
        assert poll(self._is_listening), log.read_text()
        flags = ["--automation", "--javascript-can-open-windows-automatically=true"]
        proxy = f"127.0.0.1:{self.proxy_port}"
        wanted = {
            "webkitgtk:browserOptions": {"args": flags},
            "proxy": {
                "proxyType": "manual",
                "httpProxy": proxy,
                "sslProxy": proxy,
                "noProxy": ["127.0.0.1"],
            },
        }
        self._session = "/session"
        self._session += "/" + self._send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def _new_display(self):
        log = self.launch("Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1280x1024x24")
        ready = poll(lambda: re.search(r"^(\d+)\n", log.read_text(), re.MULTILINE))
        assert ready, log.read_text()
        return f":{ready[1]}"

    def _is_listening(self):
        with suppress(httpx.TransportError):
            return self._driver.get("/status").is_success

    def _send(self, path, method="POST", **body):
        reply = self._driver.request(method, self._session + path, json=body or None)
        if reply.is_error:
            raise PageError(reply.text)
        return reply.json()["value"]

    def open(self, url):
        self._send("/url", url=urljoin(url, "/healthz"))  # any page of the same origin
        earlier = set(self._send("/window/handles", "GET"))
        self.call(OPEN_AND_LISTEN, url)
        [window] = poll(lambda: set(self._send("/window/handles", "GET")) - earlier)
        self._send("/window", handle=window)
        self._send("/window/rect", **WINDOW)
        self.until("() => location.protocol !== 'about:' && document.readyState === 'complete'")

    def errors(self):
        return self.call("() => opener.errors")

    def _evaluate(self, expression):
        # A page that has replaced the first is listened to from here on.
        script = f"opener?.listenTo(window); return {expression}"
        return self._send("/execute/sync", script=script, args=[])

    def _perform(self, source):
        self._send("/actions", actions=[source])

    def _capture(self):
        return self._send("/screenshot", "GET")
