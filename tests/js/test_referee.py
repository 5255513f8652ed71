"""The program through which the scripts' tests reach the rules."""

import json
import subprocess
import sys
from dataclasses import asdict

from scoring.rules import PRESETS
from tests.client import CODE, MISS
from tests.server import ROOT, environment


def ask(*requests):
    run = subprocess.run(
        [sys.executable, "-m", "tests.js.referee"],
        input="".join(json.dumps(request) + "\n" for request in requests),
        env=environment(),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def play(seat, type, now=0, online=("blue", "red"), **fields):
    command = {"type": type, "ref": 7, **fields}
    return {"do": "play", "seat": seat, "command": command, "now": now, "online": online}


def test_friends_play_by_the_given_time_and_presence():
    # Both at once, so that either seat makes a code whichever way the coin falls.
    opening = [
        {"do": "new", "seed": 1, "rules": {"turns": "together"}},
        play("red", "agree", proposal=1),
    ]
    lobby, started = ask(*opening)
    assert (lobby["to_move"], lobby["views"]["spectator"]["version"]) == (["red"], 2)
    number = next(r["number"] for r in started["views"]["red"]["rounds"] if r["maker"] == "red")
    *_, guessed, resent, early, looked, taken = ask(
        *opening,
        play("red", "set_code", round=number, code=CODE),
        *[play("blue", "guess", now=100, round=number, row=1, pegs=MISS)] * 2,
        play("blue", "auto_keys", now=106, round=number),
        {"do": "look", "now": 107},
        play("blue", "auto_keys", now=107, online=["blue"], round=number),
    )
    assert guessed["reply"] == resent["reply"] == {"type": "ok", "ref": 7, "version": 5}
    assert (early["reply"]["code"], taken["reply"]["version"]) == ("not_allowed", 6)
    assert looked["views"]["blue"]["rounds"][number - 1]["waited"] == 7
    assert looked["codes"][str(number)] == CODE


def test_the_computer_makes_its_moves_the_same_way_for_a_seed():
    game = {"do": "new", "opponent": "casual", "rules": {"turns": "together"}}
    codes = [play("blue", "set_code", round=number, code=CODE) for number in (1, 2)]
    ends = ask(*(request for seed in (1, 1, 2) for request in (game | {"seed": seed}, *codes)))[
        2::3
    ]
    assert ends[0] == ends[1] != ends[2]
    assert ends[0]["to_move"] == ["blue"]
    assert {r["phase"] for r in ends[0]["views"]["blue"]["rounds"]} == {"guessing", "over"}


def test_facts_and_judgements():
    rules = asdict(PRESETS["standard"])
    case = {"rules": rules, "pegs": [0, 0, 1, 5, 6], "code": CODE, "row": 1}
    facts, [legal, illegal] = ask(
        {"do": "facts"}, {"do": "judge", "cases": [case, case | {"rules": rules | {"pegs": 9}}]}
    )
    assert facts["presets"]["standard"] == rules
    assert legal == {
        "rules": None,
        "preset": "standard",
        "way": "board",
        "code": "The code can’t repeat a colour.",
        "guess": None,
        "keys": [1, 1],
    }
    assert illegal == {"rules": "The number of holes in a row must be from 3 to 7."}
