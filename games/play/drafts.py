"""The row that the breaker is filling. The maker may watch it, and it is never stored."""

from games.match.state import MatchState
from games.protocol import incoming, outgoing
from games.protocol.outgoing import DraftWanted, FriendsDraft
from games.realtime import rooms
from games.realtime.peers import Broadcast
from games.storage import cache, group_read, store
from games.storage.database import in_database
from scoring import play
from scoring.refusal import N_, Refusal
from scoring.seats import Seat

OPEN_HOLE = -1


async def pass_on(match_id: str, seat: Seat, sent: incoming.Draft, seen: int) -> MatchState:
    """`seen` is the version of the sender's last view.

    A state from memory is enough to pass a draft on: a later one could at worst make it stale,
    which the maker's page allows for. To refuse or withhold it takes the stored state.
    """
    state = cache.remembered(match_id)
    if not (state and state.version >= seen and (broadcast := _if_wanted(state, seat, sent))):
        version, _ = await group_read.stored_versions(match_id)
        if state is None or state.version != version:
            state = await in_database(store.load, match_id)
        broadcast = draft(state, seat, sent)
    if broadcast.frames:
        await rooms.broadcast(broadcast)
    return state


def _if_wanted(state: MatchState, seat: Seat, sent: incoming.Draft) -> Broadcast | None:
    try:
        broadcast = draft(state, seat, sent)
    except Refusal:
        return None
    return broadcast if broadcast.frames else None


def draft(state: MatchState, seat: Seat, draft: incoming.Draft) -> Broadcast:
    """Check the breaker's unsent row, and address it to the maker."""
    if state.kind.shared_device:
        seat = play.opened_round(state.match, draft.round).breaker
    round = play.as_breaker(state.match, seat, draft.round)
    rules = round.rules
    if round.ending or draft.row <= len(round.rows):
        raise Refusal("stale", N_("Row %(row)s has been played already."), row=draft.row)
    legal = (None, OPEN_HOLE, *range(rules.colours))
    fits = len(draft.pegs) == rules.pegs and draft.row <= rules.rows
    if not fits or any(peg not in legal for peg in draft.pegs):
        raise Refusal("bad_row", N_("That draft doesn’t fit this board."))
    if round.maker is None or state.kind.shared_device:
        return Broadcast(state.id, {})
    if round.phase == "coding":  # it could sway the choice of code
        return Broadcast(state.id, {})
    message = FriendsDraft(draft.round, draft.row, draft.pegs)
    return Broadcast(state.id, {round.maker: outgoing.encode(message)})


def draft_wanted(state: MatchState, seat: Seat) -> Broadcast | None:
    """Drafts aren't stored, so a maker who has just connected has the breaker send it again."""
    for round in state.match.rounds[-2:]:
        if round.maker == seat and round.phase in ("guessing", "keying"):
            return Broadcast(state.id, {round.breaker: outgoing.encode(DraftWanted())})
    return None
