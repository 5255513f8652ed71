"""A TCP relay on loopback: a tunnel, or a network that fails."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.sockets, self.silent = [], set()
        self.accepting = True

    def forward_to(self, port):
        self.target = port
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                try:
                    if not self.accepting:
                        raise ConnectionRefusedError
                    far = socket.create_connection(("127.0.0.1", self.target))
                except ConnectionRefusedError:
                    near.close()
                    continue
                self.sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if source not in self.silent:
                    sink.sendall(data)
        if source not in self.silent:
            self._shut(sink)

    def _shut(self, end):
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)

    def go_silent(self):
        """Open connections swallow everything without closing, and new ones fail."""
        self.accepting = False
        self.silent.update(self.sockets)

    def cut(self):
        """Open connections close, and new ones fail."""
        self.accepting = False
        for end in self.sockets:
            self._shut(end)

    def recover(self):
        self.accepting = True

    def close(self):
        for end in (self.listener, *self.sockets):
            self._shut(end)
            end.close()
