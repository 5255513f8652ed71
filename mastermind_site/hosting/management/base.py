import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from challenges.models import Challenge
from games.models import Match
from games.realtime import outside_changes
from games.storage import erasure
from mastermind_site.database import failures, integrity
from mastermind_site.desk import search
from scoring.refusal import Refusal


class OnExistingDatabase(BaseCommand):
    """Refuses a data folder with no matches, where connecting would make an empty database."""

    requires_system_checks = ["storage"]  # not all, since Django's own would connect

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> Any:
        epilog = "Add --data-dir DIR if the server was started with it."
        return super().create_parser(prog_name, subcommand, epilog=epilog, **kwargs)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if connection.vendor == "sqlite":
                _require_matches(integrity.sqlite_path())
            return super().execute(*args, **options)
        except integrity.BadDatabase as fault:
            raise CommandError(fault) from None
        except Error as error:
            raise CommandError(failures.explain(error)) from None
        except Refusal:  # from `in_database`, which has logged the cause
            raise CommandError("The database failed midway. Run the command again.") from None


class DeskCommand(OnExistingDatabase):
    """One that shows what players have typed."""

    def check(self, *args: Any, **kwargs: Any) -> None:
        super().check(*args, **kwargs)
        integrity.require_this_version()

    def say(self, line: str) -> None:
        """Whatever a terminal might obey, or can't show, is written as an escape."""
        shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
        encoding = self.stdout.encoding or "utf-8"
        self.stdout.write(shown.encode(encoding, "backslashreplace").decode(encoding))


class RemovingCommand(DeskCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID", help="as `mastermind find` prints it, or the link")
        parser.add_argument("--yes", action="store_true", help="don't ask")

    def find(self, typed: str) -> Match | Challenge:
        if found := search.by_link(typed):
            return found
        raise CommandError(f"No match or challenge has the id {typed!r}. Try `mastermind find`.")

    @contextmanager
    def if_agreed(self, yes: bool) -> Iterator[None]:
        if not yes:
            self.stdout.write("This can't be undone. Go on? [y/N] ", ending="")
            self.stdout.flush()
            if (answer := sys.stdin.readline()).strip().lower() not in ("y", "yes"):
                raise CommandError("Nothing was changed." + ("" if answer else " Add --yes."))
        with announced():
            yield
        erasure.finish_now()


@contextmanager
def announced() -> Iterator[None]:
    """Open pages follow the change, also one that was only partly made."""
    try:
        yield
    finally:
        outside_changes.announce()


def _require_matches(path: Path) -> None:
    try:
        exists = path.exists()
    except OSError as error:
        raise CommandError(failures.explain(error)) from None
    if not exists or "games_match" not in connection.introspection.table_names():
        raise CommandError(f"No matches are kept in {path.parent}. Check --data-dir.")
