import pytest
from django.test import Client

MATCH, TOKEN = "/m/AAAAAAAAAAAA/", "a-b_" * 8
TAILS = [")", ",", ".", ").", "!", "%3F", "'", "%22", "%3E", "*", "_", "%20", "%20come%20play"]
TAILS += ["%0A", "%C2%A0", "%E2%80%8B", "%E2%80%9D", "%E3%80%82", "%F0%9F%99%82", "](http://a/b)"]


@pytest.mark.parametrize("page", [MATCH, f"{MATCH}rounds/2/review/"])
def test_what_follows_a_link_in_a_sentence_is_dropped(client, page):
    cut = [start + tail for start in (page, page[:-1]) for tail in TAILS]
    for path in (*cut, page + "/", page[:-1]):
        assert client.get(path).get("Location") == page, path


@pytest.mark.parametrize("page", ["/", "/rules/", "/solo/"])
def test_what_follows_the_sites_own_address_is_dropped(client, page):
    cut = [start + tail for start in (page, page[:-1] or page) for tail in (")", ".", ",%20")]
    assert {client.get(path).url for path in cut} == {page}


def test_an_escaped_fragment_is_one_again(client):
    assert client.get(f"{MATCH}%23seat={TOKEN}).").url == f"{MATCH}#seat={TOKEN}"


def test_other_addresses_are_still_not_found(client):
    others = [MATCH[:-2] + ".", MATCH[:-1] + "A/", MATCH + "nothing", "/.env"]
    for path in (*others, f"{MATCH}rounds/{'9' * 4000}/review/"):
        assert client.get(path).status_code == 404, path


def test_a_device_link_works_with_a_full_stop_on_its_token(site, client):
    url = client.post("/", {"name": "Ada"}).url
    token = client.post(url + "device").json()["url"].partition("#seat=")[2]
    assert Client().post(url + "seat", {"token": token + ")."}).json() == {"seat": "blue"}
    assert Client().post(url + "seat", {"token": token[:-1] + "."}).status_code == 401
