"""How this server proves itself to push services (RFC 8292)."""

from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid02

from games import runtime
from notifications.models import ServerKey

HOUR = 3600
VALID_HOURS = 12  # of the 24 that are allowed, so that a wrong clock does no harm
# Apple wants a contact, and refuses localhost. A server with no https address has no other.
NO_CONTACT = "mailto:nobody@example.org"


_known = runtime.per_process(list[Vapid02])


def key() -> Vapid02:
    """Whichever process needs it first makes it."""
    if not _known():
        stored, _ = ServerKey.objects.get_or_create(id=1, defaults={"pem": _new_pem()})
        _known().append(Vapid02.from_pem(stored.pem.encode()))
    return _known()[0]


def _new_pem() -> str:
    made = Vapid02()
    made.generate_keys()
    return str(made.private_pem().decode())


def public_key() -> str:
    point = key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def authorization(key: Vapid02, service: str, site: str) -> str:
    """The header. Apple asks for no more than one new token an hour."""
    address = urlsplit(site)
    public = address.scheme == "https" and "." in (address.hostname or "")
    contact = f"https://{address.hostname}" if public else NO_CONTACT
    return _signed(key, service, contact, int(runtime.world().now() // HOUR))


@lru_cache(256)
def _signed(key: Vapid02, service: str, contact: str, hour: int) -> str:
    claims = {"aud": service, "sub": contact, "exp": (hour + VALID_HOURS) * HOUR}
    return str(key.sign(claims)["Authorization"])
