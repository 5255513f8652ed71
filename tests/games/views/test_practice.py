import pytest

from games.match.practice import LESSONS
from scoring.keys import keys_for
from tests.client import CODE, MISS, SPARE, Socket, bearer, get, guessing, http, seated
from tests.visitor import Visitor

GUESSES = [MISS, [1, 0, 5, 3, 6], CODE]


def retry(site, match_id, row, token=None):
    url = f"{site.url}/api/v1/matches/{match_id}/rounds/1/retry"
    return http.post(url, json={"row": row}, headers=bearer(token))


def played(site, guesses=GUESSES, **rules):
    _, breaker = guessing(site, rules={"keys": "automatic", **rules})
    for row, pegs in enumerate(guesses, 1):
        breaker.do("guess", round=1, row=row, pegs=pegs)
    return breaker


def test_a_retry_has_the_earlier_rows_and_a_fresh_code_that_fits_them(site):
    breaker = played(site, clock=600, coach="both")
    original, codes = breaker.view["rounds"][0]["rows"], set()
    for token in (breaker.token, None, None, None, None):
        reply = retry(site, breaker.id, 3, token)
        assert (reply.status_code, set(reply.json())) == (201, {"id", "url", "seat", "token"})
        own = Socket(site, reply.json()["id"], reply.json()["token"])
        view = own.until(bool)
        (round,) = view["rounds"]
        assert (view["opponent"], view["practice"], view["preset"]) == ("solo", "retry", "standard")
        assert (round["rows"], round["code"], round["time_left"]) == (original[:2], None, None)
        assert view["players"][own.seat]["name"] == ""
        code = own.do("give_up", round=1)["rounds"][0]["code"]
        assert all(keys_for(code, pegs) == keys_for(CODE, pegs) for pegs in GUESSES[:2])
        codes.add(tuple(code))
    assert len(codes) > 1
    assert breaker.current()["rounds"][0]["rows"] == original


def test_a_retry_with_one_code_left_has_the_same_keys_but_another_code(site):
    breaker = played(site, [[0, 1, 2, 4, 3], [1, 0, 2, 3, 4], [0, 2, 1, 3, 4], CODE])
    again = retry(site, breaker.id, 4).json()
    (round,) = Socket(site, again["id"], again["token"]).do("give_up", round=1)["rounds"]
    assert [(row["black"], row["white"]) for row in round["rows"]] == [(3, 2)] * 3
    assert keys_for(tuple(round["code"]), tuple(CODE)).black == 0


def test_a_retry_keeps_the_rounds_own_board_and_partial_rows(site):
    player = seated(site, opponent="solo", preset="easy")
    player.do("guess", round=1, row=1, pegs=[0, None, None, 1])
    before = player.do("give_up", round=1)["rounds"][0]
    for row in (1, 2):  # the second was never played
        (round,) = get(site, retry(site, player.id, row).json()["id"]).json()["rounds"]
        assert (round["rules"], round["rows"]) == (before["rules"], before["rows"][: row - 1])
    assert retry(site, player.id, 3).json()["code"] == "bad_row"


def test_a_retry_of_an_escaped_round_keeps_its_keys_and_has_no_escape(site):
    maker, breaker = guessing(site, rules={"escape": True})
    maker.do("spare", round=1, code=SPARE)
    for row, pegs in enumerate([CODE, SPARE], 1):
        breaker.do("guess", round=1, row=row, pegs=pegs)
    again = retry(site, breaker.id, 2).json()
    own = Socket(site, again["id"], again["token"])
    (round,) = own.do("give_up", round=1)["rounds"]
    assert round["rows"] == [{"pegs": CODE, "black": 3, "white": 2}]
    assert (round["rules"]["escape"], round["escaped"]) == (False, None)
    assert own.refusal("rematch") is None


def test_a_retry_is_refused_where_the_review_is_and_for_a_row_out_of_reach(site):
    breaker = played(site, GUESSES[:2])
    assert retry(site, breaker.id, 1, breaker.token).json()["code"] == "not_allowed"
    breaker.do("guess", round=1, row=3, pegs=CODE)
    for row in (0, 4, 10**30):
        reply = retry(site, breaker.id, row)
        assert (reply.status_code, reply.json()["message"]) == (
            400,
            "Retry from a row between 1 and 3.",
        )
    assert retry(site, breaker.id, "2").json()["code"] == "bad_message"
    assert retry(site, breaker.id, 1, "wrong").json()["code"] == "bad_token"
    assert retry(site, "a" * 12, 1).json()["code"] == "not_found"


def test_the_pages_retry_seats_the_browser_once_for_a_double_tap(site):
    path, ada = f"/m/{played(site).id}/rounds/1/retry", Visitor(site)
    first, again, other = (ada.post(path, row=2, once=once).json()["url"] for once in "aab")
    assert first == again != other
    view = ada.view(first.split("/")[2])
    assert (view["you"], len(view["rounds"][0]["rows"])) == (view["host"], 1)
    assert ada.post(path, row="x").status_code == 400


@pytest.mark.parametrize("step", range(1, len(LESSONS) + 1))
def test_each_code_of_the_lesson_starts_from_the_keys_that_the_coach_explains(site, step):
    ada = Visitor(site)
    ada.get("/rules/")
    form = {"step": step, "once": "a", "match": "anInvitation"}
    lost = ada.request("POST", "/lesson/", form, answered=False).headers["Location"]
    assert ada.post("/lesson/", **form).headers["Location"] == lost
    page, view = ada.get(lost).text, ada.view(lost.split("/")[2])
    (row,) = view["rounds"][0]["rows"]
    assert (view["practice"], view["you"], view["coached"]) == ("lesson", "blue", ["blue"])
    assert (row["black"], row["white"]) == [(1, 2), (2, 0), (2, 0)][step - 1]
    assert f'data-step="{step}"' in page
    assert f'name="step" value="{step + 1}"' in page
    assert 'name="match" value="anInvitation"' in page


def test_the_lesson_is_offered_to_a_newcomer_and_refuses_a_step_that_it_lacks(site):
    host, newcomer = Visitor(site), Visitor(site)
    match_id = host.start()
    for path, offer in (("/", "How to play"), (f"/m/{match_id}/", "one-minute lesson")):
        assert offer in newcomer.reads(path)
        assert offer not in host.reads(path)
    assert [newcomer.post("/lesson/", step=step).status_code for step in (0, 4, "")] == [400] * 3
    assert newcomer.get("/lesson/").headers["Location"] == "/rules/"
