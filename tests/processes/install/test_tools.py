"""The developers' commands, which nothing else here starts."""

import subprocess
import sys

from tests.server import ROOT, environment

# Each loads in a fork of its own, so that the large libraries are loaded only once.
LOAD_EACH = """
import importlib, os, sys
import django.db.models, httpx, numpy, psycopg, pytest, websockets.sync.client

for name in sys.argv[1:]:
    if not os.fork():
        importlib.import_module(name)
        os._exit(0)
    assert os.wait()[1] == 0, name
"""


def test_every_tool_and_benchmark_loads_without_the_tests_settings():
    files = [*ROOT.glob("tools/*.py"), *ROOT.glob("benchmarks/*.py")]
    commands = [path for path in files if "__main__" in path.read_text("utf-8")]
    assert commands
    names = [f"{path.parent.name}.{path.stem}" for path in commands]
    load = [sys.executable, "-c", LOAD_EACH, *names]
    subprocess.run(load, cwd=ROOT, env=environment(), check=True)
