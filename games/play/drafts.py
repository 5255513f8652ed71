"""The row that the breaker is filling. The maker may watch it, and it is never stored."""

from games import protocol
from games.delivery import rooms
from games.delivery.peers import News
from games.match.table import Table
from games.outgoing import DraftWanted, FriendsDraft
from games.storage import cache, group_read, store
from games.storage.database import in_database
from scoring import play
from scoring.refusal import N_, Refusal
from scoring.seats import Seat

OPEN_HOLE = -1


async def pass_on(match_id: str, seat: Seat, sent: protocol.Draft, seen: int) -> Table:
    """`seen` is the version of the sender's last view.

    A table from memory is enough to pass a draft on: a later one could at worst make it stale,
    which the maker's page allows for. To refuse or withhold it takes the stored table.
    """
    table = cache.remembered(match_id)
    if not (table and table.version >= seen and (news := _if_wanted(table, seat, sent))):
        version, _ = await group_read.stored_versions(match_id)
        if table is None or table.version != version:
            table = await in_database(store.load, match_id)
        news = draft(table, seat, sent)
    if news.frames:
        await rooms.announce(news)
    return table


def _if_wanted(table: Table, seat: Seat, sent: protocol.Draft) -> News | None:
    try:
        news = draft(table, seat, sent)
    except Refusal:
        return None
    return news if news.frames else None


def draft(table: Table, seat: Seat, draft: protocol.Draft) -> News:
    """Check the breaker's unsent row, and address it to the maker."""
    if table.shared:
        seat = play.opened_round(table.match, draft.round).breaker
    round = play.as_breaker(table.match, seat, draft.round)
    rules = round.rules
    if round.ending or draft.row <= len(round.rows):
        raise Refusal("stale", N_("Row %(row)s has been played already."), row=draft.row)
    legal = (None, OPEN_HOLE, *range(rules.colours))
    fits = len(draft.pegs) == rules.pegs and draft.row <= rules.rows
    if not fits or any(peg not in legal for peg in draft.pegs):
        raise Refusal("bad_row", N_("That draft doesn’t fit this board."))
    if round.maker is None or table.shared:
        return News(table.id, {})
    if round.phase == "coding":  # it could sway the choice of code
        return News(table.id, {})
    message = FriendsDraft(draft.round, draft.row, draft.pegs)
    return News(table.id, {round.maker: protocol.encode(message)})


def draft_wanted(table: Table, seat: Seat) -> News | None:
    """Drafts aren't stored, so a maker who has just connected has the breaker send it again."""
    for round in table.match.rounds[-2:]:
        if round.maker == seat and round.phase in ("guessing", "keying"):
            return News(table.id, {round.breaker: protocol.encode(DraftWanted())})
    return None
