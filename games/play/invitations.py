"""Inviting a friend with no link."""

from dataclasses import replace
from functools import partial

from django.db.models import Count, Q
from msgspec import to_builtins

from games import models, runtime, signals
from games.friends.pairs import Circle, Meeting, Pair, not_friends
from games.match import kinds, moves
from games.match.seat_requests import DAY
from games.match.state import MatchState
from games.play import writer
from games.players import credentials, identity
from games.protocol import incoming
from games.storage import game_time, store
from games.storage.database import in_database
from scoring.refusal import N_, Refusal
from scoring.rules import Rules
from scoring.seats import SEATS, Seat, other

MOST_DECLINED = 3  # in a day
MOST_UNPLAYED = 10  # with those that the player withdrew, since each has sent a notification


class _OneIsOpen(Exception):
    def __init__(self, match_id: str) -> None:
        self.match_id = match_id


async def invite(
    pair: Pair, source: Meeting, chosen: Rules | None, secret: str
) -> tuple[MatchState, Seat]:
    """Both keep the colours that they had in `source`. If an invitation between the two is open
    already, this seats the player there. If that is their own, it gets the `chosen` rules."""
    rules = chosen or pair.last_rules(source.seat)
    new = moves.new_match(kinds.FRIEND, source.seat, rules, runtime.world(), name=pair.own_name)
    new = replace(new, invited_from=source.match.id)
    try:
        return await writer.create(new, secret, also=partial(_open, pair, secret)), source.seat
    except _OneIsOpen as earlier:
        state = await in_database(store.load, earlier.match_id)
    if (seat := await in_database(credentials.seat_of, state.id, secret)) is None:
        return await _sit(state.id, pair.own_name, secret, None), other(state.match.host)
    if chosen and seat in state.match.agreed and len(state.names) == 1:
        rules = chosen if seat == source.seat else chosen.with_seats_swapped()
        if rules != state.match.rules:
            proposal = incoming.Propose(len(state.match.proposals), rules=to_builtins(rules))
            state = await writer.play(state.id, seat, proposal)
    return state, seat


def _open(pair: Pair, secret: str, state: MatchState) -> None:
    # Under the lock of a match that both have, so that two who invite at once get one match.
    last = models.Match.objects.filter(id=pair.begun[-1].match.id)
    list(last.select_for_update(no_key=True).values("id"))
    if not pair.matches().filter(id=pair.latest.match.id, unfriended=False).exists():
        raise not_friends()
    if earlier := _already_open(pair, state.id, identity.digest(secret)):
        raise _OneIsOpen(earlier)
    _check_rate(pair)
    signals.friend_invited.send(None, state=state, digests=pair.theirs)


def _already_open(pair: Pair, new_id: str, digest: str) -> str | None:
    """An invitation that this player can sit at, or a match begun since `pair` was read."""
    known = [each.match.id for each in pair.begun if not each.match.winner]
    invited = pair.matches().filter(invited_from__isnull=False, unfriended=False)
    invited = invited.exclude(phase="over").exclude(id__in=[new_id, *known])
    held = models.Credential.objects.values("match")
    own = Q(id__in=held.filter(digest=digest))
    theirs = Q(id__in=held.filter(digest__in=pair.theirs), taken=1)
    if not pair.was_let_in:
        theirs &= Q(invited_from__in=held.filter(digest=digest))
    found = invited.annotate(taken=Count("seats")).filter(own | theirs).first()
    return found.id if found else None


def _check_rate(pair: Pair) -> None:
    lately = runtime.world().now() - DAY
    ended = [
        each.match.id
        for each in pair.meetings
        if each.match.invited_from
        and each.match.winner
        and not each.match.first_round
        and each.match.changed_at.timestamp() > lately
    ]
    hosts = models.Proposal.objects.filter(match__in=ended, number=1).values_list("match", "by")
    own = [
        each for match_id, host in hosts if (each := pair.meeting(match_id)) and each.seat == host
    ]
    if sum(each.theirs is not None for each in own) >= MOST_DECLINED:
        message = N_("Three of your invitations were declined or left. Try again tomorrow.")
        raise Refusal("rate_limited", message)
    if len(own) >= MOST_UNPLAYED:
        message = N_("You have invited this friend too often. Try again tomorrow.")
        raise Refusal("rate_limited", message)


async def join(
    circle: Circle, match_id: str, name: str, secret: str, answer: moves.Answer | None
) -> MatchState:
    """Take the seat that is kept for this player, unless they have it."""
    if not circle.is_invited_to(match_id):
        raise writer.reserved()
    return await _sit(match_id, name, secret, answer)


async def _sit(match_id: str, name: str, secret: str, answer: moves.Answer | None) -> MatchState:
    def step(state: MatchState) -> MatchState:
        if len(state.names) == len(SEATS) and credentials.seat_of(match_id, secret):
            return state  # as after a double tap
        if answer is None:
            return moves.seat_guest(state, name, None, game_time.world())
        return moves.seat_guest_with(state, name, answer, game_time.world())

    return await writer.seat_guest(match_id, secret, step)
