"""The limits that Daphne lacks. They must be set in its protocols, before it buffers anything."""

import json
import time
from typing import Any

from daphne import server  # first, since it installs Twisted's reactor

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import RESPONSES, HTTPChannel

from games import limits
from games.limits import request_checks
from games.views.errors import status_of
from mastermind_site.hosting.handler import refusal_body
from scoring.refusal import Refusal

READ_AT_ONCE = 4096  # bytes; parsing a larger read of tiny frames would hold up every match
QUEUED_MESSAGES = 32
LONG_READ_SECONDS = 0.002
LINGER_SECONDS = 2
# The site uses none of these, and a bad one can crash Daphne or keep autobahn busy.
UNUSED_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol", b"Sec-WebSocket-Extensions")


class Request(WebRequest):  # type: ignore[misc]
    """Refuses a large or costly request as soon as it shows, and throws the rest away."""

    received = 0
    lines = 0
    refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse every form on the event loop, for nobody to read.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def count_lines(self, lines: int) -> None:
        self.lines += lines
        if self.lines > limits.MOST_LINES:
            self._refuse(request_checks.too_large())

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # always in memory, never in a temporary file
        if length and length > limits.CUT_OFF:
            self._refuse(request_checks.too_large())

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > limits.CUT_OFF:
            self._refuse(request_checks.too_large())
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        try:  # the handler checks this too, but after Twisted's parsing, and sees no handshake
            request_checks.check_head(request_line[1], self._headers())
        except Refusal as refusal:
            self._refuse(refusal)
        if self.refused:
            self.channel.loseConnection()
            return
        for header in UNUSED_HEADERS:
            self.requestHeaders.removeHeader(header)
        if (self.getHeader(b"Upgrade") or b"").lower() == b"websocket":
            self.content.truncate(0)  # Daphne would take a body for frames, and read it all at once
        if cookies := [header for header in self._headers() if header[0] == b"cookie"]:
            kept = [value for _, value in request_checks.without_unread(cookies)]
            self.requestHeaders.setRawHeaders(b"Cookie", kept)
        super().requestReceived(*request_line)

    def _headers(self) -> list[request_checks.Header]:
        given = self.requestHeaders.getAllRawHeaders()
        return [(name.lower(), value) for name, values in given for value in values]

    def _refuse(self, refusal: Refusal) -> None:
        if self.refused:
            return
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        status = status_of(refusal)
        body = json.dumps(refusal_body(self._headers(), refusal)).encode()
        self.transport.write(
            b"HTTP/1.1 %d %s\r\nContent-Type: application/json\r\nConnection: close\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (status, RESPONSES[status], len(body), body)
        )
        # Closing at once would reset the connection before the client had read the answer.
        self.transport.loseWriteConnection()
        server.twisted_loop.call_later(LINGER_SECONDS, self.transport.abortConnection)


class Channel(HTTPChannel):
    """Counts a request's lines, since Twisted takes a step for each folded line and each chunk."""

    def lineReceived(self, line: bytes) -> None:
        for request in self.requests[-1:]:
            request.count_lines(1)
            if request.refused:
                self.setRawMode()  # type: ignore[no-untyped-call]
                return
        super().lineReceived(line)  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        for request in self.requests[-1:]:
            if self.length is None and not self._handlingRequest:  # in a chunked body
                request.count_lines(data.count(b"\r\n"))
            if request.refused:
                return
        super().rawDataReceived(data)


class Factory(HTTPFactory):  # type: ignore[misc]
    protocol = Channel

    def buildProtocol(self, addr: object) -> Any:
        channel = super().buildProtocol(addr)
        channel.requestFactory = Request
        return channel


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Reads no faster than the site answers, and drops a client that doesn't read."""

    unread: int | None = None  # bytes sent since the client stopped keeping up
    fragments = 0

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

    def check_timeouts(self) -> None:
        # Daphne times its pings by the wall clock, and would send none after that is set back.
        self.last_ping: float = min(self.last_ping, time.time())
        super().check_timeouts()

    def _backlogged(self) -> bool:
        return bool(self.application_queue.qsize() > QUEUED_MESSAGES)

    def _read_on(self) -> None:
        if self.state == self.STATE_OPEN and self._backlogged():
            server.twisted_loop.call_later(0.05, self._read_on)
        elif self.state != self.STATE_CLOSED:
            self.transport.resumeProducing()

    def onMessageBegin(self, isBinary: bool) -> None:
        super().onMessageBegin(isBinary)
        self.fragments = 0

    def onMessageFrameBegin(self, length: int) -> None:
        # Autobahn's own limit would also apply to what we send.
        super().onMessageFrameBegin(length)
        self.fragments += 1
        too_large = self.message_data_total_length > limits.CUT_OFF
        if (too_large or self.fragments > limits.MOST_FRAGMENTS) and not self.failedByMe:
            self._fail_connection(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, "too_large")

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.unread is not None:
            if self.unread > limits.UNREAD:
                self.dropConnection(abort=True)
                return
            self.unread += len(data)
        # Twisted would first ask the event loop whether the socket has room, as it nearly always
        # has. Writing at once saves a move over a tenth of its CPU.
        transport = self.transport
        if self.state == self.STATE_OPEN and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data  # Twisted reports the failure
        if data:
            super().sendData(data, *args, **kwargs)

    # Twisted calls these as its send buffer fills and drains.

    def pauseProducing(self) -> None:
        self.unread = self.unread or 0

    def resumeProducing(self) -> None:
        self.unread = None

    def stopProducing(self) -> None:
        pass
