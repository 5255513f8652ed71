from tests.client import (
    CODE,
    MISS,
    Socket,
    give_own_rules,
    guessing,
    playing,
)


def test_a_draft_reaches_the_maker_alone_and_is_not_stored(site):
    maker, breaker = guessing(site)
    spectator, before = Socket(site, maker.id), breaker.current()
    draft = {"round": 1, "row": 1, "pegs": [3, -1, -1, -1, -1]}
    assert breaker.do("draft", **draft) == before
    assert maker.next("draft") == {"type": "draft", **draft}
    assert maker.refusal("draft", **draft) == "not_allowed"
    assert breaker.refusal("draft", **draft | {"pegs": [9] * 5}) == "bad_row"
    assert spectator.heard("draft") == Socket(site, maker.id, maker.token).heard("draft") == []
    breaker.do("guess", round=1, row=1, pegs=MISS)
    assert breaker.refusal("draft", **draft) == "stale"


def test_a_draft_does_not_reach_a_maker_who_is_still_choosing_the_code(site):
    maker, breaker = playing(site)
    breaker.do("draft", round=1, row=1, pegs=MISS)
    maker.do("set_code", round=1, code=CODE)
    breaker.do("draft", round=1, row=1, pegs=CODE)
    assert [draft["pegs"] for draft in maker.heard("draft")] == [CODE]


def test_a_draft_must_fit_its_rounds_own_board(site):
    maker, breaker = playing(site)
    give_own_rules(maker, 1, pegs=3, colours=4)
    maker.do("set_code", round=1, code=[0, 1, 2])
    for pegs, refusal in ((MISS, "bad_row"), ([4, -1, -1], "bad_row"), ([3, -1, -1], None)):
        assert breaker.refusal("draft", round=1, row=1, pegs=pegs) == refusal


def test_a_draft_is_passed_on_without_the_database(site):
    maker, breaker = guessing(site)
    breaker.until(lambda view: view["rounds"][0]["phase"] == "guessing")
    site.sql(f"UPDATE games_match SET version = version + 1 WHERE id = '{maker.id}'")
    assert breaker.send("draft", round=1, row=1, pegs=MISS)["version"] == breaker.view["version"]
    assert maker.next("draft")["pegs"] == MISS


def test_a_draft_is_refused_or_withheld_only_by_the_stored_match(site):
    maker, breaker = playing(site)
    site.sql(f"UPDATE games_round SET code = '{CODE}' WHERE match_id = '{maker.id}'")
    site.sql(f"UPDATE games_match SET version = version + 1 WHERE id = '{maker.id}'")
    breaker.send("draft", round=1, row=1, pegs=MISS)
    assert maker.next("draft")["pegs"] == MISS
    give_own_rules(maker, 1, colours=10)
    assert breaker.refusal("draft", round=1, row=1, pegs=[9] * 5) is None
