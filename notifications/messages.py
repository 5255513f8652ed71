"""What a notification says. It holds a name and the match's address: no code, token or chat."""

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from msgspec import Struct

from games.match import labels
from games.match.state import MatchState
from notifications.models import Notice, Subscription
from scoring.match import Match
from scoring.seats import Seat, other

Kind = Notice.Kind


class Message(Struct):
    title: str
    body: str
    url: str


def message(
    kind: str, state: MatchState, seat: Seat, subscription: Subscription, nickname: str
) -> Message:
    with translation.override(subscription.language):
        friend = {"name": nickname or labels.name_at(state, other(seat))}
        title, body = _words(kind, state.match, seat)
        page = reverse("player") if kind == Kind.NEWCOMER else reverse("match", args=[state.id])
        return Message(title % friend, body % friend, subscription.site + page)


def _words(kind: str, match: Match, seat: Seat) -> tuple[str, str]:
    if kind == Kind.INVITED:
        return _("Another match?"), _("%(name)s invites you to Mastermind")
    if kind == Kind.JOINED:
        return _("%(name)s has joined"), _next_step(match, seat)
    if kind == Kind.CALL_OFF:
        return _("Your move"), _("%(name)s asks to call the match off.")
    if kind == Kind.REMATCH:
        return _("Another match?"), _("%(name)s offers a rematch.")
    if kind == Kind.RETURN:
        return _("Is that %(name)s?"), _("Somebody asks to be let back into %(name)s’s seat.")
    if kind == Kind.NEWCOMER:
        return _("Was that you?"), _("%(name)s has let another browser into your seat.")
    if kind == Kind.RESULT:
        return _result(match, seat)
    return _("Your move"), _next_step(match, seat)


def _next_step(match: Match, seat: Seat) -> str:
    phases = {round.phase for round in match.rounds[-2:] if round.to_move == seat}
    if "keying" in phases:
        return _("%(name)s has played a row. Place its keys, or they are counted for you.")
    if "coding" in phases and "guessing" not in phases:
        return _("Hide a code for %(name)s.")
    if phases:
        return _("Break %(name)s’s code.")
    if seat in match.to_move:
        return _("%(name)s suggests other rules.")
    return _("The match has begun.") if match.rounds else _("They are looking at the rules.")


def _result(match: Match, seat: Seat) -> tuple[str, str]:
    assert match.result
    winner, ending = match.result.winner, match.result.ending
    if ending == "cancelled":
        return _("No match this time"), _("Your match with %(name)s didn’t start.")
    if ending == "lapsed":
        return _("The match has lapsed"), _("Your match with %(name)s is over.")
    title = _("It’s a draw") if winner == "draw" else _("The match was called off")
    if winner in (seat, other(seat)):
        title = _("You win!") if winner == seat else _("%(name)s wins")
    if ending == "resigned" and winner == seat:
        return title, _("%(name)s resigned.")
    if ending == "abandoned" and winner != seat:
        return title, _("%(name)s waited too long for your move, and claimed the match.")
    return title, _("Your match with %(name)s is over.")
