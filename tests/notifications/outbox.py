"""A server's outbox, as its database shows it."""

from tests.client import Socket, eventually, playing


def notices(server, match_id, columns="kind"):
    return server.sql(f"SELECT {columns} FROM notifications_notice WHERE match_id = '{match_id}'")


def settled(server, match_id, *devices):
    """Wait until nothing is owed. These devices must have got no more than was taken from them."""
    eventually(lambda: not notices(server, match_id))
    assert [device.requests.qsize() for device in devices] == [0] * len(devices)


def comes_back(socket):
    again = Socket(socket.server, socket.id, socket.token)
    again.until(bool)
    return again


def away_breaker(site, device):
    """The maker's socket, and the closed one of a subscribed breaker who waits for the code."""
    maker, breaker = playing(site)
    device.subscribe(site, breaker.id, breaker.token)
    breaker.close()
    return maker, breaker
