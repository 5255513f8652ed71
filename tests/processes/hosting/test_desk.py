from tests.challenges.client import Challenge
from tests.client import CODE, lobby
from tests.server import mastermind
from tests.visitor import Visitor


def test_a_running_servers_pages_follow_the_hosts_commands(own_server):
    server = own_server()
    host, guest = lobby(server, name="Quetzalcoatl")
    host.do("chat", text="Something rude")
    challenge = Challenge.made(server)
    challenge.attempt_by(Visitor(server, host.token), [CODE], name="Quetzalcoatl")
    feed = challenge.watch()
    feed.until(lambda view: view["results"][0]["name"])
    guest.next("chat")
    guest.unread.clear()

    def run(*arguments):
        return mastermind(*arguments, "--yes", "--data-dir", server.data_dir)

    assert run("erase", host.id, "--seat", "blue").returncode == 0
    guest.until(lambda view: view["players"]["blue"]["name"] == "")
    assert guest.next("chat_log")["messages"] == []
    feed.until(lambda view: not view["results"][0]["name"])
    assert run("delete", host.id).returncode == 0
    assert guest.close_code() == 4404
    again = run("delete", host.id)
    assert (again.returncode, "No match or challenge" in again.stderr) == (1, True)
    server.stop()
    for path in server.data_dir.glob("mastermind.sqlite3*"):
        assert b"Quetzalcoatl" not in path.read_bytes()
