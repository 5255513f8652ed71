"""The `mastermind` command: `serve`, or any of Django's commands."""

import argparse
import logging
import os
import signal
import sqlite3
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import Error

from mastermind_site import __version__
from mastermind_site.hosting.serve import serve
from mastermind_site.logs import FirstLineOnce

EVERYWHERE = {
    "--data-dir": ("DIR", "where the matches are kept (default: your user's data folder)"),
    "--public-url": ("URL", "the address that friends use, if a tunnel or proxy is in front"),
}
SERVE_ONLY = {
    "--host": ("H", "the address to listen on (default: every interface)"),
    "--port": ("P", "the port to listen on (default: 8000)"),
    "--trusted-proxy": ("IP", "proxies on other computers, separated by commas"),
    "--contact": ("TEXT", "who hosts this server and how to reach them, for the page /about/"),
    "--metrics-from": ("IP", "other computers that may read /metrics, separated by commas"),
}
FAILURES = (Error, sqlite3.Error, OSError)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "mastermind_site.settings"
    common = argparse.ArgumentParser("mastermind", add_help=False, allow_abbrev=False)
    common.add_argument("--version", action="version", version=__version__)
    flags, arguments = _with_flags(common, EVERYWHERE).parse_known_args()
    _export(flags)
    if arguments == ["help", "serve"]:
        arguments = ["--help"]
    try:
        if not arguments or arguments[0].startswith("-"):
            _serve(arguments)
        elif arguments[0] == "serve":
            _serve(arguments[1:])
        elif arguments == ["help"]:
            _list_commands()
        else:
            _manage(["help"] if arguments == ["help", "django"] else arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"mastermind: {error}")
    except BrokenPipeError:  # the reader has left, as `head` does
        os._exit(1)  # an ordinary exit would flush, and fail again
    except FAILURES as error:
        if "--traceback" in arguments:
            raise
        sys.exit(f"mastermind: {_explain(error)}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "mastermind serve",
        description="Host Mastermind for you and your friends.",
        epilog="`mastermind help` lists the other commands.",
    )
    _export(_with_flags(parser, SERVE_ONLY | EVERYWHERE).parse_args(arguments))
    serve()


def _manage(arguments: list[str]) -> None:
    logging.getLogger("psycopg.pool").addFilter(FirstLineOnce())
    execute_from_command_line(["mastermind", *arguments])


def _list_commands() -> None:
    django.setup()
    print("`mastermind serve` hosts the game: see `mastermind help serve`. Other commands:\n")
    for name, app in sorted(get_commands().items()):
        if app == "mastermind_site.hosting":
            summary = load_command_class(app, name).help.partition(". ")[0].rstrip(".")
            print(f"  {name:9} {summary}.")
    print("\n`mastermind help COMMAND` says more about one.")
    print("Django's commands work too, such as `check`: `mastermind help django` lists them.")


def _explain(error: Error | sqlite3.Error | OSError) -> str:
    from mastermind_site.database.failures import explain

    # Django wraps a failure in errors of its own, and cleaning up after it may fail too.
    while isinstance(error.__context__, FAILURES):
        error = error.__context__
    return explain(error)


def _with_flags(
    parser: argparse.ArgumentParser, flags: dict[str, tuple[str, str]]
) -> argparse.ArgumentParser:
    for flag, (metavar, meaning) in flags.items():
        parser.add_argument(flag, metavar=metavar, help=meaning)
    return parser


def _export(flags: argparse.Namespace) -> None:
    """The settings read only the environment, so that is where the flags go."""
    for name, value in vars(flags).items():
        if value is not None:
            os.environ[f"MASTERMIND_{name.upper()}"] = value
