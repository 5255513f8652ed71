"""What the server does before a request reaches the site, and a client of another make."""

import re
import subprocess
import sys

from games import limits
from tests.client import Socket, create, http
from tests.server import ROOT


def test_a_body_may_come_in_chunks_but_not_in_crumbs(server):
    def status(chunks):
        body = iter([b'{"name": "A"}', *[b" "] * chunks])
        return http.post(f"{server.url}/api/v1/matches", content=body).status_code

    assert (status(200), status(300)) == (201, 413)


def test_a_socket_message_may_come_in_fragments_but_not_in_crumbs(server):
    socket = Socket(server, create(server)["id"])
    for _ in range(2):
        assert socket.raw(['{"type": "ping"}', *" " * 100])["type"] == "ok"
    socket.connection.send(['{"type": "ping"}', *" " * (limits.MOST_FRAGMENTS - 1)])  # and an end
    assert socket.close_code() == 1009


def test_an_address_is_taken_up_to_its_limit_and_refused_in_the_chosen_language(server):
    url = server.url + "/rules/?".ljust(limits.LONGEST_ADDRESS, "a")
    assert http.get(url).status_code == 200
    asked = [{}, {"Accept-Language": "cs"}, {"Cookie": "a=b; django_language=cs"}]
    replies = [http.get(url + "a", headers=headers) for headers in asked]
    assert [reply.status_code for reply in replies] == [413] * 3
    english, *czech = (reply.json()["message"] for reply in replies)
    assert english != czech[0] == czech[1]


def test_a_header_that_names_a_codec_reaches_no_parser(server):
    multipart = "multipart/form-data; boundary=x"
    for value in (f"{multipart}; charset=hex", f"{multipart}; a*=idna''b", "a/b; a*=zz''%41"):
        reply = http.post(server.url, content=b"--x--", headers={"Content-Type": value})
        assert (reply.status_code, "Send UTF-8" in reply.text) == (400, True)


def test_a_refused_socket_gets_its_error_before_it_is_closed(server):
    socket = Socket(server, "%00")
    assert (socket.next("error")["code"], socket.close_code()) == ("not_found", 4404)


def test_the_documented_client(server):
    [client] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/protocol.md").read_text(), re.S)
    run = subprocess.run([sys.executable, "-c", client, server.url], capture_output=True, text=True)
    assert run.stdout == "1 in place, 2 misplaced\n", run.stderr
