from pathlib import Path

import pytest
from django.db import connection

from tests.client import follow, get, lobby


def test_a_forgotten_player_leaves_no_trace_in_the_files(site):
    host, guest = lobby(site, name="Xochiquetzal")
    host.do("chat", text="Huitzilopochtli")
    guest.do("chat", text="Hello")
    guest.do("agree", proposal=1)
    rounds = guest.do("resign")["rounds"]
    host.do("forget")
    assert [line["text"] for line in guest.next("chat_log")["messages"]] == ["Hello"]
    view = get(site, host.id, guest.token).json()
    assert (view["players"]["blue"]["name"], view["rounds"]) == ("", rounds)
    files = [Path(connection.settings_dict["NAME"] + end) for end in ("", "-wal")]
    stored = b"".join(path.read_bytes() for path in files if path.exists())
    for table in ("games_seat", "games_message"):  # PostgreSQL frees the bytes in its own time
        stored += str(site.sql(f"SELECT * FROM {table}")).encode()
    assert b"Hello" in stored
    assert b"Xochiquetzal" not in stored
    assert b"Huitzilopochtli" not in stored


@pytest.mark.sql
def test_forgetting_covers_the_whole_series_and_outlasts_a_resend(site):
    first = lobby(site)
    first[0].do("chat", text="Hi", id=1)
    first[1].do("agree", proposal=1)
    matches = [first]
    for _ in range(2):
        matches[-1][0].do("resign")
        rematch = [socket.do("rematch") for socket in matches[-1]][-1]["rematch"]
        matches.append([follow(site, socket, rematch) for socket in first])
    matches[1][0].do("forget")
    assert [host.current()["players"]["blue"]["name"] for host, _ in matches] == [""] * 3
    first[0].do("chat", text="Hi", id=1)
    assert follow(site, first[1], first[1].id).next("chat_log")["messages"] == []
