"""Against the clock."""

import re

from tests.browser import axe
from tests.browser.screens import IS_ON_TOP
from tests.browser.waiting import expect
from tests.client import CODE, MISS, clocks, eventually, guessing, pass_time

COUNT_TONES = """window.tones = 0;
    OscillatorNode.prototype.start = () => window.tones++;
    OscillatorNode.prototype.stop = () => {}"""


def own_clock(player):
    return player(".player.own .clock")


def sleeps(player, socket, until):
    """The server's clock runs on to so many seconds. The page's own timers know nothing of it."""
    pass_time(socket.server, clocks(socket)[0]["time_left"] - until)
    eventually(lambda: clocks(socket)[0]["time_left"] <= until)
    player.comes_back()


def test_a_whole_match_against_the_clock(visitor, server):
    host, guest = visitor(), visitor()
    host.go("/new/")
    host.choose("turns", "[value=together]").choose("clock", "[name=minutes][value='10']").done()
    host("[name=name]").fill("Ada")
    host.press("Get the link")
    link = host("#invite-link").input_value()
    expect(guest.open(link)("#proposal .special")).to_be_in_viewport(ratio=1)
    expect(guest("#proposal .special")).to_have_text("Against the clock: 10:00 for each code")
    guest.accept(link)
    expect(guest(".clock")).to_have_text(["10:00", "10:00"])
    for pair in range(3):
        for player in (host, guest):
            player.submit("code", CODE)
        host.submit("guess", CODE)
        guest.submit("guess", MISS)
        expect(host(".player:not(.own) .clock.running")).to_have_text(re.compile(r"9:\d\d"))
        if pair:
            guest.submit("guess", CODE)
        else:
            pass_time(server, 600)
            guest.says("You ran out of time.")
            expect(own_clock(guest)).to_have_text("0:00")
        for player in (host, guest):
            player.at("end")
            if pair < 2:
                player.offers("Hide your code")
            player.next_round(last=pair == 2)
    expect(host("#verdict")).to_have_text("You win!")
    expect(guest("#race")).to_have_accessible_name("Ada: 36 holes. You: 24 holes.")


def the_clock_is_the_servers_and_warns_in_every_way(player, server):
    maker, breaker = guessing(server, rules={"clock": 600, "keys": "automatic"})
    player.page.add_init_script(COUNT_TONES)
    player.set_system_time("2001-01-01")
    player.sit(breaker).submit("guess", MISS)
    expect(own_clock(player)).to_have_text(re.compile(r"9:[45]\d"))
    sleeps(player, breaker, until=410)
    expect(own_clock(player)).to_have_text(re.compile(r"6:\d\d"))
    player.page.reload()
    expect(own_clock(player)).to_have_text(re.compile(r"6:\d\d"))

    player.place([0])  # a browser plays no sound before a tap
    maker.do("call_off")
    expect(player("#notice")).to_contain_class("showing")
    assert own_clock(player).evaluate(IS_ON_TOP)
    maker.do("play_on")
    tones = player.page.evaluate("tones")
    sleeps(player, breaker, until=10)
    expect(player(".player.own .clock.low")).to_have_text(re.compile(r"\d\.\d"))
    expect(player("#announcer")).to_contain_text(re.compile(r"\d+ seconds left!"))
    assert player.page.evaluate("tones") > tones
    assert axe.violations(player.page) == {}


def test_a_slow_player_is_warned_by_the_servers_clock_and_can_be_claimed_against(visitor, server):
    waiting, slow = visitor(), visitor()
    the_clock_is_the_servers_and_warns_in_every_way(slow, server)

    maker, breaker = guessing(server, rules={"clock": 600})
    pass_time(server, 601)
    eventually(lambda: clocks(maker)[0]["claim_in"] == 0)
    slow.sit(breaker).says("may claim the match!")
    waiting.sit(maker).offers("Claim the win")
    waiting.move_on()
    waiting.click("#confirm [value=yes]")
    expect(slow("#verdict-detail")).to_have_text("You took too long to move.")
    expect(waiting("#verdict")).to_have_text("You win!")
