from concurrent.futures import ThreadPoolExecutor, as_completed

from tests.client import CODE, MISS, get, guessing, http
from tests.reviews import finished_round, paused_solver


def test_a_review_waits_for_the_rounds_end_and_is_worked_out_once(own_server):
    server = own_server()
    _, breaker = guessing(server, rules={"keys": "automatic"})
    path = f"{breaker.id}/rounds/1/review"
    for row, pegs in enumerate([MISS, MISS[::-1], CODE], 1):
        assert get(server, path, breaker.token).json()["code"] == "not_allowed"
        assert http.get(f"{server.url}/m/{path}/").status_code == 409
        breaker.do("guess", round=1, row=row, pegs=pegs)
    with ThreadPoolExecutor(12) as pool:  # more than the queue holds
        first, *others = pool.map(lambda _: get(server, path).json(), range(12))
    assert others == [first] * 11
    assert (first["codes"], first["rows"][-1]["left"]) == (6720, 1)
    assert [row["contradicts"] for row in first["rows"]] == [[], [1], []]
    server.sql("""UPDATE games_review SET findings = '"kept"'""")
    assert get(server, path).json() == "kept"


def test_a_ninth_review_is_refused_while_play_goes_on(server):
    paths = [finished_round(server) for _ in range(9)]
    with ThreadPoolExecutor(9) as pool, paused_solver(server):
        asked = {pool.submit(get, server, path): path for path in paths}
        refused = next(as_completed(asked))
        assert refused.result().json()["code"] == "unavailable"
        guessing(server)[1].do("guess", round=1, row=1, pegs=MISS)
    assert sorted(reply.result().status_code for reply in asked) == [200] * 8 + [503]
    assert get(server, asked[refused]).status_code == 200
