"""Ending a friendship."""

import contextlib

from games.friends import nicknames
from games.friends.pairs import Pair
from games.play import writer
from games.protocol import incoming
from games.realtime import home_news
from games.storage import store
from games.storage.database import in_database, timely_transaction
from scoring.refusal import Refusal
from scoring.seats import Seat


async def unfriend(pair: Pair) -> None:
    """Nobody is told. Matches that have begun can still be played at their addresses."""
    for match_id, host in await in_database(_part, pair):
        with contextlib.suppress(Refusal):  # it has begun or ended meanwhile
            await writer.play(match_id, host, incoming.Leave())
    home_news.note_players(pair.own | pair.theirs)


@timely_transaction()
def _part(pair: Pair) -> list[tuple[str, Seat]]:
    """Returns the open lobbies."""
    # In a group commit's order of locks, so that the two can't deadlock.
    still_friends = pair.matches().filter(unfriended=False)
    list(still_friends.select_for_update(no_key=True).order_by("id").values("id"))
    still_friends.update(unfriended=True)
    nicknames.remove_between(pair)
    lobbies = pair.matches().filter(phase="lobby").values_list("id", flat=True)
    return [(match_id, store.load(match_id).match.host) for match_id in lobbies]
