"""One invitation accepted in a Chromium that is slowed to a cheap phone on a poor network.

The name and Enter are typed as soon as the page shows the field. The time runs from the start of
the navigation to the first frame with the seated player's board, and on until its socket is open.
Chromium adds the delay to each request, so setting up TCP and TLS costs nothing here.
"""

from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, CDPSession, ConsoleMessage, Error, Page, ViewportSize

from tests.client import seated
from tests.server import Server

PHONE: ViewportSize = {"width": 360, "height": 640}
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 1_600_000 / 8,
}
CPU_SLOWDOWN = 4

# The page times itself, frame by frame. Playwright's own waiting looks too seldom, and the
# scripts that it injects would be slowed with the page and charged to it.
STOPWATCH = """{
    const mark = (name, at = performance.now()) =>
        console.debug("mark", name, performance.timeOrigin + at);
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].find((element) => element.offsetHeight);
    // While the join is under way, the invitation may draw the board as a spectator sees it.
    const seated = () => document.body?.dataset.you;
    const board = () =>
        seated() && shown("[data-row]") && document.querySelector("#status").textContent.trim();
    const awaited = new Map(Object.entries({
        field: () => document.readyState === "complete" && shown("input[name=name]"),
        board,
        socket: () => board() && document.body.dataset.connection === "open",
    }));
    const look = () => {
        requestAnimationFrame(look);
        for (const [name, reached] of awaited) {
            if (!reached()) continue;
            if (name === "field") reached().focus();
            awaited.delete(name);
            mark(name);
        }
    };
    if (location.protocol === "http:") {
        mark("start", 0);
        requestAnimationFrame(look);
    }
}"""


@dataclass(frozen=True)
class Visit:
    """Seconds since the navigation began, and the responses that had arrived by the last."""

    field: float
    board: float
    socket: float
    requests: int
    body_bytes: int
    header_bytes: int


class Stopwatch:
    """When each moment first came, whichever of the tab's pages saw it."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._marks: dict[str, float] = {}
        self._errors: list[str] = []
        page.on("console", self._note)
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.add_init_script(STOPWATCH)

    def _note(self, message: ConsoleMessage) -> None:
        match message.text.split():
            case ["mark", name, milliseconds]:
                self._marks.setdefault(name, float(milliseconds) / 1000)

    def wait_for(self, name: str) -> float:
        try:
            while name not in self._marks:
                self._page.wait_for_event("console")
        except Error as error:
            raise RuntimeError(f"No {name} came. The page's errors: {self._errors}") from error
        return self._marks[name] - self._marks["start"]


class Traffic:
    """Responses that crossed the network, as opposed to those from the cache."""

    def __init__(self, devtools: CDPSession) -> None:
        self._headers = defaultdict[str, list[int]](list)  # one more for each redirect
        self._totals: dict[str, int] = {}
        devtools.on("Network.responseReceivedExtraInfo", self._note_headers)
        devtools.on("Network.loadingFinished", self._note_total)

    def _note_headers(self, event: dict[str, Any]) -> None:
        if text := event.get("headersText"):
            self._headers[event["requestId"]].append(len(text))

    def _note_total(self, event: dict[str, Any]) -> None:
        if size := int(event["encodedDataLength"]):
            self._totals[event["requestId"]] = size

    def sums(self) -> tuple[int, int, int]:
        """Requests, body bytes and header bytes."""
        finished = self._totals.keys() & self._headers.keys()
        headers = [size for id in finished for size in self._headers[id]]
        bodies = sum(self._totals[id] - self._headers[id][-1] for id in finished)
        return len(headers), bodies, sum(headers)


def accept_invitation(browser: Browser, server: Server) -> Visit:
    # A new context has an empty cache.
    context = browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True, locale="en-GB")
    with closing(context), closing(seated(server)) as host:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        stopwatch, traffic = Stopwatch(page), Traffic(devtools)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(f"{server.url}/m/{host.id}/", wait_until="commit")
        field = stopwatch.wait_for("field")
        page.keyboard.insert_text("Grace")
        page.keyboard.press("Enter")
        board, socket = stopwatch.wait_for("board"), stopwatch.wait_for("socket")
        assert board > field, "the invitation itself passed for the board"
        assert host.current()["rounds"], "the match has not begun"
        return Visit(field, board, socket, *traffic.sums())
