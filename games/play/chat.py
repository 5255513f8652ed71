"""The players' chat. It has a version of its own, so a message changes no view."""

from typing import cast

from django.db import transaction
from django.db.models import F, QuerySet

from games import models, protocol
from games.delivery.peers import News
from games.match.user_text import clean_message
from games.outgoing import ChatLine, ChatLog, NewChatLine
from games.storage.database import timely_transaction
from scoring.refusal import N_, Refusal
from scoring.seats import SEATS, Seat

MOST_MESSAGES = 500  # from one player in one match


def chat_version(match_id: str) -> int:
    versions = models.Match.objects.filter(id=match_id).values_list("chat_version", flat=True)
    return next(iter(versions), 0)


def _raise_chat_version(match_id: str) -> int:
    """Also locks the match, so that its messages are numbered in the order of their commits."""
    models.Match.objects.filter(id=match_id).update(chat_version=F("chat_version") + 1)
    return chat_version(match_id)


@timely_transaction()
@transaction.atomic  # a savepoint, for the rollback on a resend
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
    return _for_players(match_id, _line(NewChatLine, message), number)


@transaction.atomic
def remove_messages(match_id: str, seat: Seat) -> bool:
    """Returns whether there were any. Their ids stay, so that a late resend is still known."""
    if removed := _messages(match_id).filter(seat=seat).update(text=""):
        _raise_chat_version(match_id)
    return bool(removed)


def log(match_id: str, unless_at: int | None = None) -> News | None:
    """The whole chat, for a socket that is new or has missed something."""
    version = chat_version(match_id)
    if version == unless_at:
        return None
    messages = [_line(ChatLine, message) for message in _messages(match_id)]
    news = _for_players(match_id, ChatLog(messages), version)
    return news._replace(whole_chat=True)


def _messages(match_id: str) -> QuerySet[models.Message]:
    return models.Message.objects.filter(match=match_id).exclude(text="")


def _line(kind: type[ChatLine], message: models.Message) -> ChatLine:
    given_id = protocol.decode(message.given_id) if message.given_id else None
    return kind(message.number, cast(Seat, message.seat), message.text, given_id)


def _for_players(match_id: str, message: ChatLine | ChatLog, version: int) -> News:
    return News(match_id, dict.fromkeys(SEATS, protocol.encode(message)), chat_version=version)
