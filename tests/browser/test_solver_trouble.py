"""What a player is told while a real helper process is paused, or dies."""

from tests.browser.waiting import expect
from tests.client import CODE, seated
from tests.reviews import ask_without_waiting, command_with_deadline, finished_round, paused_solver


def test_the_player_is_told_while_the_solver_is_slow_unreachable_or_restarting(
    visitor, own_server, relay
):
    server = own_server(command=command_with_deadline(600, 0))
    player = visitor(at=f"http://phone.test:{relay.forward_to(server.port).port}").stop_the_clock()
    socket = seated(server, opponent="expert", rules={"turns": "together"})
    rounds = socket.until(lambda view: "guessing" in [r["phase"] for r in view["rounds"]])["rounds"]
    mine, computers = (
        next(r["number"] for r in rounds if r["breaker"] == seat) for seat in ("blue", "red")
    )
    socket.do("guess", round=mine, row=1, pegs=[0] * 5)
    socket.do("give_up", round=mine)
    warming = seated(server, opponent="steady", rules={"turns": "together"})
    for round in warming.current()["rounds"]:
        warming.send("set_code", round=round["number"], code=CODE)
    warming.until(lambda view: any(round["rows"] for round in view["rounds"]))
    review = player.new_tab()
    progress = review.locator("#explanation")

    def progresses_to(text):
        player.hurry_until(progress.filter(has_text=text).count)

    with paused_solver(server) as helpers:
        socket.do("set_code", round=computers, code=CODE)
        player.sit(socket)
        ask_without_waiting(server, finished_round(server))
        review.goto(f"{player.origin}/m/{socket.id}/rounds/{mine}/review/")
        expect(progress).to_have_text("Waiting for its turn. Reviews ahead of yours: 1.")
        expect(progress).to_be_in_viewport(ratio=1)
        player.hurry_to("#status", "The computer is taking longer than usual.")
        relay.cut()
        progresses_to("The server can’t be reached. Trying again…")
        relay.recover()
        restarting = {"status": 202, "json": {"state": "restarting", "ahead": 0}}
        review.route("**/api/**/review", lambda route: route.fulfill(**restarting))
        progresses_to("The solver is being restarted.")
        review.unroute("**/api/**/review")
        for helper in helpers:
            helper.kill()
    progresses_to("Row 1")
    player.hurry_until(player.rows().count)
    expect(player("#status")).not_to_contain_text("longer than usual")
