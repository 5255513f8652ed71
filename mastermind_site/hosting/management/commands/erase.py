from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any, cast

from django.core.management import CommandError

from challenges.models import Author, Challenge, groups_of
from games.match import kinds
from games.models import Credential, Match
from games.play import forgetting, pruning
from games.players import credentials, match_list
from games.storage.database import async_to_sync
from mastermind_site.desk import lines
from mastermind_site.hosting.management.base import RemovingCommand
from scoring.seats import SEATS, Seat


class Command(RemovingCommand):
    help = (
        "Remove a player's name and messages from all their matches, as Forget me does. "
        "The rounds stay, and the player keeps their seats. A challenge stands for its author."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seat", type=str.lower, choices=SEATS, help="theirs, if two people play the match"
        )

    def handle(self, id: str, seat: Seat | None, yes: bool, **options: Any) -> None:
        if isinstance(found := self.find(id), Match):
            seat = _persons_seat(found, seat)
            who, owners, seats = f"{seat} player", _owners(found, seat), [(found.id, seat)]
        else:
            who, owners, seats = "author", _authors(found, seat), []
        self.say(f"This removes the name and messages of {found.id}'s {who} from:")
        self._show(owners, pruning.series_from(found.id))
        with self.if_agreed(yes):
            removed = async_to_sync(forgetting.forget)(seats)
            for digest in owners:
                removed += forgetting.forget_player(digest)
        places = lines.count(removed["names"], "match", "matches")
        if removed["challenges"]:
            places += f" and {lines.count(removed['challenges'], 'challenge')}"
        self.say(
            f"Removed {lines.count(removed['messages'], 'message')}, and the name in {places}."
        )

    def _show(self, owners: list[str], series: list[str]) -> None:
        held = {place for digest in owners for place in match_list.seats(digest)}
        match_ids = {match_id for match_id, _ in held}
        led = Challenge.objects.filter(group__in=groups_of(owners)).values_list("id", flat=True)
        for line in lines.of_matches({*match_ids, *series}) + lines.of_challenges(list(led)):
            self.say(f"  {line}")
        if len(held) > len(match_ids):
            self.say("Both players of a shared device lose their names.")
        self.say("That player's links and notifications end too.")


def _persons_seat(match: Match, given: Seat | None) -> Seat:
    computers = dict(match.seats.values_list("colour", "computer"))
    people = [cast(Seat, seat) for seat, computer in computers.items() if not computer]
    if given is None and len(people) != 1:
        raise CommandError(f"Two people play {match.id}. Add --seat blue or --seat red.")
    if given and given not in people:
        holder = "The computer" if given in computers else "Nobody"
        raise CommandError(f"{holder} has the {given} seat of {match.id}.")
    return given or people[0]


def _owners(match: Match, seat: Seat) -> list[str]:
    """A browser that was lent the seat, or let into it, may be somebody else's."""
    owning = credentials.browsers_in(match.id).filter(role=Credential.Role.OWNER)
    if not kinds.BY_NAME[match.kind].shared_device:
        owning = owning.filter(seat__colour=seat)
    return _with_tied(owning.values_list("digest", flat=True))


def _authors(challenge: Challenge, seat: Seat | None) -> list[str]:
    if challenge.group_id is None:
        raise CommandError(f"{challenge.id} is a daily code, which has no author.")
    if seat:
        raise CommandError(
            f"{challenge.id} is a challenge, which has no seats. Leave --seat out for its author, "
            "or give the id of a player's attempt."
        )
    return _with_tied(
        Author.objects.filter(group=challenge.group_id).values_list("digest", flat=True)
    )


def _with_tied(digests: Iterable[str]) -> list[str]:
    return sorted({each for digest in digests for each in credentials.tied_to(digest)})
