"""Channels calls no `disconnect` for a consumer that fails or is cancelled."""

import asyncio

import pytest

from games.consumers.match import MatchConsumer
from games.realtime import rooms
from tests.client import Socket, lobby


def ending_of(socket):
    """Wait for its consumer's task."""
    task = socket.connection.communicator.future
    socket.server.run(asyncio.wait([task]))
    socket.connection.closed_with = 1006  # nothing is left to close
    return task


def fail(socket):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(MatchConsumer, "receive_json", lambda consumer, content: 1 / 0)
        socket.connection.send('{"type": "ping"}')
        assert isinstance(ending_of(socket).exception(), ZeroDivisionError)


def cancel(socket):
    socket.server.loop.call_soon_threadsafe(socket.connection.communicator.future.cancel)
    assert ending_of(socket).cancelled()


@pytest.mark.parametrize(("end", "logged"), [(fail, 1), (cancel, 0)])
def test_a_socket_that_ends_abruptly_leaves_its_room_and_is_counted_out(
    site, settings, caplog, end, logged
):
    settings.MOST_SOCKETS = 2
    host, guest = lobby(site)
    assert Socket(site, host.id).close_code() == 4503
    guest.current()
    host.sees_leave(lambda: end(guest))
    assert [each.seat for each in rooms.occupied()[host.id].listeners] == [host.seat]
    assert Socket(site, host.id, guest.token).next("state", "error")["type"] == "state"
    assert caplog.text.count(f"{host.id}' failed") == logged
