import re

from tests.client import (
    CODE,
    follow,
    http,
    page,
    play_match,
    playing,
)


def test_the_rivalry_runs_on_through_rematches(server):
    first = playing(server)
    play_match(*first)
    rematch = [socket.do("rematch") for socket in first][-1]["rematch"]
    loser, winner = (follow(server, socket, rematch) for socket in first)
    winner.do("set_code", round=1, code=CODE)
    loser.do("give_up", round=1)
    loser.do("resign")
    figures = re.findall(r"<td>([\d.]+)</td>", page(server, f"/m/{rematch}/rivalry", winner))
    assert figures == ["2", "0", "2.0", "5.7"]  # the loser took 2, 2 and 13 rows
    assert http.get(f"{server.url}/m/{rematch}/rivalry").status_code == 409
