from tests.client import MISS, Socket, guessing
from tests.server import command_with


def test_a_frozen_database_holds_up_neither_an_answer_nor_a_stop(own_server, postgres):
    command = command_with({"games.storage.database": {"PATIENCE_SECONDS": 3}}, STOP_SECONDS=1)
    server = own_server(command=command, DATABASE_URL=postgres.migrated_database())
    _, breaker = guessing(server)
    guess = {"round": 1, "row": 1, "pegs": MISS}
    with postgres.frozen():
        assert breaker.refusal("guess", **guess) == "unavailable"
        assert server.stop() == 1
    assert "Gave up waiting" in server.log
    view = Socket(server.start(), breaker.id, breaker.token).do("guess", **guess)
    assert [row["pegs"] for row in view["rounds"][0]["rows"]] == [MISS]
