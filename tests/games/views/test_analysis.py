import random

import pytest

from games import models
from games.computer import pool
from scoring.keys import keys_for
from scoring.pegs import random_code
from scoring.rules import PRESETS
from tests.client import CODE, MISS, http, seated
from tests.visitor import Visitor


def analyse(site, *rows, headers=None, **more):
    keyed = [{"pegs": pegs, "black": black, "white": white} for pegs, black, white in rows]
    return http.post(f"{site.url}/api/v1/analysis", json={"rows": keyed, **more}, headers=headers)


def test_it_counts_under_standard_rules_unless_told_others_and_stores_nothing(site):
    matches = models.Match.objects.count()
    found = analyse(site, ([5] * 5, 0, 0)).json()
    assert (found["left"], found["candidates"], len(found["best"])) == (2520, None, 5)
    assert [(fact["kind"], fact["colour"], fact["because"]) for fact in found["facts"]] == [
        ("absent", 5, [1])
    ]
    assert analyse(site, preset="classic").json()["left"] == 1296
    assert analyse(site, preset="classic", rules={"colours": 3}).json()["left"] == 81
    assert models.Match.objects.count() == matches


@pytest.mark.parametrize("preset", PRESETS)
def test_the_code_is_among_those_left_in_every_preset(site, preset):
    chance, rules = random.Random(1), PRESETS[preset]
    code, *guesses = (random_code(rules, chance) for _ in range(15))  # more than most boards have
    found = analyse(site, *((pegs, *keys_for(code, pegs)) for pegs in guesses), preset=preset)
    assert list(code) in found.json()["candidates"]


def test_keys_that_no_code_gives_are_a_conflict_and_no_error(site):
    found = analyse(site, (CODE, 2, 1), ([0] * 5, 0, 1)).json()
    assert (found["left"], found["candidates"], found["best"]) == (0, [], None)
    assert found["conflict"] == [2]
    assert found["corrections"] == [{"row": 2, "black": black, "white": 0} for black in (0, 1)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ((MISS, 4, 1), "No row can earn these keys: 4 black, 1 white."),
        ((MISS, 3, 3), "No row can earn these keys: 3 black, 3 white."),
        ((MISS, -1, 0), "No row can earn these keys: -1 black, 0 white."),
        (([0, 1], 0, 0), "The number of holes must be 5, not 2."),
        (([0, 1, 2, 3, 8], 0, 0), "A peg must be a colour from 0 to 7."),
        (([0, 1, 2, 3, None], 0, 0), "Every row must be full."),
    ],
)
def test_a_bad_row_is_named(site, row, cause):
    reply = analyse(site, (CODE, 1, 1), row)
    assert (reply.status_code, reply.json()) == (
        400,
        {"code": "bad_row", "message": f"Row 2: {cause}"},
    )


def test_other_bad_input_is_refused_in_the_readers_language(site):
    czech = analyse(site, ([0, 1], 0, 0), headers={"Accept-Language": "cs"}).json()["message"]
    assert (czech.startswith("Řada 1: "), "holes" in czech) == (True, False)
    assert analyse(site, *[(CODE, 1, 1)] * 31).json()["message"] == "A board has at most 30 rows."
    assert analyse(site, preset="chess").json()["code"] == "bad_rules"
    assert analyse(site, (CODE, "1", 1)).json()["code"] == "bad_message"


def test_it_waits_in_the_coachs_queue_as_its_client(site, monkeypatch):
    asked, run = [], pool.Queue.run

    def noting(queue, *args, ticket):
        asked.append((queue is pool.for_coach(), bool(ticket.client)))
        return run(queue, *args, ticket=ticket)

    monkeypatch.setattr(pool.Queue, "run", noting)
    analyse(site).raise_for_status()
    assert asked == [(True, True)]


def test_play_alone_links_to_the_board_and_a_match_does_not(site):
    ada = Visitor(site)
    assert 'href="/analysis/"' in ada.get("/solo/").text
    assert "/analysis" not in ada.get(f"/m/{seated(site, opponent='solo').id}/").text
