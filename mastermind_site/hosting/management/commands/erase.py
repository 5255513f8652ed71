from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from challenges.models import Challenge, groups_of
from games.match import kinds
from games.models import Credential, Match, Seat
from games.play import forgetting, pruning
from games.players import credentials, match_list
from games.storage.database import async_to_sync
from mastermind_site.desk import lines
from mastermind_site.hosting.management.base import RemovingCommand
from scoring import seats


class Command(RemovingCommand):
    help = (
        "Remove a player's name and messages from all their matches, as Forget me does. "
        "The rounds stay, and the player keeps their seats."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seat", required=True, type=str.lower, choices=seats.SEATS, help="theirs in the match"
        )

    def handle(self, id: str, seat: seats.Seat, yes: bool, **options: Any) -> None:
        if not isinstance(match := self.find(id), Match):
            raise CommandError(
                f"{match.id} is a challenge. Give the id of a match, such as a player's attempt, "
                "or remove the challenge with `mastermind delete`."
            )
        owners = _owners(match, seat)
        held = {match_id for digest in owners for match_id, _ in match_list.seats(digest)}
        led = Challenge.objects.filter(group__in=groups_of(owners)).values_list("id", flat=True)
        self.say(f"This removes the name and messages of {match.id}'s {seat} player from:")
        for line in lines.of_matches({*held, *pruning.series_from(match.id)}):
            self.say(f"  {line}")
        for line in lines.of_challenges(list(led)):
            self.say(f"  {line}")
        if _is_shared(match):
            self.say("Both players of a shared device lose their names.")
        self.say("That player's links and notifications end too.")
        with self.if_agreed(yes):
            removed = async_to_sync(forgetting.forget)([(match.id, seat)])
            for digest in owners:
                removed += forgetting.forget_player(digest)
        self.say(
            f"Removed {lines.count(removed['messages'], 'message')}, "
            f"and the name in {lines.count(removed['names'], 'match', 'matches')}."
        )


def _is_shared(match: Match) -> bool:
    return kinds.BY_NAME[match.kind].shared_device


def _owners(match: Match, seat: seats.Seat) -> list[str]:
    """Their digests. A browser that was lent or let into the seat may be somebody else's."""
    place = Seat.objects.filter(match=match, colour=seat).first()
    if place is None:
        raise CommandError(f"Nobody has the {seat} seat of {match.id}.")
    if place.computer:
        raise CommandError(f"The computer has the {seat} seat of {match.id}.")
    owning = credentials.browsers_in(match.id).filter(role=Credential.Role.OWNER)
    if not _is_shared(match):
        owning = owning.filter(seat=place)
    digests = owning.values_list("digest", flat=True)
    return sorted({each for digest in digests for each in credentials.tied_to(digest)})
