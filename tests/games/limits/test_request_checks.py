import pytest

from games import limits
from tests.client import Socket, create, get, http

CSRF = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
MULTIPART, FORM = "multipart/form-data; boundary=x", "application/x-www-form-urlencoded"
CODECS = ["hex", "idna", "punycode", "rot13", "zlib", "utf-7", "unicode_escape", "undefined"]


def part(value=b"Ada", more=""):
    head = f'--x\r\nContent-Disposition: form-data; name="name"{more}\r\n\r\n'
    return head.encode() + value + b"\r\n"


def post(site, content_type, body, path="/", **headers):
    headers |= CSRF | {"Content-Type": content_type.encode("latin-1")}
    return http.post(site.url + path, content=body, headers=headers)


@pytest.mark.parametrize("codec", CODECS)
def test_a_form_in_a_codec_that_is_no_charset_is_refused(site, codec):
    ways = [f"charset={codec}", f'CHARSET = "{codec}"', f"charset\xa0={codec}"]
    ways += [f"charset*=utf-8''{codec}", f"charset*0={codec}", f"a*={codec}''b"]
    for way in (*ways, f"charset=utf-8; charset={codec}"):
        replies = [
            post(site, f"{MULTIPART}; {way}", part() + b"--x--"),
            post(site, f"{FORM}; {way}", b"name=Ada"),
        ]
        if way.isascii():
            own = part(more=f"\r\nContent-Type: text/plain; {way}")
            replies.append(post(site, MULTIPART, own + b"--x--"))
        assert {(r.status_code, "Send UTF-8" in r.text) for r in replies} == {(400, True)}, way
    accept = f"text/html; a*={codec}''b"
    assert post(site, FORM, b"language=cs", "/language", Accept=accept).status_code == 400


@pytest.mark.parametrize("charset", ["UTF-8", "windows-1250", "ISO-8859-2"])
def test_a_form_in_a_real_charset_is_read(site, charset):
    name = "Žofie charset=hex;*"
    own = part(name.encode(charset), f"\r\nContent-Type: text/plain; charset={charset}")
    reply = post(site, f'{MULTIPART}; charset="{charset}"', own + b"--x--")
    view = get(site, reply.headers["Location"].split("/")[2]).json()
    assert view["players"]["blue"]["name"] == name


def test_the_api_reads_utf8_whatever_its_header_says(site):
    reply = post(site, "application/json; charset=hex", b'{"name": "A"}', "/api/v1/matches")
    assert reply.status_code == 201


def test_items_are_taken_up_to_their_limits(site):
    def statuses(over):
        fields, address = limits.MOST_FIELDS + over, limits.LONGEST_ADDRESS + over
        replies = [
            post(site, FORM, "&".join(["name=Ada"] * fields)),
            post(site, FORM, "name=Ada" + "%20" * (limits.MOST_ESCAPES + over)),
            post(site, MULTIPART, part() * fields + b"--x--"),
            http.get(f"{site.url}/rules/?" + "&".join(["a=1"] * fields)),
            http.get(site.url + "/rules/?".ljust(address, "a")),
        ]
        return [reply.status_code for reply in replies]

    assert statuses(0) == [302, 302, 302, 200, 200]
    assert statuses(1) == [413] * 5


def test_a_refusal_is_in_the_chosen_language(site):
    url = f"{site.url}/?{'a' * 5000}"
    asked = [{}, {"Accept-Language": "cs"}, {"Cookie": "a=b; django_language=cs"}]
    english, *czech = (http.get(url, headers=headers).json()["message"] for headers in asked)
    assert english != czech[0] == czech[1]


def test_other_sites_cookies_on_the_same_host_cost_no_seat(site):
    match = create(site)
    others = [f"app{number}={'x' * 40}" for number in range(178)] + ['json="{\\"a\\": 1}"']
    headers = {"Cookie": "; ".join([*others, f"mastermind_browser={match['token']}"])}
    assert '"you": "blue"' in http.get(match["url"], headers=headers).text
    assert Socket(site, match["id"], headers=headers | {"Origin": site.url}).seat == "blue"
