"""A challenge through the API, as a program plays it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from challenges import authoring, closing, messages, models
from games.play import deadlines
from tests.challenges.client import Challenge, day, in_rows, played
from tests.challenges.jobs import run_job
from tests.client import CODE, MISS, bearer, get, http, pass_time
from tests.games.test_any_input import anything, shaped_like, shared
from tests.games.test_outgoing import validator

OTHER = [7, 6, 5, 4, 3]


def solved_in(seconds, attempt, guesses):
    attempt.server.now += seconds
    return played(attempt, guesses)


def test_results_are_by_fewest_rows_then_least_time(site):
    challenge = Challenge.made(site)
    slow = challenge.attempt("Slow", [MISS])
    challenge.attempt("Quitter").do("give_up", round=1)
    challenge.attempt("Three", in_rows(3))
    solved_in(1, challenge.attempt("Quick"), in_rows(2))
    challenge.attempt("Lost", [MISS] * 12)
    challenge.attempt("Busy", [MISS])
    solved_in(1, slow, [CODE])
    view = challenge.view(challenge.token)
    assert [(r["name"], r["solved"], r["rows"]) for r in view["results"]] == [
        ("Quick", True, 2),
        ("Slow", True, 2),
        ("Three", True, 3),
        ("Quitter", False, 0),
        ("Lost", False, 12),
    ]
    assert [result["seconds"] for result in view["results"][:2]] == [1, 2]
    assert view["results"][0]["keys"] == [[1, 1], [5, 0]]
    assert [(a["name"], a["keys"]) for a in view["unfinished"]] == [("Busy", [[1, 1]])]
    assert (view["name"], view["closed"], view["code"]) == ("Ada", False, None)
    validator("ChallengeView").validate(view)


def test_an_attempt_is_a_solo_match_by_the_challenges_rules_with_no_hints(site):
    code = [None, 1, 1, 7, 0]
    rules = {"rows": 20, "coach": "both", "scoring": "fewest"}
    challenge = Challenge.made(site, code=code, preset="advanced", rules=rules)
    socket = challenge.attempt()
    assert socket.view["rules"] == challenge.view()["rules"]
    assert (socket.view["opponent"], socket.view["rules"]["rows"]) == ("solo", 20)
    assert socket.refusal("hint", round=1, row=1) == "not_allowed"
    assert socket.do("guess", round=1, row=1, pegs=code)["winner"] == "blue"
    again = get(site, socket.do("rematch")["rematch"]).json()
    assert (again["challenge"], len(challenge.view()["results"])) == (None, 1)


def test_running_out_of_time_is_a_result(site):
    challenge = Challenge.made(site, rules={"clock": 600})
    socket = challenge.attempt(guesses=[MISS])
    site.run(deadlines.enforce())
    pass_time(site, 602)
    site.run(deadlines.enforce())
    assert socket.until(lambda view: view["ending"])["rounds"][0]["ending"] == "out_of_time"
    assert [(r["solved"], r["rows"]) for r in challenge.view()["results"]] == [(False, 1)]


@pytest.mark.parametrize("way_out", ["resign", "call_off"])
def test_no_way_out_avoids_the_results(site, way_out):
    challenge = Challenge.made(site)
    socket = challenge.attempt()
    socket.do(way_out)
    assert [result["solved"] for result in challenge.view()["results"]] == [False]
    assert challenge.attempt(token=socket.token).id == socket.id


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": " "}, "bad_name"),
        ({"name": "Ada", "code": [0, 0, 1, 2, 3]}, "bad_row"),
        ({"name": "Ada", "code": []}, "bad_row"),
        ({"name": "Ada", "code": CODE, "preset": "classic"}, "bad_row"),
        ({"name": "Ada", "rules": {"pegs": 9}}, "bad_rules"),
        ({"name": "Ada", "kode": CODE}, "bad_message"),
    ],
)
def test_a_bad_challenge_is_refused_with_its_cause(site, body, cause):
    reply = http.post(f"{site.url}/api/v1/challenges", json=body)
    assert (reply.status_code, reply.json()["code"]) == (400, cause)


def test_the_author_plays_only_a_drawn_code(site):
    hidden, drawn = Challenge.made(site), Challenge.made(site, code=None)
    assert hidden.post("attempts", hidden.token, name="Ada").json()["code"] == "not_allowed"
    assert hidden.post("attempts", drawn.token, name="Ada").json()["code"] == "bad_token"
    assert hidden.post("attempts").json()["code"] == "bad_name"
    drawn.attempt("Ada", [drawn.code], drawn.token)
    assert drawn.names() == ["Ada"]


def test_closing_shows_the_code_and_ends_open_attempts_unscored(site):
    challenge = Challenge.made(site)
    done, busy = challenge.attempt("Done", [CODE]), challenge.attempt("Busy", [MISS])
    for token in (None, done.token, Challenge.made(site).token):
        for route in ("close", "next", "remove", "forget"):
            assert challenge.post(route, token).status_code == 401
    assert not challenge.view()["closed"]
    assert challenge.do("close") == challenge.do("close") == challenge.view()
    assert (challenge.view()["code"], challenge.names()) == (CODE, ["Done"])
    [round] = busy.until(lambda view: view["phase"] == "over")["rounds"]
    assert (round["ending"], round["score"], round["code"]) == ("closed", None, CODE)
    late = challenge.post("attempts", name="Late")
    assert (late.status_code, late.json()["message"]) == (409, "This challenge is closed.")


def test_a_closing_that_was_cut_short_is_finished_and_scores_nothing_more(site):
    challenge = Challenge.made(site)
    quick, idle = challenge.attempt("Quick"), challenge.attempt("Idle")
    site.sql(f"UPDATE challenges_challenge SET state = 'closing' WHERE id = '{challenge.id}'")
    quick.send("guess", round=1, row=1, pegs=challenge.view()["code"])
    run_job(site, closing.finish_all)
    idle.until(lambda view: view["phase"] == "over")
    state = f"SELECT state FROM challenges_challenge WHERE id = '{challenge.id}'"
    assert site.sql(state) == [("closed",)]
    assert challenge.names() == []


@pytest.mark.sql
def test_the_last_places_go_to_so_many_and_no_more(site):
    challenge, most = Challenge.made(site), models.MOST_ATTEMPTS
    first = challenge.attempt()
    site.sql(f"UPDATE challenges_challenge SET taken = {most - 3} WHERE id = '{challenge.id}'")
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: challenge.post("attempts", name="Bo"), range(8)))
    assert sorted(reply.status_code for reply in replies) == [201] * 3 + [409] * 5
    assert challenge.post("attempts", name="Bo").json() == {
        "code": "match_full",
        "message": "This challenge is full: it takes 500 players.",
    }
    assert challenge.attempt(token=first.token).id == first.id


@pytest.mark.sql
def test_no_code_of_a_challenge_can_have_escape(site):
    first, rules = Challenge.made(site), {"escape": True}
    new = http.post(f"{site.url}/api/v1/challenges", json={"name": "Ada", "rules": rules})
    following = first.post("next", first.token, rules=rules)
    assert [reply.json()["code"] for reply in (new, following)] == ["bad_rules"] * 2
    assert (first.view()["closed"], models.Challenge.objects.count()) == (False, 1)


def test_the_next_code_closes_this_one_and_totals_add_up(site):
    first = Challenge.made(site, rules={"clock": 900})
    bo, cy = solved_in(3, first.attempt("Bo"), in_rows(4)), first.attempt("Cy", in_rows(2))
    busy = first.attempt("Busy")
    second = first.next(OTHER)
    assert first.next(OTHER).id == second.id
    assert first.post("next", first.token, code=CODE).json()["code"] == "stale"
    assert (first.view()["code"], busy.current()["phase"]) == (CODE, "over")
    solved_in(4, second.attempt("Bob", token=bo.token), in_rows(3, OTHER))
    second.attempt("Cy", token=cy.token).do("give_up", round=1)
    second.attempt("Bo", in_rows(1, OTHER))
    view = second.view()
    assert (view["number"], view["rules"]["clock"], view["code"]) == (2, 900, None)
    assert [(t["name"], t["solved"], t["rows"]) for t in view["totals"]] == [
        ("Bob", 2, 7),
        ("Bo", 1, 1),
        ("Cy", 1, 2),
        ("Busy", 0, 0),
    ]
    times = [first.view()["results"][1]["seconds"], view["results"][1]["seconds"]]
    assert (times, view["totals"][0]["seconds"]) == ([3, 4], 7)
    third = second.next(None, preset="easy")
    assert (first.view()["next"], third.view()["rules"]["pegs"]) == (third.id, 4)


def test_a_group_has_a_last_code_which_asking_for_more_leaves_open(site):
    challenge, most = Challenge.made(site), authoring.MOST_CODES
    site.sql(f"UPDATE challenges_challenge SET number = {most} WHERE id = '{challenge.id}'")
    assert challenge.post("next", challenge.token).json()["code"] == "not_allowed"
    assert not challenge.view()["closed"]


@settings(shared, max_examples=10)
@given(shaped_like(messages.NewChallenge) | anything.map(json.dumps), st.text(max_size=12))
def test_any_body_and_address(site, body, typed):
    assert http.post(f"{site.url}/api/v1/challenges", content=body).status_code in (201, 400)
    challenge = Challenge.made(site)
    for route in ("attempts", "remove", "next"):
        reply = http.post(f"{challenge.api}/{route}", content=body, headers=bearer(challenge.token))
        assert reply.status_code < 500
    assert challenge.post("remove", challenge.token, match=typed).status_code == 404
    quoted = "".join(f"%{byte:02X}" for byte in typed.encode())
    for path in ("/c/", "/api/v1/challenges/", f"/daily/{day()}", "/daily/?day="):
        assert http.get(site.url + path + quoted).status_code < 500
