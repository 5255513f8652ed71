"""How the page's sources are arranged."""

import re

import pytest

from tests.server import ROOT

SCRIPTS = ROOT / "frontend/js"
# Each may import only from itself and from those after it.
LAYERS = (
    "site.js boot.js worker.js",
    "pages",
    "challenges analysis",
    "match/page.js match/ui",
    "match/input",
    "coach",
    "match/state",
    "rules-editor",
    "board position",
    "rules",
    "lib boot",
)
LONGEST_LINE = 120


def layer_of(path):
    name = path.relative_to(SCRIPTS).as_posix()
    holds = ([f"{name}/".startswith(f"{part}/") for part in layer.split()] for layer in LAYERS)
    return [any(found) for found in holds].index(True)


def upward_imports(path, text):
    imported = re.findall(r'^(?:import|\}) .*"(\.[^"]+)";', text, re.MULTILINE)
    return [name for name in imported if layer_of((path.parent / name).resolve()) < layer_of(path)]


def test_imports_run_one_way():
    assert upward_imports(SCRIPTS / "lib/a.js", 'import { b } from "../board/b.js";')
    found = {path: upward_imports(path, path.read_text("utf-8")) for path in SCRIPTS.rglob("*.js")}
    assert {path: names for path, names in found.items() if names} == {}


def test_the_state_touches_no_dom_and_sets_no_timer():
    impure = re.compile(r"\b(document|window|localStorage|setTimeout|setInterval)[.(]|lib/dom\.js")
    files = list(SCRIPTS.glob("match/state/*.js"))
    assert files
    assert [path.name for path in files if impure.search(path.read_text("utf-8"))] == []


def test_every_style_sheet_is_in_the_bundle():
    styles = ROOT / "frontend/css"
    named = re.findall(r'@import "\./(.*)"', (styles / "site.css").read_text("utf-8"))
    assert sorted(named) == sorted(p.relative_to(styles).as_posix() for p in styles.glob("*/*.css"))


@pytest.mark.parametrize("app", ["games", "challenges"])
def test_no_template_line_is_longer_than_a_screen(app):
    lengths = {
        path.name: max(map(len, path.read_text("utf-8").splitlines()))
        for path in (ROOT / app / "templates").rglob("*.html")
    }
    assert lengths
    assert {name: length for name, length in lengths.items() if length > LONGEST_LINE} == {}
