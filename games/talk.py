"""What the players send each other beside their moves. None of it raises the match's version."""

from django.db import transaction
from django.db.models import F, QuerySet

from games import models, protocol
from games.database import timely_transaction
from games.peers import News
from games.table import Table
from games.visibility import Json
from games.words import clean_message
from scoring import play
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat

MOST_MESSAGES = 500  # from one player in one match
OPEN_HOLE = -1


def chat_version(match_id: str) -> int:
    versions = models.Match.objects.filter(id=match_id).values_list("chat_version", flat=True)
    return next(iter(versions), 0)


def _raise_chat_version(match_id: str) -> int:
    """Also locks the match, so that its messages are numbered in the order of their commits."""
    models.Match.objects.filter(id=match_id).update(chat_version=F("chat_version") + 1)
    return chat_version(match_id)


@timely_transaction()
def add_message(match_id: str, seat: Seat, chat: protocol.Chat) -> News | None:
    """Store a message. None means that it was stored before."""
    text, given_id = clean_message(chat.text), None if chat.id is None else protocol.encode(chat.id)
    number = _raise_chat_version(match_id)
    own = models.Message.objects.filter(match=match_id, seat=seat)
    if given_id and (earlier := own.filter(given_id=given_id).first()):
        if earlier.text not in (text, ""):
            raise Refusal("stale", N_("Another message has that id."))
        transaction.set_rollback(True)
        return None
    if own.count() >= MOST_MESSAGES:
        raise Refusal("not_allowed", N_("This match’s chat is full."))
    message = models.Message.objects.create(
        match_id=match_id, number=number, seat=seat, text=text, given_id=given_id or ""
    )
    return _for_players(match_id, {"type": "chat", **_shown(message)}, number)


@transaction.atomic
def remove_messages(match_id: str, seat: Seat) -> bool:
    """Whether there were any. Their ids stay, or a late resend would bring a message back."""
    if removed := _messages(match_id).filter(seat=seat).update(text=""):
        _raise_chat_version(match_id)
    return bool(removed)


def log(match_id: str, unless_at: int | None = None) -> News | None:
    """The whole chat, for a socket that is new or has missed something."""
    version = chat_version(match_id)
    if version == unless_at:
        return None
    messages = [_shown(message) for message in _messages(match_id)]
    news = _for_players(match_id, {"type": "chat_log", "messages": messages}, version)
    return news._replace(whole_chat=True)


def _messages(match_id: str) -> QuerySet[models.Message]:
    return models.Message.objects.filter(match=match_id).exclude(text="")


def _shown(message: models.Message) -> Json:
    given_id = protocol.decode(message.given_id) if message.given_id else None
    return {"number": message.number, "seat": message.seat, "text": message.text, "id": given_id}


def _for_players(match_id: str, message: Json, version: int) -> News:
    return News(match_id, dict.fromkeys(SEATS, protocol.encode(message)), chat_version=version)


def draft(table: Table, seat: Seat, draft: protocol.Draft) -> News:
    """The breaker's unsent row, for the maker's eyes. It is passed on and never stored."""
    round, rules = play.as_breaker(table.match, seat, draft.round), table.match.rules
    if round.ending or draft.row <= len(round.rows):
        raise Refusal("stale", N_("Row %(row)s has been played already."), row=draft.row)
    legal = (None, OPEN_HOLE, *range(rules.colours))
    fits = len(draft.pegs) == rules.pegs and draft.row <= rules.rows
    if not fits or any(peg not in legal for peg in draft.pegs):
        raise Refusal("bad_row", N_("That draft doesn’t fit this board."))
    if round.maker is None or round.phase == "coding":  # a maker could pick the code to dodge it
        return News(table.id, {})
    message = {"type": "draft", "round": draft.round, "row": draft.row, "pegs": draft.pegs}
    return News(table.id, {round.maker: protocol.encode(message)})


def draft_wanted(table: Table, seat: Seat) -> News | None:
    """Drafts aren't stored, so a maker who has just connected has the breaker send it again."""
    for round in table.match.rounds[-2:]:
        if round.maker == seat and round.phase in ("guessing", "keying"):
            return News(table.id, {round.breaker: protocol.encode({"type": "draft_wanted"})})
    return None
