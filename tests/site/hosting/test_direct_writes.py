from autobahn.websocket.protocol import TrafficStats
from twisted.internet.abstract import FileDescriptor
from twisted.internet.testing import MemoryReactor

from mastermind_site.hosting.connections import Socket


class Transport(FileDescriptor):
    """Twisted's own buffering, over a socket with room for so many bytes."""

    connected, room, sent = True, 0, b""

    def writeSomeData(self, data):
        taken = bytes(data[: self.room])
        self.sent, self.room = self.sent + taken, self.room - len(taken)
        return len(taken)


def test_a_frame_goes_out_at_once_but_never_ahead_of_one_that_waits():
    socket = Socket()
    socket.state, socket.send_queue = socket.STATE_OPEN, []
    socket.peer, socket.logOctets = "", False
    socket.trafficStats = TrafficStats()
    transport = socket.transport = Transport(MemoryReactor())
    transport.room = 8
    for frame in (b"first ", b"second "):
        socket.sendData(frame)
    assert transport.sent == b"first se"
    transport.room = 2
    socket.sendData(b"third ")
    transport.doWrite()
    transport.room = 100
    socket.sendData(b"fourth")
    transport.doWrite()
    assert transport.sent == b"first second third fourth"
