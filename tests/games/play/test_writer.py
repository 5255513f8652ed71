import json

from tests.client import (
    follow,
    get,
    lobby,
    page,
    playing,
)


def test_simultaneous_offers_make_one_match(server):
    players = playing(server)
    players[0].do("resign")
    for socket in players * 2:
        socket.connection.send(json.dumps({"type": "rematch"}))
    assert len({socket.until(lambda view: view["rematch"])["rematch"] for socket in players}) == 1
    assert page(server, "/", players[0]).count('<a href="/m/') == 2


def test_a_forgotten_player_leaves_no_trace_in_the_files(own_server):
    server = own_server()
    host, guest = lobby(server, name="Xanthippe")
    host.do("chat", text="Quetzalcoatl")
    guest.do("chat", text="Hello")
    guest.do("agree", proposal=1)
    rounds = guest.do("resign")["rounds"]
    host.do("forget")
    assert [line["text"] for line in guest.next("chat_log")["messages"]] == ["Hello"]
    view = get(server, host.id, guest.token).json()
    assert (view["players"]["blue"]["name"], view["rounds"]) == ("", rounds)
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("mastermind.sqlite3*"))
    for table in ("games_seat", "games_message"):  # PostgreSQL frees the bytes in its own time
        stored += str(server.sql(f"SELECT * FROM {table}")).encode()
    assert b"Hello" in stored
    assert b"Xanthippe" not in stored
    assert b"Quetzalcoatl" not in stored


def test_forgetting_covers_the_whole_series_and_outlasts_a_resend(server):
    first = lobby(server)
    first[0].do("chat", text="Hi", id=1)
    first[1].do("agree", proposal=1)
    matches = [first]
    for _ in range(2):
        matches[-1][0].do("resign")
        rematch = [socket.do("rematch") for socket in matches[-1]][-1]["rematch"]
        matches.append([follow(server, socket, rematch) for socket in first])
    matches[1][0].do("forget")
    assert [host.current()["players"]["blue"]["name"] for host, _ in matches] == [""] * 3
    first[0].do("chat", text="Hi", id=1)
    assert follow(server, first[1], first[1].id).next("chat_log")["messages"] == []
