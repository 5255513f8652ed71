"""A server's outbox, as its database shows it."""

from tests.client import Socket, eventually, playing


def notices(server, match_id, columns="kind"):
    return server.sql(f"SELECT {columns} FROM notifications_notice WHERE match_id = '{match_id}'")


def settled(server, match_id, *devices):
    """Wait until nothing is owed. These devices must have got no more than was taken from them."""
    eventually(lambda: not notices(server, match_id))
    assert [device.requests.qsize() for device in devices] == [0] * len(devices)


def make_due(server, match_id):
    """As if every wait had passed."""
    here = f"WHERE match_id = '{match_id}'"
    owed = f"SELECT subscription_id FROM notifications_notice {here}"
    server.sql(f"UPDATE notifications_subscription SET quiet_until = 0 WHERE id IN ({owed})")
    back = "due_at = due_at - 99999, claimed_until = claimed_until - 99999"
    server.sql(f"UPDATE notifications_notice SET {back} {here}")


def goes_away(socket, friend):
    """Close a socket, and wait until the friend's process knows."""
    friend.next("presence", online=["blue", "red"])
    friend.current()
    friend.unread.clear()
    socket.close()
    friend.next("presence", online=[friend.seat])


def comes_back(socket):
    again = Socket(socket.server, socket.id, socket.token)
    again.until(bool)
    return again


def away_breaker(server, device, other_server=None):
    """The maker's socket, and the closed one of a subscribed breaker who waits for the code."""
    maker, breaker = playing(server, other_server)
    device.subscribe(server, breaker.id, breaker.token)
    goes_away(breaker, maker)
    return maker, breaker
