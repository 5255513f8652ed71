"""Checking, keeping and ending subscriptions."""

import base64
from collections import Counter
from collections.abc import Collection
from typing import Annotated, Any

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.http import urlsafe_base64_encode

from games.models import Credential
from games.players import identity
from games.protocol import incoming
from notifications import services
from notifications.models import Subscription
from scoring.refusal import N_, Refusal

MOST_BY_TOKEN = 5  # a further one replaces the oldest; a browser has one
POINT_BYTES, AUTH_BYTES = 65, 16  # RFC 8291

_Key = Annotated[str, msgspec.Meta(max_length=100)]


class Keys(msgspec.Struct):
    p256dh: _Key
    auth: _Key


class PushSubscription(msgspec.Struct):
    """As a browser's `toJSON` gives it. Its other fields are ignored."""

    endpoint: str
    keys: Keys


_DECODER = msgspec.json.Decoder(PushSubscription)


def read(body: str | bytes) -> PushSubscription:
    given = incoming.parse(_DECODER, body)
    if not services.origin_of(given.endpoint):
        raise Refusal("bad_message", N_("This server doesn’t know that push service."))
    try:
        point, auth = (
            _decoded(given.keys.p256dh, POINT_BYTES),
            _decoded(given.keys.auth, AUTH_BYTES),
        )
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        message = N_("The keys must be a P-256 point and a 16-byte secret, in base64url.")
        raise Refusal("bad_message", message) from None
    return PushSubscription(given.endpoint, Keys(*map(urlsafe_base64_encode, (point, auth))))


def _decoded(text: str, length: int) -> bytes:
    decoded = base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
    if len(decoded) != length:
        raise ValueError
    return decoded


def of(secret: str) -> QuerySet[Subscription]:
    return Subscription.objects.filter(holder=identity.digest(secret))


@transaction.atomic
def keep(secret: str, given: PushSubscription, language: str, site: str, by_token: bool) -> None:
    fields = {"language": language, "site": site, "by_token": by_token}
    kept, _ = Subscription.objects.update_or_create(
        holder=identity.digest(secret),
        endpoint=given.endpoint,
        defaults=fields | msgspec.structs.asdict(given.keys),
    )
    others = of(secret).exclude(id=kept.id).order_by("-id").values_list("id", flat=True)
    surplus = others[MOST_BY_TOKEN - 1 if by_token else 0 :]
    Subscription.objects.filter(id__in=list(surplus)).delete()


def end_at(endpoint: str) -> None:
    Subscription.objects.filter(endpoint=endpoint).delete()


def end_for_browsers(digests: Collection[str], **_: Any) -> Counter[str]:
    return _end(Subscription.objects.filter(holder__in=digests))


def end_for_tokens(credentials: QuerySet[Credential], **_: Any) -> Counter[str]:
    """A browser's own subscription is for its other matches too, so it doesn't go with a seat."""
    return _end(Subscription.objects.filter(by_token=True, holder__in=credentials.values("digest")))


def end_seatless(**_: Any) -> None:
    _end(_seatless())


def end_for_seatless(digests: Collection[str], **_: Any) -> None:
    _end(_seatless().filter(holder__in=digests))


def _seatless() -> QuerySet[Subscription]:
    seats = Credential.objects.filter(digest=OuterRef("holder"))
    return Subscription.objects.filter(~Exists(seats))


def end_for_lost_cookies(secret: str, given: PushSubscription) -> None:
    """A browser has one cookie. So any other that its subscription is kept under is gone."""
    same = Subscription.objects.filter(endpoint=given.endpoint, auth=given.keys.auth)
    _end(same.filter(by_token=False).exclude(holder=identity.digest(secret)))


def _end(subscriptions: QuerySet[Subscription]) -> Counter[str]:
    if not subscriptions.exists():
        return Counter()
    _, removed = subscriptions.delete()
    return Counter(subscriptions=removed.get(Subscription._meta.label, 0))
