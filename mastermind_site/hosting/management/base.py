from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from mastermind_site.database import failures, integrity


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


def _require_matches(path: Path) -> None:
    try:
        exists = path.exists()
    except OSError as error:
        raise CommandError(failures.explain(error)) from None
    if not exists or "games_match" not in connection.introspection.table_names():
        raise CommandError(f"No matches are kept in {path.parent}. Check --data-dir.")
