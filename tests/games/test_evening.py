"""Rematch, talk, the list of matches, and being forgotten."""

import json
import re

from tests.client import CODE, MISS, Socket, create, get, guessing, http, lobby, play_match, playing


def page(server, path, socket):
    """A page as the holder of a token sees it: a token opens a seat as a cookie too."""
    return http.get(
        server.url + path, headers={"Cookie": f"mastermind_browser={socket.token}"}
    ).text


def follow(server, socket, rematch):
    return Socket(server, rematch, socket.token)


def test_a_rematch_keeps_the_tokens_and_swaps_the_first_breaker(server):
    maker, breaker = playing(server, preset="classic")
    assert maker.refusal("rematch") == "not_allowed"
    maker.do("resign")
    offered = maker.do("rematch", rules={"rows": 8})
    assert maker.do("rematch", rules={"rows": 8}) == offered
    assert breaker.do("rematch")["rematch"] is None
    rematch = breaker.do("rematch", rules={"rows": 8})["rematch"]
    assert maker.do("rematch", rules={"rows": 8})["rematch"] == rematch
    assert maker.refusal("rematch", preset="easy") == "stale"
    view = follow(server, maker, rematch).current()
    assert (view["phase"], view["rules"]["pegs"], view["rules"]["rows"]) == ("playing", 4, 8)
    assert view["you"] == view["rounds"][0]["breaker"] == maker.seat


def test_simultaneous_offers_make_one_match(server):
    players = playing(server)
    players[0].do("resign")
    for socket in players * 2:
        socket.connection.send(json.dumps({"type": "rematch"}))
    assert len({socket.until(lambda view: view["rematch"])["rematch"] for socket in players}) == 1
    assert page(server, "/", players[0]).count('<a href="/m/') == 2


def test_a_late_resend_does_not_redo_an_offer_that_was_turned_down(server):
    first, second = playing(server)
    for offer, turn_down in (("call_off", "play_on"), ("rematch", "no_rematch")):
        offered_at = first.current()["version"]
        declined_at = first.do(offer, version=offered_at)["version"]
        assert first.do(offer, version=offered_at)["version"] == declined_at
        second.do(turn_down, version=declined_at)
        assert first.refusal(offer, version=offered_at) == "stale"
        first.do(offer)
        assert second.refusal(turn_down, version=declined_at) == "stale"
        # One change behind is no resend: it crossed with the other's, and still counts.
        view = second.do(offer, version=second.current()["version"] - 1)
    assert (view["ending"], bool(view["rematch"])) == ("called_off", True)


def test_a_proposal_that_lost_its_place_stays_stale_in_play(server):
    host, guest = lobby(server)
    guest.do("propose", proposal=1, preset="advanced")
    host.do("agree", proposal=2)
    assert guest.refusal("propose", proposal=1, preset="advanced") is None
    assert host.refusal("propose", proposal=1, preset="classic") == "stale"
    assert host.refusal("propose", proposal=2, preset="classic") == "not_allowed"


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


def test_chat_is_kept_for_the_players_alone(server):
    host, guest = lobby(server)
    spectator, before = Socket(server, host.id), host.current()
    for _ in range(2):
        host.do("chat", text=" <b>Ahoj</b> 👋 ", id="a")
    guest.do("chat", text="x" * 300, id="a")
    assert [line["text"] for line in guest.heard("chat")] == ["<b>Ahoj</b> 👋", "x" * 300]
    for text in ("x" * 301, " ", "a\0b", "\u202eabc"):
        assert host.refusal("chat", text=text) == "bad_message"
    assert host.refusal("chat", text="other", id="a") == "stale"
    assert spectator.refusal("chat", text="Hi") == "not_allowed"
    assert host.current() == before
    later = Socket(server, host.id, guest.token).next("chat_log")["messages"]
    assert [line["seat"] for line in later] == ["blue", "red"]
    for watcher in (spectator, Socket(server, host.id)):
        watcher.current()
        assert "Ahoj" not in json.dumps(watcher.frames)
    assert "Ahoj" not in json.dumps(guest.do("agree", proposal=1))


def test_a_draft_reaches_the_maker_alone_and_is_not_stored(server):
    maker, breaker = guessing(server)
    spectator, before = Socket(server, maker.id), breaker.current()
    draft = {"round": 1, "row": 1, "pegs": [3, -1, -1, -1, -1]}
    assert breaker.do("draft", **draft) == before
    assert maker.next("draft") == {"type": "draft", **draft}
    assert maker.refusal("draft", **draft) == "not_allowed"
    assert breaker.refusal("draft", **draft | {"pegs": [9] * 5}) == "bad_row"
    assert spectator.heard("draft") == Socket(server, maker.id, maker.token).heard("draft") == []
    breaker.do("guess", round=1, row=1, pegs=MISS)
    assert breaker.refusal("draft", **draft) == "stale"


def test_a_draft_does_not_reach_a_maker_who_is_still_choosing_the_code(server):
    maker, breaker = playing(server)
    breaker.do("draft", round=1, row=1, pegs=MISS)
    maker.do("set_code", round=1, code=CODE)
    breaker.do("draft", round=1, row=1, pegs=CODE)
    assert [draft["pegs"] for draft in maker.heard("draft")] == [CODE]


def test_either_player_may_leave_a_lobby(server):
    for leaver in (0, 1):
        players = lobby(server)
        assert Socket(server, players[0].id).refusal("leave") == "not_allowed"
        view = players[leaver].do("leave")
        assert (view["phase"], view["ending"], view["winner"]) == ("over", "cancelled", "nobody")
        assert [socket.do("leave")["version"] for socket in players] == [view["version"]] * 2
        assert players[1].refusal("agree", proposal=1) == "not_allowed"
    assert playing(server)[0].refusal("leave") == "not_allowed"


def test_only_an_untaken_invitation_can_be_cancelled(server):
    match = create(server)
    assert Socket(server, match["id"], match["token"]).do("cancel")["ending"] == "cancelled"
    late = http.post(f"{server.url}/api/v1/matches/{match['id']}/join", json={"name": "Bo"})
    assert (late.status_code, late.json()["code"]) == (409, "not_allowed")
    assert lobby(server)[0].refusal("cancel") == "not_allowed"


def test_a_forgotten_player_leaves_no_trace_in_the_files(own_server):
    server = own_server()
    host, guest = lobby(server, name="Xanthippe")
    host.do("chat", text="Quetzalcoatl")
    guest.do("chat", text="Hello")
    guest.do("agree", proposal=1)
    rounds = guest.do("resign")["rounds"]
    host.do("forget")
    assert [line["text"] for line in guest.next("chat_log")["messages"]] == ["Hello"]
    view = get(server, host.id, guest.token).json()
    assert (view["players"]["blue"]["name"], view["rounds"]) == ("", rounds)
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("mastermind.sqlite3*"))
    for table in ("games_seat", "games_message"):  # PostgreSQL frees the bytes in its own time
        stored += str(server.sql(f"SELECT * FROM {table}")).encode()
    assert b"Hello" in stored
    assert b"Xanthippe" not in stored
    assert b"Quetzalcoatl" not in stored


def test_forgetting_covers_the_whole_series_and_outlasts_a_resend(server):
    first = lobby(server)
    first[0].do("chat", text="Hi", id=1)
    first[1].do("agree", proposal=1)
    matches = [first]
    for _ in range(2):
        matches[-1][0].do("resign")
        rematch = [socket.do("rematch") for socket in matches[-1]][-1]["rematch"]
        matches.append([follow(server, socket, rematch) for socket in first])
    matches[1][0].do("forget")
    assert [host.current()["players"]["blue"]["name"] for host, _ in matches] == [""] * 3
    first[0].do("chat", text="Hi", id=1)
    assert follow(server, first[1], first[1].id).next("chat_log")["messages"] == []
