from typing import Any

from django.core.management import CommandError

from challenges import pruning as challenge_pruning
from challenges.models import Attempt, Challenge, Group
from games.models import Match
from games.play import pruning
from mastermind_site.desk import lines
from mastermind_site.hosting.management.base import RemovingCommand


class Command(RemovingCommand):
    help = "Remove a match with its rematches, or a challenge with its group."

    def handle(self, id: str, yes: bool, **options: Any) -> None:
        if isinstance(found := self.find(id), Match):
            self._delete_match(found, yes)
        else:
            self._delete_challenge(found, yes)

    def _delete_match(self, match: Match, yes: bool) -> None:
        series = pruning.series_from(match.id)
        self._show(lines.of_matches(series))
        with self.if_agreed(yes):
            pruning.delete_series(match.id)
            Group.objects.filter(challenges=match.challenge).touch()  # its results have changed
        self.say(f"Removed {lines.count(len(series), 'match', 'matches')}.")

    def _delete_challenge(self, challenge: Challenge, yes: bool) -> None:
        if challenge.group_id is None:
            raise CommandError(
                f"{challenge.id} is a daily code, which is everyone's. Delete an attempt by its id."
            )
        codes = list(
            Challenge.objects.filter(group=challenge.group_id).values_list("id", flat=True)
        )
        attempts = lines.count(Attempt.objects.in_group_of(challenge).count(), "attempt")
        self._show([*lines.of_challenges(codes), f"and their {attempts}"])
        with self.if_agreed(yes):
            challenge_pruning.delete_group(challenge.group_id)
        self.say(f"Removed {lines.count(len(codes), 'challenge')} and {attempts}.")

    def _show(self, touched: list[str]) -> None:
        self.say("This removes, for everyone:")
        for line in touched:
            self.say(f"  {line}")
