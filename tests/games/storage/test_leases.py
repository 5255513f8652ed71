import threading

import pytest
from django.db import connection, transaction

from games import runtime
from games.computer import opponent
from games.metrics import metrics
from games.models import Match
from games.play import deadlines
from games.storage import leases, store
from tests.client import CODE, create, eventually, pass_time, seated, ticking

pytestmark = pytest.mark.sql


@pytest.fixture(autouse=True)
def _one_of_several(settings):
    settings.REDIS_URL = "redis://unused"


def lease_to_another(site, match_id):
    until = site.now + leases.SECONDS
    Match.objects.filter(id=match_id).update(leased_to="another", leased_until=until)


@pytest.mark.parametrize("later", [leases.SECONDS + 0.1, -3600], ids=["runs out", "clock set back"])
def test_a_lease_keeps_others_out_for_a_while(site, later):
    held, free = (create(site)["id"] for _ in range(2))
    lease_to_another(site, held)
    assert leases.take([held, free]) == leases.take([held, free]) == [free]
    site.now += later
    assert leases.take([held]) == [held]


def test_a_match_that_is_being_changed_is_skipped(site, on_postgresql):
    match_id, taken = create(site)["id"], []

    def take():
        taken.extend(leases.take([match_id]))
        connection.close()

    other = threading.Thread(target=take)
    with transaction.atomic():
        Match.objects.filter(id=match_id).update(version=2)
        other.start()
        if on_postgresql:  # SQLite has one lock for all, and never several processes
            other.join()
    other.join()
    assert taken == ([] if on_postgresql else [match_id])


def test_a_deadline_is_left_to_the_process_that_has_it(site):
    maker, _ = ticking(site)
    site.run(deadlines.enforce())
    pass_time(site, 601)
    lease_to_another(site, maker.id)
    site.run(deadlines.enforce())
    assert maker.current()["rounds"][0]["ending"] is None
    site.now += leases.SECONDS + 0.1
    site.run(deadlines.enforce())
    assert maker.current()["rounds"][0]["ending"] == "out_of_time"


def hide_code(site):
    """Returns the player, and the number of the round that the computer then breaks."""
    player = seated(site, opponent="steady", rules={"turns": "together"})
    rounds = player.until(lambda view: "guessing" in [r["phase"] for r in view["rounds"]])["rounds"]
    number = next(r["number"] for r in rounds if r["maker"] == "blue")
    lease_to_another(site, player.id)  # it was for the computer's last turn
    player.do("set_code", round=number, code=CODE)
    return player, number


def rows_asked_of_solver():
    return metrics().registry.get_sample_value("mastermind_solver_jobs_total", {"work": "choose"})


def test_a_turn_is_renewed_while_the_solver_works_and_solved_once(site):
    with site.paused_solver():
        player, number = hide_code(site)
        eventually(rows_asked_of_solver)
        site.now += leases.SECONDS + 1
        site.run(opponent.resume())
        held = Match.objects.values_list("leased_to", "leased_until").get()
        assert held == (runtime.process_name(), site.now + leases.SECONDS)
    view = player.until(lambda view: view["rounds"][number - 1]["solved"])
    assert rows_asked_of_solver() == len(view["rounds"][number - 1]["rows"])


def test_the_turn_of_a_dead_process_waits_only_for_its_lease(site):
    with site.paused_solver():
        player, number = hide_code(site)
        eventually(rows_asked_of_solver)
        site.restart()
    assert opponent._load_if_leased(player.id) is None
    assert opponent._renew_and_find([]) == []
    site.now += leases.SECONDS + 0.1
    site.run(opponent.resume())
    eventually(lambda: store.load(player.id).match.rounds[number - 1].solved)
