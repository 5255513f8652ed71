#!/usr/bin/env python
"""Django's commands for development. They keep their data in .data/, apart from real matches."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mastermind_site.settings")
    os.environ.setdefault("MASTERMIND_DATA_DIR", str(Path(__file__).resolve().parent / ".data"))
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django isn't installed here. Run ./scripts/install, then activate .venv.")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("MASTERMIND_DEBUG", "1")
        execute_from_command_line([sys.argv[0], "migrate", "--verbosity=0"])
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
