"""The `mastermind` command: `serve`, or any of Django's commands."""

import argparse
import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from mastermind_site import __version__
from mastermind_site.hosting.serve import serve

EVERYWHERE = {
    "--data-dir": ("DIR", "where the matches are kept (default: your user's data folder)"),
    "--public-url": ("URL", "the address that friends use, if a tunnel or proxy is in front"),
}
SERVE_ONLY = {
    "--host": ("H", "the address to listen on (default: every interface)"),
    "--port": ("P", "the port to listen on (default: 8000)"),
    "--trusted-proxy": ("IP", "proxies whose forwarded headers count, separated by commas"),
}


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
        else:
            _manage(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"mastermind: {error}")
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
    if arguments == ["help"]:
        print("`mastermind serve` hosts the game: see `mastermind help serve`. Other commands:")
    execute_from_command_line(["mastermind", *arguments])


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
