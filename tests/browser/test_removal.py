from tests.browser.waiting import expect
from tests.challenges.client import Challenge
from tests.client import guessing
from tests.server import mastermind


def test_nothing_of_what_the_host_deletes_stays_on_show(visitor, server):
    challenge, (maker, breaker) = Challenge.made(server, "Rude"), guessing(server)
    projector, player = visitor(), visitor().sit(breaker)
    projector.go(f"{challenge.path}projector/")
    projector.connected()
    player.click("#open-talk")
    maker.do("chat", text="Something rude")
    expect(player("#announcer")).to_contain_text("Something rude")
    for id in (challenge.id, maker.id):
        assert mastermind("delete", id, "--yes", "--data-dir", server.data_dir).returncode == 0
    expect(projector("h1")).to_have_text("The host has removed this page")
    expect(player("#verdict")).to_have_text("This match has been removed")
    expect(player("dialog[open]")).to_have_count(0)
    expect(player(".players .name")).to_have_text(["Blue", "Red"])
    expect(player("#announcer")).not_to_contain_text("rude")
