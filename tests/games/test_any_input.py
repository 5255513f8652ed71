"""No input gives a 500, a traceback or a closed socket. The `site` fixture reads the log."""

import json
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.forms import StartForm
from games.protocol import incoming
from scoring.rules import CHOICES, PRESETS, Rules
from tests.client import create, guessing, http

shared = settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
words = st.sampled_from([*PRESETS, *(c for cs in CHOICES.values() for c in cs), "solo", "red"])
texts = words | st.text(st.characters(), max_size=40) | st.sampled_from(["\0", "\ud800", "%s", "٣"])
numbers = st.integers(-1, 8) | st.integers() | st.just(10**40)
scalars = st.none() | st.booleans() | numbers | st.floats() | texts
anything = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=6
)
rules = st.dictionaries(st.sampled_from(Rules.__slots__), numbers | scalars, max_size=3)
pegs = st.lists(st.none() | numbers, min_size=4, max_size=6)
LIKELY = {"rules": rules, "pegs": pegs, "code": pegs}
LIKELY |= dict.fromkeys(("name", "text", "preset", "id", "ref", "seat", "opponent"), texts)


def shaped_like(struct, **fixed):
    """Mostly the right fields with likely values, so that the checks behind the parser get some."""
    fields = {name: LIKELY.get(name, numbers) for name in struct.__struct_fields__}
    likely = st.fixed_dictionaries(fields)
    loose = st.fixed_dictionaries({}, optional={name: s | anything for name, s in fields.items()})
    return (likely | loose).map(lambda message: json.dumps(message | fixed))


commands = st.one_of(
    *(shaped_like(c, type=c.__struct_config__.tag) for c in get_args(incoming.AnyCommand)),
    anything.map(json.dumps),
    st.text(),
    st.binary(),
)


@settings(shared, max_examples=8)
@given(st.lists(commands, min_size=20, max_size=20))
def test_any_frame_gets_one_reply(site, frames):
    players = guessing(site)
    for socket in players:
        for frame in frames:
            assert socket.raw(frame)["type"] in ("ok", "error")
        socket.current()
        assert not [reply for reply in socket.unread if reply["type"] in ("ok", "error")]
        socket.close()


@shared
@given(shaped_like(incoming.NewMatch) | anything.map(json.dumps) | st.binary())
def test_any_api_body(site, body):
    assert http.post(f"{site.url}/api/v1/matches", content=body).status_code in (201, 400)


@pytest.fixture
def match_id(site):
    return create(site)["id"]


printable = st.text(st.characters(min_codepoint=33, max_codepoint=126), max_size=20)
form_fields = st.sampled_from(
    [
        *StartForm.base_fields,
        "agree",
        "token",
        "link",
        "browser",
        "subscription",
        "language",
        "next",
    ]
)
form_values = words | numbers.map(str) | st.text(max_size=35) | st.just("\0")
FORMS = ["/", "/", "/language", "/forget/", "{}join", "{}seat", "{}device"]
FORMS += ["/player/link", "/player/open", "/player/remove", "/push/on", "/push/renew"]
CONTENT_TYPES = [
    "application/x-www-form-urlencoded",
    "multipart/form-data; boundary=x",
    "text/plain",
]


@shared
@given(
    st.sampled_from(FORMS),
    st.dictionaries(form_fields, form_values) | st.binary(),
    st.sampled_from(CONTENT_TYPES),
    st.dictionaries(
        st.sampled_from(["Accept-Language", "Referer", "Host", "Origin"]), printable, max_size=1
    ),
)
def test_any_form(site, match_id, path, form, content_type, headers):
    headers |= {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
    if isinstance(form, bytes):
        body = {"content": form, "headers": headers | {"Content-Type": content_type}}
    else:
        body = {"data": {"name": "Ada", "tuned": "1"} | form, "headers": headers}
    assert http.post(site.url + path.format(f"/m/{match_id}/"), **body).status_code < 500
