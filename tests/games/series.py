"""Long series of finished rematches, stored directly."""

from games import models
from games.match.moves import DEFAULT_RULES
from games.players import identity
from games.storage import columns
from scoring.match import Proposal


def stored_series(length, secrets, prefix="s", linked=True, kind="friend"):
    """Blue has won each. `secrets` maps each seat to its holder's cookie. Returns the ids."""
    ids = [prefix + str(number).zfill(12 - len(prefix)) for number in range(length)]
    proposal = columns.of_proposal(Proposal("blue", DEFAULT_RULES))
    over = {"phase": "over", "winner": "blue", "ending": "resigned", "rules": proposal["rules"]}
    rematches = [*ids[1:], None] if linked else [None] * length
    models.Match.objects.bulk_create(
        models.Match(id=match_id, rematch_id=rematch, kind=kind, **over)
        for match_id, rematch in reversed(list(zip(ids, rematches, strict=True)))
    )
    models.Proposal.objects.bulk_create(
        models.Proposal(match_id=match_id, number=1, **proposal) for match_id in ids
    )
    played = {"code": [0, 1, 2, 3, 4], "ending": "gave_up", "charged": 13, "score": 0}
    models.Round.objects.bulk_create(
        models.Round(match_id=m, number=1, maker="red", breaker="blue", auto_keys=True, **played)
        for m in ids
    )
    seats = models.Seat.objects.bulk_create(
        models.Seat(match_id=match_id, colour=seat, name=seat.title())
        for match_id in ids
        for seat in secrets
    )
    models.Credential.objects.bulk_create(
        models.Credential(
            match_id=seat.match_id, seat=seat, digest=identity.digest(secrets[seat.colour])
        )
        for seat in seats
    )
    return ids
