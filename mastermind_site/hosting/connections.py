"""The limits that Daphne lacks. They must be set in its protocols, before it buffers anything."""

import json
import time
from typing import Any

from daphne import server  # first, since it installs Twisted's reactor

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.http import HttpRequest

from games import limits
from games.limits import sizes
from games.views.errors import error_body

READ_AT_ONCE = 4096  # bytes; parsing a larger read of tiny frames would hold up every match
QUEUED_MESSAGES = 32
LONG_READ_SECONDS = 0.002
LINGER_SECONDS = 2


class Request(WebRequest):  # type: ignore[misc]
    """Refuses a large body as soon as it shows, and throws the rest away."""

    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # always in memory, never in a temporary file
        if length and length > limits.CUT_OFF:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > limits.CUT_OFF and not self.refused:
            self._refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            self.channel.loseConnection()
            return
        for header in (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol"):  # unused, and can crash it
            self.requestHeaders.removeHeader(header)
        super().requestReceived(*request_line)

    def _refuse(self) -> None:
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        asking = HttpRequest()
        language = self.getHeader(b"Accept-Language") or b""
        asking.META["HTTP_ACCEPT_LANGUAGE"] = language.decode("latin-1")
        body = json.dumps(error_body(asking, sizes.too_large())).encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing at once would reset the connection before the client had read the answer.
        server.twisted_loop.call_later(LINGER_SECONDS, self.transport.abortConnection)


class Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory = Request
        return channel


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Reads no faster than the site answers, and drops a client that doesn't read."""

    unread: int | None = None  # bytes sent since the client stopped keeping up

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.bufferSize = READ_AT_ONCE
        self.transport.unregisterProducer()  # the HTTP channel of the handshake
        self.transport.registerProducer(self, True)

    def dataReceived(self, data: bytes) -> None:
        start = time.thread_time()
        super().dataReceived(data)
        took = time.thread_time() - start
        if self.state == self.STATE_OPEN and (took > LONG_READ_SECONDS or self._backlogged()):
            self.transport.pauseProducing()
            server.twisted_loop.call_later(min(10 * took, 0.1), self._read_on)

    def _backlogged(self) -> bool:
        return bool(self.application_queue.qsize() > QUEUED_MESSAGES)

    def _read_on(self) -> None:
        if self.state == self.STATE_OPEN and self._backlogged():
            server.twisted_loop.call_later(0.05, self._read_on)
        elif self.state != self.STATE_CLOSED:
            self.transport.resumeProducing()

    def onMessageFrameBegin(self, length: int) -> None:
        # Autobahn's own limit would also apply to what we send.
        super().onMessageFrameBegin(length)
        if self.message_data_total_length > limits.CUT_OFF and not self.failedByMe:
            self._fail_connection(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, "too_large")

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.unread is not None:
            if self.unread > limits.UNREAD:
                self.dropConnection(abort=True)
                return
            self.unread += len(data)
        super().sendData(data, *args, **kwargs)

    # Twisted calls these as its send buffer fills and drains.

    def pauseProducing(self) -> None:
        self.unread = self.unread or 0

    def resumeProducing(self) -> None:
        self.unread = None

    def stopProducing(self) -> None:
        pass
