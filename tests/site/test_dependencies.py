"""What is imported is declared, and what is declared is pinned."""

import ast
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SHIPPED = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
NOT_SHIPPED = ["tests", "tools", "benchmarks"]
EXTRAS = PYPROJECT["project"]["optional-dependencies"]


def declared(*extras):
    lists = [PYPROJECT["project"]["dependencies"], *(EXTRAS[extra] for extra in extras)]
    return [Requirement(line) for lines in lists for line in lines]


distributions_of = cache(packages_distributions)


def statements(node):
    """At any depth. `ast.walk` would visit every expression too."""
    for part in ("body", "orelse", "finalbody", "handlers", "cases"):
        for statement in getattr(node, part, ()):
            yield statement
            yield from statements(statement)


def imported(folders):
    names = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in statements(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    packages = {name.partition(".")[0] for name in names}
    return packages - sys.stdlib_module_names - {*SHIPPED, *NOT_SHIPPED}


@pytest.mark.parametrize(
    ("folders", "extras"), [(SHIPPED, ["cluster"]), (NOT_SHIPPED, ["cluster", "test"])]
)
def test_every_imported_library_is_declared(folders, extras):
    names = {canonicalize_name(requirement.name) for requirement in declared(*extras)}
    provided = {
        package
        for package, distributions in distributions_of().items()
        if names & set(map(canonicalize_name, distributions))
    }
    libraries = imported(folders)
    assert "django" in libraries
    assert libraries - provided == set()


def test_every_declared_library_is_pinned_to_a_version_that_it_allows():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pairs = (line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pairs}
    for requirement in declared(*EXTRAS):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
