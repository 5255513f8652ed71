from datetime import UTC, datetime, timedelta

from tests.client import MISS, Socket, age_rows, eventually, guessing, lobby


def test_a_hidden_page_is_away_but_still_has_its_socket(server):
    maker, breaker = guessing(server)
    maker.do("visibility", hidden=True)
    presence = breaker.next("presence", hidden=[maker.seat])
    assert (presence["online"], list(presence["last_seen"])) == (["blue", "red"], [maker.seat])
    breaker.do("guess", round=1, row=1, pegs=MISS)
    age_rows(breaker, 10)
    assert breaker.refusal("auto_keys", round=1) == "not_allowed"
    tab = Socket(server, maker.id, maker.token)
    assert tab.next("presence") == {"type": "presence", "online": ["blue", "red"]}
    breaker.unread.clear()
    tab.close()
    assert breaker.next("presence", hidden=[maker.seat])


def test_only_the_friend_learns_when_a_player_was_last_seen(server):
    host, guest = lobby(server)
    seats = f"games_seat WHERE match_id = '{host.id}'"
    eventually(lambda: (None,) not in server.sql(f"SELECT seen_at FROM {seats}"))
    then = (datetime.now(UTC) - timedelta(hours=3)).isoformat(" ")
    if "DATABASE_URL" not in server.env:
        then = then.removesuffix("+00:00")

    def set_back():
        server.sql(f"UPDATE {seats.replace('WHERE', f'SET seen_at = {then!r} WHERE')}")

    set_back()
    [long_ago] = set(server.sql(f"SELECT seen_at FROM {seats}"))
    for socket in (host, guest):
        socket.close()
    eventually(lambda: long_ago not in server.sql(f"SELECT seen_at FROM {seats}"))
    set_back()
    seen = Socket(server, host.id, host.token).next("presence")["last_seen"]
    assert 3 * 3600 <= seen["red"] < 3 * 3600 + 60
    assert "last_seen" not in Socket(server, host.id).next("presence")
