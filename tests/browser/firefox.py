"""Headless Firefox, over the WebDriver BiDi socket that it serves itself."""

import itertools
import json
import re

from websockets.sync.client import connect

from tests.browser.remote import TIMEOUT, PageError, RemoteBrowser, poll

PHONE = {"width": 360, "height": 640}
# BiDi's log leaves out a file that fails to load.
LOG_MISSING_FILES = """() => addEventListener("error", ({ target }) => {
    if (target !== window) console.error(`Not loaded: ${target.outerHTML}`);
}, true)"""


class Firefox(RemoteBrowser):
    programs = ("firefox-esr",)

    def start(self):
        options = ("--headless", "--no-remote", "--remote-debugging-port=0")
        log = self.launch("firefox-esr", *options, "--profile", self._new_profile())
        ready = poll(lambda: re.search(r"BiDi listening on (\S+)\n", log.read_text()))
        assert ready, log.read_text()
        connection = connect(f"{ready[1]}/session", proxy=None, max_size=None, open_timeout=TIMEOUT)
        self._socket = self.stack.enter_context(connection)
        self._ids, self._errors = itertools.count(1), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._send("script.addPreloadScript", functionDeclaration=LOG_MISSING_FILES)
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport=PHONE)

    def _new_profile(self):
        preferences = {
            "network.proxy.type": 1,  # by hand; loopback is always exempt
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": self.proxy_port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": self.proxy_port,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,  # no DNS over HTTPS either
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "intl.accept_languages": "en-GB",
        }
        profile = self.home / "profile"
        profile.mkdir()
        lines = (f'user_pref("{name}", {json.dumps(to)});\n' for name, to in preferences.items())
        (profile / "user.js").write_text("".join(lines))
        return profile

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(TIMEOUT))).get("id") != id:
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self._errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise PageError(message["message"])
        return message["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def errors(self):
        self._evaluate("''")  # events are read only on the way to a reply
        return self._errors

    def _evaluate(self, expression):
        where = {"target": {"context": self._tab}, "awaitPromise": False}
        reply = self._send("script.evaluate", expression=expression, **where)
        if reply["type"] == "exception":
            raise PageError(reply["exceptionDetails"]["text"])
        return reply["result"]["value"]

    def _perform(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])

    def _capture(self):
        return self._send("browsingContext.captureScreenshot", context=self._tab)["data"]
