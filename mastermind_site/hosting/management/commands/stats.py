import json
from argparse import ArgumentParser
from typing import Any

from django.template.defaultfilters import filesizeformat

from mastermind_site.desk import totals
from mastermind_site.hosting.management.base import DeskCommand

DAYS_SHOWN = 30


class Command(DeskCommand):
    help = "Count the matches, players and challenges, and the play on each day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print JSON, with every day")

    def handle(self, **options: Any) -> None:
        found = totals.read()
        if options["json"]:
            self.say(json.dumps(found))
            return
        self.say(f"Matches     {found['matches']}")
        self.say(f"Players     {found['players']}")
        self.say(f"Challenges  {found['challenges']}")
        self.say(f"Database    {' '.join(filesizeformat(found['bytes']).split())}")
        if found["days"]:
            self.say("")
            self.say("Day (UTC)   Matches  Finished     Rows")
        for day in found["days"][-DAYS_SHOWN:]:
            self.say("{day}  {matches:7}  {finished:8}  {rows:7}".format_map(day))
