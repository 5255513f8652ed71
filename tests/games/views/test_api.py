import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from scoring.rules import FIELDS
from tests.client import create, get, http, join


def test_creating_and_joining(site):
    host = create(site, "  Zoe\u0308 ", preset="classic", rules={"pegs": 5}, seat="red")
    guest = join(site, host["id"], "O’Brien 👩‍👩‍👧")
    assert (host["seat"], guest["seat"]) == ("red", "blue")
    assert host["url"] == guest["url"] == f"{site.url}/m/{host['id']}/"
    view = get(site, host["id"], guest["token"]).json()
    assert (view["phase"], view["you"], view["proposal"]) == ("lobby", "blue", 1)
    assert (view["rules"]["pegs"], view["rules"]["max_same"]) == (5, 5)
    assert set(view["rules"]) == set(FIELDS)
    assert view["players"]["red"].items() >= {"name": "Zoë", "agreed": True, "score": 0}.items()
    assert view["players"]["blue"]["agreed"] is False
    assert get(site, host["id"]).json()["you"] is None


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", "bad_message"),
        (b"[]", "bad_message"),
        (b'{"name": "\xff"}', "bad_message"),
        (b'{"name": "\\ud800"}', "bad_message"),
        (b'{"name": 1}', "bad_message"),
        (b'{"name": "A", "colour": "red"}', "bad_message"),
        (b'{"name": "A", "rules": {"pegs": true}}', "bad_message"),
        (b'{"name": "A", "rules": {"holes": 4}}', "bad_message"),
        (b'{"name": " \\u200b"}', "bad_name"),
        (b'{"name": "A\\u0000"}', "bad_name"),
        (b'{"name": "A\\u202eB"}', "bad_name"),
        (b'{"name": "%s"}' % (b"x" * 31), "bad_name"),
        (b'{"name": "A", "opponent": "daily"}', "bad_message"),
        (b'{"name": "A", "preset": "chess"}', "bad_rules"),
        (b'{"name": "A", "rules": {"colours": 2}}', "bad_rules"),
    ],
)
def test_a_bad_request_names_its_cause(site, body, code):
    reply = http.post(f"{site.url}/api/v1/matches", content=body)
    assert (reply.status_code, reply.json()["code"]) == (400, code)
    assert reply.json()["message"]


def test_unknown_matches_and_tokens(site):
    match, another = create(site), create(site)
    for path, token, status, code in [
        ("A" * 12, None, 404, "not_found"),
        ("x", None, 404, "not_found"),
        (match["id"], another["token"], 401, "bad_token"),
        (match["id"] + "/join", None, 405, "bad_message"),
    ]:
        reply = get(site, path, token)
        assert (reply.status_code, reply.json()["code"]) == (status, code)


@pytest.mark.sql
def test_of_simultaneous_joins_exactly_one_wins(site):
    url = f"{site.url}/api/v1/matches/{create(site)['id']}/join"
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda n: http.post(url, json={"name": f"G{n}"}), range(6)))
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 5
    assert {reply.json().get("code") for reply in replies} == {None, "match_full"}


def test_tokens_are_stored_hashed(site):
    match = create(site)
    stored = site.sql(f"SELECT digest FROM games_credential WHERE match_id = '{match['id']}'")
    assert stored == [(hashlib.sha256(match["token"].encode()).hexdigest(),)]


def test_a_malformed_header_is_no_crash(site):
    headers = {"Content-Type": "application/json; a*=zz''%41"}
    assert http.post(f"{site.url}/api/v1/matches", headers=headers).status_code == 400
