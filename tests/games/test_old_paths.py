"""A program written against version 1 still finds each name, and may call it as it did.

`version-1-names.json` lists that version's modules, each with its public names: the arguments of a
function, class or method, and null for a value or a property.
"""

import ast
import inspect
import json
import subprocess
import sys
from importlib import import_module
from operator import attrgetter

import pytest

from games.old_paths import MOVED
from tests.server import ROOT, environment

RELEASED = json.loads((ROOT / "tests/data/version-1-names.json").read_text())
CALLABLES = [
    (module, name, arguments)
    for module, names in RELEASED.items()
    for name, arguments in names.items()
    if arguments
]


def broken_calls(recorded, function):
    """The ways of calling that the recorded arguments allowed, and the function's now don't."""
    old = inspect.signature(eval(f"lambda {recorded.removeprefix('async ')[1:-1]}: None"))
    new = inspect.signature(function)
    named = [p for p in old.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    calls = []
    for given in (named, [p for p in named if p.default is p.empty]):
        by_place = [p.name for p in given if p.kind != p.KEYWORD_ONLY]
        by_name = [p.name for p in given if p.kind != p.POSITIONAL_ONLY]
        calls.append((by_place, [name for name in by_name if name not in by_place]))
        calls.append(([name for name in by_place if name not in by_name], by_name))
    broken = []
    for places, names in calls:
        try:
            bound = new.bind(*places, **{name: name for name in names}).arguments
        except TypeError as error:
            broken.append(str(error))
        else:
            broken += [
                f"{v} lands in {k}" for k, v in bound.items() if isinstance(v, str) and v != k
            ]
    kinds = {p.kind for p in new.parameters.values()}
    broken += [f"no {p}" for p in old.parameters.values() if p not in named and p.kind not in kinds]
    if recorded.startswith("async ") != inspect.iscoroutinefunction(function):
        broken.append("async on one side only")
    return broken


def test_every_name_imports_from_its_old_path():
    missing = []
    for module, names in RELEASED.items():
        for name in names:
            try:
                attrgetter(name)(import_module(module))
            except AttributeError:
                missing.append(f"{module}.{name}")
    assert missing == []


def test_each_takes_its_old_arguments():
    assert len([name for _, name, _ in CALLABLES if "." not in name]) >= 290
    found = {
        f"{module}.{name}": broken_calls(arguments, attrgetter(name)(import_module(module)))
        for module, name, arguments in CALLABLES
    }
    assert {name: broken for name, broken in found.items() if broken} == {}


@pytest.mark.parametrize(
    "now",
    [
        lambda a: None,
        lambda a, b: None,
        lambda a, c=1: None,
        lambda b, a=1: None,
        lambda a, new=0, b=1: None,
        lambda a, *, b=1: None,
        lambda a, b=1, *, new: None,
    ],
)
def test_a_changed_signature_is_noticed(now):
    assert broken_calls("(a, b=...)", now)
    assert not broken_calls("(a, b=...)", lambda a, b=1, new=0: None)


def test_an_old_path_is_the_same_module_even_when_it_is_imported_first():
    program = """
import mastermind_site.storage as first, games.table, django
from games.network import own_addresses
django.setup()
assert games.moves.apply
from games.limits import *
assert client_of and CUT_OFF
from games import limits, store, talk
import games.storage.store, games.play.drafts, mastermind_site.hosting.static_files as second
assert first is second and store is games.storage.store is games.store
assert store.__spec__.name == "games.storage.store"
assert talk.draft is games.play.drafts.draft and not hasattr(limits, "nothing")
"""
    env = environment(DJANGO_SETTINGS_MODULE="tests.settings")
    run = subprocess.run([sys.executable, "-c", program], env=env, cwd=ROOT, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()


def test_nothing_in_the_project_imports_by_an_old_path():
    old = {path.replace(":", ".") for path in MOVED}
    found = []
    for folder in ("games", "mastermind_site", "tools", "benchmarks", "tests"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    start = getattr(node, "module", None)
                    names = {start, *(".".join(filter(None, [start, n.name])) for n in node.names)}
                    found += [f"{path.name}: {name}" for name in names & old]
    assert found == []
