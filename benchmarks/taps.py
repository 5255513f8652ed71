"""The taps and the waiting in a whole Standard match on two phones. See docs/performance.md.

python -m benchmarks.taps

It serves HEAD and the last release. The taps are real; the times are those of `lengths`.
"""

import json
import random
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks import lengths
from benchmarks.revisions import LAST_RELEASE, exported, serving
from benchmarks.slow_phone import PHONE
from scoring import ways
from scoring.keys import Keys, keys_for
from scoring.pegs import random_code
from scoring.rules import PRESETS
from tests.browser import chromium
from tests.browser.player import TOUCH


class Run(NamedTuple):
    revision: str
    way: str
    matches: int
    choices: str = ""  # what the host taps to choose that way


RULES = PRESETS["standard"]
COLUMNS = ("taps", "setting up", "pegs", "keys", "the rest", "visits", "minutes")
DUEL_BY_HAND = "#turns-timed [name=minutes][value='5'] .every-rule>summary [value=fewest]"
RUNS = (
    Run(LAST_RELEASE, "quick", 20, DUEL_BY_HAND),
    Run("HEAD", "quick", 20, "[name=way][value=quick]"),
    Run(LAST_RELEASE, "board", 3),
    Run("HEAD", "board", 3),
    Run("HEAD", "daily", 3, "[name=way][value=daily]"),
)
KEEP_VIEW = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({data}) => {
            if (JSON.parse(data).type === "state") window.view = JSON.parse(data);
        });
    }
}"""
LOOK = """async (version) => {
    for (const until = Date.now() + 20000; Date.now() < until; ) {
        const {view} = window;
        await new Promise(requestAnimationFrame);
        const label = document.querySelector("#main-button span")?.textContent;
        const task = document.querySelector("#dock").dataset.task;
        const passing = ["Sending…", "Skip ahead", "Continue"].includes(label); // or a replay
        if (view?.version >= version && view.rounds.length && !passing)
            return [JSON.stringify(view), task, label];
    }
    throw Error(`Version ${version} was not drawn.`);
}"""
# A button's middle, once a tap there would reach it.
SPOT = """([selector, place]) => {
    const button = document.querySelectorAll(selector)[place];
    const {x, y, width, height} = button.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    const ready = !button.matches(".resting, [aria-disabled=true]");
    return ready && button.contains(document.elementFromPoint(...spot)) && spot;
}"""


class Move(NamedTuple):
    name: str
    seconds: float = 0
    kind: str = "the rest"
    palette: tuple[Any, ...] = ()
    presses: bool = True  # the main button, afterwards
    sends: bool = False


class Phone:
    def __init__(self, page: Page, seed: int, revision: str) -> None:
        self.page, self.seed, self.filled = page, seed, ""
        self.result_comes_by_itself = revision != LAST_RELEASE
        self.taps, self.visits, self.idle = Counter[str](), 1, 0.0
        self.view: dict[str, Any] = {"version": 0}
        page.add_init_script(KEEP_VIEW)

    def choose(self, selector: str, kind: str = "setting up") -> None:
        self.page.locator(f"{selector}:visible").first.tap()
        self.taps[kind] += 1

    def sign(self, name: str, button: str) -> None:
        self.choose("[name=name]")
        self.page.keyboard.insert_text(name)
        self.choose(button)

    def tap(self, kind: str, selector: str, place: int = 0) -> None:
        wanted = [selector, place]
        spot = self.page.evaluate(SPOT, wanted)
        spot = spot or self.page.wait_for_function(SPOT, arg=wanted).json_value()
        self.page.touchscreen.tap(*spot)
        self.taps[kind] += 1

    def offer(self, version: int) -> Move | None:
        """The move that the page offers, once it shows that version of the match."""
        view, task, label = self.page.evaluate(LOOK, version)
        self.view = json.loads(view)
        you, rounds = self.view["you"], self.view["rounds"]
        if self.view["phase"] == "over":
            return None
        if label in ("Next round", "Hide your code", "Go to your row"):
            is_new = task == "end" and label != "Go to your row"
            return Move(label, lengths.MOVING_ON_SECONDS if is_new else 0)
        if label == "Send row":
            return Move(label, kind="pegs", sends=True)
        if task in ("watch", "end"):
            return None
        round = [r for r in rounds if (r["breaker"] == you) == (task == "guess")][-1]
        number, rows = round["number"], round["rows"]
        # Seeded by the round and not the seat, since the server tosses the coin.
        rng = np.random.default_rng([self.seed, number, len(rows) + (task == "guess")])
        if task == "code":
            code = random_code(RULES, random.Random(rng.random()))
            return Move(task, lengths.HIDING_SECONDS, "pegs", code, sends=True)
        if task == "keys":
            black, white = keys_for(round["code"], rows[-1]["pegs"])
            keys = (0,) * black + (1,) * white
            return Move(task, lengths.KEYING_SECONDS, "keys", keys, sends=True)
        name = f"round {number}, row {len(rows) + 1}"
        if round["phase"] == "keying" or name == self.filled:
            return None
        own = np.random.default_rng([self.seed, 0, number % 2])
        clues = tuple((tuple(row["pegs"]), Keys(row["black"], row["white"])) for row in rows)
        seconds = lengths.row_seconds(RULES, lengths.scatter(lengths.PACE_SPREAD, own), rng)
        return Move(name, seconds, "pegs", lengths.person(RULES, clues, rng), presses=False)

    def make(self, move: Move) -> int:
        """Gives the version of the match that follows."""
        for place in move.palette:
            self.tap(move.kind, "#palette button", place)
        if move.presses:
            self.tap(move.kind, "#main-button")
        else:
            self.filled = move.name
        return int(self.view["version"]) + move.sends

    def see_the_result(self) -> None:
        asks = self.page.locator("#main-button:visible", has_text="See the result")
        if not self.result_comes_by_itself and asks.count():
            self.tap("the rest", "#main-button")
        rematch = self.page.locator("#result .main-button", has_text="Rematch")
        expect(rematch).to_be_in_viewport(timeout=20_000)


def in_one_sitting(phones: list[Phone]) -> float:
    now, version = 0.0, 0
    due: dict[tuple[Phone, Move], float] = {}
    while True:
        offers = [(phone, move) for phone in phones if (move := phone.offer(version))]
        due = {offer: due.get(offer, now + offer[1].seconds) for offer in offers}
        if not due:
            break
        (phone, move), done_at = min(due.items(), key=lambda item: item[1])
        for waiting in set(phones) - {busy for busy, _ in due}:
            waiting.idle += done_at - now
        now, version = done_at, phone.make(move)
        del due[phone, move]
    for phone in phones:
        phone.see_the_result()
    return now


def visit_by_visit(phones: list[Phone], home: str) -> float:
    """The guest is there first. Each leaves as soon as the page offers no move."""
    seconds, version, (away, here) = 0.0, 0, phones
    while True:
        while move := here.offer(version):
            seconds, version = seconds + move.seconds, here.make(move)
        if here.view["phase"] == "over":
            here.see_the_result()
            if away.view.get("phase") == "over":
                return seconds / len(phones)
        here.page.goto("about:blank")
        here, away = away, here
        here.page.goto(home)
        here.choose(f"a[href='/m/{away.view['id']}/']", "the rest")
        here.page.wait_for_url("**/m/*/")
        here.visits += 1


def play(first: Page, second: Page, home: str, run: Run, seed: int) -> dict[str, float]:
    """One match, as the mean of its two players."""
    phones = host, guest = [Phone(page, seed, run.revision) for page in (first, second)]
    first.goto(home)
    host.choose("a.primary[href='/new/']")
    first.wait_for_url("**/new/")
    for choice in run.choices.split():
        host.choose(choice)
    host.sign("Ada", "#start .go .large")
    first.wait_for_selector("[data-connection=open] #invite-link")
    host.choose("#lobby .main-button")
    second.goto(first.input_value("#invite-link"))
    if run.way == "daily":
        first.goto("about:blank")
    guest.sign("Bo", "#join [name=agree]")
    second.wait_for_selector("[data-connection=open] #play")
    seconds = visit_by_visit(phones, home) if run.way == "daily" else in_one_sitting(phones)
    assert RULES.amended(host.view["rules"]) == ways.played(run.way, RULES)
    taps = host.taps + guest.taps
    visits, idle = host.visits + guest.visits, (host.idle + guest.idle) / seconds
    sums = {**taps, "taps": taps.total(), "visits": visits, "idle": idle}
    return {name: both / 2 for name, both in sums.items()} | {"minutes": seconds / 60}


def measure(run: Run) -> str:
    sample = []
    with exported(run.revision) as tree, serving(tree) as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright, seen=False)
        phone = partial(browser.new_page, viewport=PHONE, reduced_motion="reduce", **TOUCH)
        for seed in range(run.matches):
            with phone() as first, phone() as second:
                sample.append(play(first, second, server.url, run, seed))
    mean = {name: statistics.fmean(m.get(name, 0) for m in sample) for name in (*COLUMNS, "idle")}
    error = statistics.stdev(match["idle"] for match in sample) / run.matches**0.5
    counts = "".join(f"{mean[name]:>11.1f}" for name in COLUMNS)
    shares = f"{mean['keys'] / mean['taps']:>11.0%}{mean['idle']:>9.1%} ± {error:.1%}"
    return f"{run.revision:<8}{run.way:<7}{counts}{shares}"


def main() -> None:
    print("for each player", *(f"{name:>10}" for name in (*COLUMNS, "on keys")), "  nothing to do")
    with ProcessPoolExecutor(3) as pool:
        print(*pool.map(measure, RUNS), sep="\n")


if __name__ == "__main__":
    main()
