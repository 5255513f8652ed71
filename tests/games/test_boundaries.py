"""`games` knows nothing of the app that builds on it, and only `kinds` tells kinds apart."""

import ast
import re
from pathlib import Path

import pytest

import games
from challenges import urls
from challenges.templatetags.challenges import register
from games.match import kinds

GAMES = Path(games.__file__).parent
SOURCES = {
    path.relative_to(GAMES).as_posix(): path.read_text("utf-8")
    for path in GAMES.rglob("*")
    if path.suffix == ".py" or (path.is_file() and "templates" in path.relative_to(GAMES).parts)
}

# Some of these names are plain words too, so each is looked for where it would be used.
URL_NAMES = "|".join(filter(None, (pattern.name for pattern in urls.urlpatterns)))
OF_CHALLENGES = re.compile(
    rf"""\bchallenges
    | (?:\burl\s|\breverse(?:_lazy)?\(|\bredirect\(|\bstart_page=)\s*["'](?:{URL_NAMES})["']
    | \{{%\s*(?:{"|".join(register.tags)})\b
    | \|(?:{"|".join(register.filters)})\b""",
    re.VERBOSE,
)

VALUES = {
    value for kind in kinds.BY_NAME.values() for value in (kind.name, kind.opponent, kind.practice)
} - {None}
CONSTANTS = [name for name, value in vars(kinds).items() if isinstance(value, kinds.Kind)]
ASKED = r"(?:\b|__)(?:kind|opponent|practice)(?:\.name|\.value|__\w+|'\]|'(?:, '')?\))?"
A_KIND = rf"""["'](?:{"|".join(VALUES)})["']|\b(?:{"|".join(CONSTANTS)})\b"""
COMPARES = r"\s+(?:==|!=|(?:not\s+)?in|is(?:\s+not)?)\s+"
IN_TEMPLATE = re.compile(rf"{ASKED}{COMPARES}(?:{A_KIND})|(?:{A_KIND}){COMPARES}\S*{ASKED}\b")


def compared(node):
    """The sides of a comparison, of a `case`, or of a query's condition."""
    match node:
        case ast.Compare():
            yield [ast.unparse(side) for side in (node.left, *node.comparators)]
        case ast.Match():
            yield [ast.unparse(side) for side in (node.subject, *(c.pattern for c in node.cases))]
        case ast.Call() if re.search(r"\b(filter|exclude|get|Q|When)$", ast.unparse(node.func)):
            yield from ([each.arg or "", ast.unparse(each.value)] for each in node.keywords)


def comparisons(name, text):
    if not name.endswith(".py"):
        return IN_TEMPLATE.findall(text)
    return [
        sides
        for node in ast.walk(ast.parse(text))
        for sides in compared(node)
        if any(re.search(f"{ASKED}$", side) for side in sides)
        and any(re.search(A_KIND, side) for side in sides)
    ]


def test_no_file_names_the_challenges_app_its_addresses_or_its_tags():
    assert {"views/home.py", "templates/games/home.html"} <= set(SOURCES)
    found = {name: OF_CHALLENGES.findall(text) for name, text in SOURCES.items()}
    assert {name: words for name, words in found.items() if words} == {}


def test_no_other_file_asks_which_kind_a_match_is():
    found = {
        name: comparisons(name, text)
        for name, text in SOURCES.items()
        if not name.startswith(("match/kinds.py", "migrations/"))
    }
    assert {name: sides for name, sides in found.items() if sides} == {}


@pytest.mark.parametrize(
    "text",
    [
        "from challenges import models",
        "SELECT * FROM challenges_group",
        "{% url 'today' %}",
        'redirect("challenge", state.challenge)',
        "{% streaks request as found %}",
        "{{ view.challenge|page_title }}",
    ],
)
def test_a_use_of_the_challenges_app_would_be_found(text):
    assert OF_CHALLENGES.search(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "state.kind is kinds.SOLO"),
        ("a.py", '"daily" != state.kind.name'),
        ("a.py", 'view["opponent"] in ("solo", "local")'),
        ("a.py", 'held.exclude(match__kind__in=["lesson"])'),
        ("a.py", 'match view.practice:\n    case "past": pass'),
        ("a.html", '{% if view.opponent == "local" %}'),
        ("a.html", "{% if 'lesson' != kind.name %}"),
    ],
)
def test_a_question_about_one_kind_would_be_found(name, text):
    assert comparisons(name, text)
