import pytest

from games.models import Seat
from games.realtime import last_seen, rooms
from tests.client import MISS, Socket, guessing, lobby


def test_a_hidden_page_is_away_but_still_has_its_socket(site):
    maker, breaker = guessing(site)
    maker.do("visibility", hidden=True)
    presence = breaker.next("presence", hidden=[maker.seat])
    assert (presence["online"], list(presence["last_seen"])) == (["blue", "red"], [maker.seat])
    breaker.do("guess", round=1, row=1, pegs=MISS)
    site.now += 10
    assert breaker.refusal("auto_keys", round=1) == "not_allowed"
    tab = Socket(site, maker.id, maker.token)
    assert tab.next("presence") == {"type": "presence", "online": ["blue", "red"]}
    breaker.unread.clear()
    tab.close()
    assert breaker.next("presence", hidden=[maker.seat])


@pytest.mark.sql
def test_only_the_friend_learns_when_a_player_was_last_seen(site):
    host, guest = lobby(site)
    site.run(last_seen.store_noted())
    assert [seat.seen_at.timestamp() for seat in Seat.objects.all()] == [site.now] * 2
    site.now += 100
    for socket in (host, guest):
        socket.close()
    site.run(last_seen.store_noted())
    site.now += 3 * 3600
    assert Socket(site, host.id, host.token).next("presence")["last_seen"] == {"red": 3 * 3600}
    assert "last_seen" not in Socket(site, host.id).next("presence")


def test_a_player_who_stays_is_noted_before_they_leave(site):
    host, guest = lobby(site)
    guest.do("visibility", hidden=True)
    site.run(last_seen.store_noted())
    site.now += 100
    site.run(rooms.note_who_is_here())
    site.run(last_seen.store_noted())
    ago = {seat.colour: site.now - seat.seen_at.timestamp() for seat in Seat.objects.all()}
    assert ago == {host.seat: 0, guest.seat: 100}
