import json

from tests.client import (
    Socket,
    lobby,
)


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
