from argparse import ArgumentParser, ArgumentTypeError
from datetime import timedelta
from typing import Any

from games.play import pruning
from mastermind_site.hosting import about
from mastermind_site.hosting.management.base import OnExistingDatabase, announced


def days(text: str) -> timedelta:
    if not text.isdecimal() or int(text) > 36500:
        raise ArgumentTypeError(f"give a whole number of days, not {text!r}")
    return timedelta(int(text))


class Command(OnExistingDatabase):
    help = "Remove old invitations that nobody took, and other matches if given an age."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--invitations",
            type=days,
            default="30",
            metavar="DAYS",
            help="remove untaken or cancelled invitations, untouched for so long (default: 30)",
        )
        parser.add_argument(
            "--finished",
            type=days,
            metavar="DAYS",
            help="remove finished matches untouched for so long (default: keep them all)",
        )
        parser.add_argument(
            "--abandoned",
            type=days,
            metavar="DAYS",
            help="remove open solo and computer games with no move for so long (default: keep)",
        )
        parser.add_argument(
            "--unfinished",
            type=days,
            metavar="DAYS",
            help="remove any open match with no move for so long (default: keep)",
        )

    def handle(self, **options: Any) -> None:
        flags = ("invitations", "finished", "abandoned", "unfinished")
        ages = {flag: options[flag] for flag in flags}
        with announced():
            for name, count in pruning.prune(ages):
                self.stdout.write(f"{name} removed: {count}")
        about.note_pruning(ages)
