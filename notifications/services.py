"""The push services that this server will talk to. Any other endpoint could be a private host."""

import re

from django.conf import settings

KNOWN = re.compile(
    r"https://("
    r"fcm\.googleapis\.com|jmt[0-9]{1,3}\.google\.com"  # Chrome; Chromium's other builds
    r"|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]{1,63}\.){1,4}(push\.apple\.com|notify\.windows\.com)"
    r")"
)
LONGEST_ENDPOINT = 2048
# So plain that no two parsers could find different hosts in it.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]+)?)(?:/[\w.~!$&'()*+,;=:@%/?-]*)?", re.A)


def origin_of(endpoint: str) -> str | None:
    """None unless it is a known service, or one that the operator has added."""
    found = len(endpoint) <= LONGEST_ENDPOINT and _ENDPOINT.fullmatch(endpoint)
    if found and (KNOWN.fullmatch(found[1]) or found[1] in settings.PUSH_ORIGINS):
        return found[1]
    return None
