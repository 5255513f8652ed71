from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError

from mastermind_site.hosting import checks, preparation


class Command(BaseCommand):
    help = (
        "Make the data folder and the database ready for another ASGI server, as `serve` does. "
        "Stop that server first. Takes --data-dir DIR."
    )
    requires_system_checks = [checks.TAG]

    def handle(self, **options: Any) -> None:
        try:
            with ExitStack() as held:
                preparation.prepare(held)
                with preparation.static_files():
                    self.stdout.write(f"Prepared {settings.DATA_DIR}")
        except ImproperlyConfigured as error:
            raise CommandError(error) from None
