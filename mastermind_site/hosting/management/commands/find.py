from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.match.user_text import folded
from games.models import Match
from mastermind_site.desk import lines, search
from mastermind_site.hosting.management.base import DeskCommand


class Command(DeskCommand):
    help = (
        "List the matches and challenges with a name or link, each with its id. "
        "A part of a name will do, and letter case and accents don't matter."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", metavar="TEXT", nargs="+")

    def handle(self, words: list[str], **options: Any) -> None:
        if not folded(text := " ".join(words)):
            raise CommandError("Give a name, a link or an id to look for.")
        matches, challenges = search.by_name(text)
        if linked := search.by_link(text):
            (matches if isinstance(linked, Match) else challenges).append(linked.id)
        found = lines.of_challenges(set(challenges)) + lines.of_matches(set(matches))
        for line in found or [f"No match or challenge has the name or link {text!r}."]:
            self.say(line)
