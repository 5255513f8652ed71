"""What the home page costs as a player's friends grow, and how soon it follows an invitation.

python -m benchmarks.friends
"""

import statistics
import time
from contextlib import ExitStack

from benchmarks import load
from benchmarks.moves import ROUNDS, STORED, fresh
from tests.server import Server
from tests.visitor import COOKIE, Home, Visitor

SIZES = ((1, 1), (10, 10), (200, 1), (1, 1000))  # friends, and matches with each
INVITATIONS = 20


def with_friends(server: Server, friends: int, matches: int) -> tuple[Visitor, Visitor, str]:
    """A player, their last friend, and a match of those two."""
    player = Visitor(server)
    for number in range(friends):
        friend = Visitor(server)
        for _ in range(matches):
            friend.accept(match_id := player.start(), f"Friend {number}")
            socket = friend.socket(match_id)
            socket.do("resign")
            socket.close()
    return player, friend, match_id


def home_ms(server: Server, player: Visitor) -> float:
    cookie = f"{COOKIE}={player.cookies[COOKIE]}"
    return 1000 * statistics.median(load.home_pages(server, cookie, 20).cpu for _ in range(ROUNDS))


def invitation_ms(server: Server) -> float:
    """From the tap on Play until the friend's home page has been told, and has fetched itself."""
    player, friend, match_id = with_friends(server, 1, 1)
    home = Home(friend)
    home.next("state")
    time.sleep(1)  # the socket's own first looks
    started = time.perf_counter()
    player.post(f"/friends/{match_id}/play/")
    home.next("state")
    assert "invites you" in friend.get("/").text
    took = time.perf_counter() - started
    home.close()
    return 1000 * took


def main() -> None:
    with ExitStack() as stack:
        server = fresh(stack)
        players = {size: with_friends(server, *size)[0] for size in SIZES}
        few = {size: home_ms(server, player) for size, player in players.items()}
        times = [invitation_ms(server) for _ in range(INVITATIONS)]
        load.multiply(server, STORED)
        for (friends, matches), player in players.items():
            print(
                f"CPU of the home page, {friends} friends × {matches} matches: "
                f"{few[friends, matches]:.0f} ms; with {STORED} stored matches "
                f"{home_ms(server, player):.0f} ms"
            )
    print(f"an invitation shows after {statistics.median(times):.0f} ms, at most {max(times):.0f}")


if __name__ == "__main__":
    main()
