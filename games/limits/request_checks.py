"""How large a message or a request may be. These checks only count and search, and run before any
parser."""

import re
from collections.abc import Iterable, Sequence

from django.utils.http import parse_header_parameters

from games import limits
from scoring.refusal import N_, Refusal

Header = tuple[bytes, bytes]

FORM, MULTIPART = b"application/x-www-form-urlencoded", b"multipart/form-data"
# Python would take any codec's name, and some of those are slow or give no text.
_OTHER_CHARSET = re.compile(
    r"""charset\s*=(?!\s*"?(
        utf-?8 | (us-)?ascii | iso-?8859-\d\d? | latin-?\d | (windows-|cp)125\d | koi8-[ru]
        | shift_jis | euc-(jp|kr) | gbk | gb2312 | gb18030 | big5
    )"?\s*(;|\r|$))""",
    re.IGNORECASE | re.VERBOSE,
)
_ENCODED_PARAMETER = re.compile(r";[^;=*]*+\*")  # as `name*=`, of RFC 2231, which names a codec


def too_large() -> Refusal:
    return Refusal("too_large", N_("That is more than the server accepts in one message."))


def check_head(address: bytes, headers: Sequence[Header]) -> None:
    values = b"".join(value for _, value in headers)
    if (
        len(address) > limits.LONGEST_ADDRESS
        or address.count(b"&") >= limits.MOST_FIELDS
        or len(headers) > limits.MOST_HEADERS
        or values.count(b",") + values.count(b";") > limits.MOST_HEADER_ITEMS
    ):
        raise too_large()
    content_type = _header(headers, b"content-type")
    _check_parameters(content_type, for_form=_media_type(content_type) in (FORM, MULTIPART))
    if _ENCODED_PARAMETER.search(_header(headers, b"accept").decode("latin-1")):
        raise _not_utf8()


def check_body(headers: Sequence[Header], body: bytes) -> None:
    """The headers have passed `check_head`."""
    content_type = _header(headers, b"content-type")
    if _media_type(content_type) == FORM:
        if body.count(b"&") >= limits.MOST_FIELDS or body.count(b"%") > limits.MOST_ESCAPES:
            raise too_large()
    elif _media_type(content_type) == MULTIPART:
        _, parameters = parse_header_parameters(content_type.decode("latin-1"))
        boundary = b"--" + parameters.get("boundary", "").encode("latin-1")
        if body.count(boundary) > limits.MOST_FIELDS + 1:
            raise too_large()
        for part in body.split(boundary):
            head, has_head, _ = part.partition(b"\r\n\r\n")
            if has_head:
                _check_parameters(head, for_form=True)


def without_unread(headers: Iterable[Header]) -> list[Header]:
    """Leave out what the site never reads, but Django would work on."""
    kept = []
    for name, value in headers:
        if name == b"cookie":  # Python unescapes a quoted one in quadratic time
            value = b";".join(cookie for cookie in value.split(b";") if b"\\" not in cookie)
        elif name == b"content-type" and _media_type(value) not in (FORM, MULTIPART):
            value = _media_type(value)  # Python remembers every charset that it is asked for
        kept.append((name, value))
    return kept


def _header(headers: Iterable[Header], wanted: bytes) -> bytes:
    return b",".join(value for name, value in headers if name == wanted)


def _media_type(content_type: bytes) -> bytes:
    """Trimmed as text, as Django does it, which knows more kinds of space."""
    return content_type.decode("latin-1").partition(";")[0].strip().encode("latin-1").lower()


def _check_parameters(head: bytes, for_form: bool) -> None:
    items = head.count(b";") + head.count(b"\n")
    if len(head) > limits.LONGEST_TYPE or items > limits.MOST_TYPE_ITEMS:
        raise too_large()
    text = head.decode("latin-1")
    if _ENCODED_PARAMETER.search(text) or (for_form and _OTHER_CHARSET.search(text)):
        raise _not_utf8()


def _not_utf8() -> Refusal:
    message = N_("The request names a charset that the server doesn’t read. Send UTF-8.")
    return Refusal("bad_message", message)
