from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection


class OnExistingDatabase(BaseCommand):
    """Refuses a data folder with no matches, where connecting would make an empty database."""

    requires_system_checks = ["storage"]  # not all, since Django's own would connect

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> Any:
        epilog = "Add --data-dir DIR if the server was started with it."
        return super().create_parser(prog_name, subcommand, epilog=epilog, **kwargs)

    def execute(self, *args: Any, **options: Any) -> Any:
        if connection.vendor == "sqlite":
            path = Path(connection.settings_dict["NAME"])
            if not path.exists() or "games_match" not in connection.introspection.table_names():
                raise CommandError(f"No matches are kept in {path.parent}. Check --data-dir.")
        return super().execute(*args, **options)
