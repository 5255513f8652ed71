"""The figures of docs/limits.md for sizes, rates and sockets. The modules here enforce them."""

LONGEST_MESSAGE = 16 * 1024  # bytes in a socket message
CUT_OFF = 64 * 1024  # bytes in an HTTP body, or in a socket message that is not even read
UNREAD = 1024 * 1024  # bytes waiting for a client that doesn't read

# Parsing costs far more for each item than for each byte, so items are counted first.
LONGEST_ADDRESS = 4096  # bytes of path and query
MOST_HEADERS = 100
MOST_HEADER_ITEMS = 300  # commas and semicolons in all headers; a browser keeps 180 cookies
LONGEST_TYPE = 300  # bytes in a Content-Type, or in the headers of a form's part
MOST_TYPE_ITEMS = 8  # parameters and lines in those
MOST_FIELDS = 50  # in a form or a query
MOST_ESCAPES = 6000  # percent signs in a form
MOST_LINES = 500  # in a request's head and chunked body, where a chunk takes two
MOST_FRAGMENTS = 128  # of a socket message

# Each rate is so many a second, and so many in one burst. One address may be a whole school.
STORED = {
    "new": ((200 / 60, 200), (3000 / 3600, 3000)),  # matches, links and the like
    "attempt": ((3000 / 3600, 3000),),  # a class of 60 needs 1,980 for the lesson and 30 codes
}
COMMANDS_PER_SOCKET = (20, 200)
COMMANDS_PER_CLIENT = (300, 1000)
REQUESTS_PER_CLIENT = (60, 3000)
FILES_PER_CLIENT = (500, 10_000)
FORGETS_PER_CLIENT = (1, 200)  # each looks through a whole series, however often it has before
READS_PER_CLIENT = (10_000, 300_000)  # rows of players' histories, which can be very long
FEW_MATCHES = 2  # a client with more going shares a solver process only with its like
REFUSAL_PAUSE = 0.002  # seconds between one client's refusals
LONGEST_PAUSE = 1
CLIENTS_REMEMBERED = 10_000

REQUESTS_AT_ONCE = 2

SOCKETS_PER_CLIENT = 400
SOCKETS_PER_SEAT = 20
SPECTATORS = 200

LAST_ANSWER_SECONDS = 5  # for a request in hand when the server is stopped
STOP_SECONDS = 15
