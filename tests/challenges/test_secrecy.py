"""Two codes that earn the same keys must look the same to all who haven't broken them."""

import json
import re

import pytest

from tests.challenges.client import Challenge, day, embedded
from tests.client import MISS, Socket, bearer, get, http
from tests.visitor import Visitor

CODES = [0, 1, 2, 3, 4], [0, 1, 2, 4, 3]
GUESSES = [[0, 1, 5, 6, 7], [3, 4, 0, 5, 5]]  # each earns the same keys from both
ALL = {"pegs", "code"}


def retry(site, match_id, token, row=3):
    url = f"{site.url}/api/v1/matches/{match_id}/rounds/1/retry"
    return http.post(url, json={"row": row}, headers=bearer(token))


def set_code(challenge, code):
    where = f"WHERE id = '{challenge.id}'"
    challenge.server.sql(f"UPDATE challenges_challenge SET code = '{json.dumps(code)}' {where}")


def transcript(challenge, code):
    """All that reaches a stranger, a player in mid-attempt, the author of a drawn code, and
    a player who gave a challenge up."""
    site = challenge.server
    set_code(challenge, code)
    busy, winner = challenge.attempt("Busy", GUESSES), challenge.attempt("Winner")
    losers = [challenge.attempt("Quitter", GUESSES)] if challenge.token else []
    for loser in losers:
        loser.do("give_up", round=1)
    tokens = [None, busy.token, *filter(None, [challenge.token]), *(s.token for s in losers)]
    sockets = [Socket(site, winner.id, token) for token in tokens]
    for socket in sockets:
        socket.next("presence")
    for row, pegs in enumerate([*GUESSES, code], 1):
        winner.do("guess", round=1, row=row, pegs=pegs)
    practice = retry(site, winner.id, winner.token).json()
    Socket(site, practice["id"], practice["token"]).do("give_up", round=1)
    assert get(site, f"{winner.id}/rounds/1/review", winner.token).json()["expert_rows"]
    seen = []
    for token, socket in zip(tokens, sockets, strict=True):
        assert socket.refusal("guess", round=1, row=3, pegs=CODES[0]) == "not_allowed"
        socket.current()
        seen += [json.dumps(socket.frames), json.dumps(challenge.view(token))]
        browser = Visitor(site, token)
        for match in (winner.id, practice["id"]):
            replies = [get(site, match, token), get(site, f"{match}/rounds/1/review", token)]
            replies += [
                retry(site, match, token),
                browser.post(f"/m/{match}/rounds/1/retry", row=2),
            ]
            paths = [f"/m/{match}/{page}" for page in ("", "rounds/1/review/", "rivalry")]
            replies += map(browser.get, [*paths, f"/api/v1/matches/{match}/rounds/1/review"])
            seen += [f"{reply.status_code} {reply.text}" for reply in replies]
        pages = ("", "projector/", "next/", "results.csv") if challenge.token else ("",)
        seen += [browser.get(challenge.path + page).text for page in pages]
    for loser in losers:
        seen += [json.dumps(loser.frames), Visitor(site, loser.token).get(f"/m/{loser.id}/").text]
    if challenge.token:
        seen.append(json.dumps(challenge.watch().until(bool)))
    text = "\n".join([*seen, json.dumps(busy.frames)])
    for id in (busy.id, winner.id, practice["id"], challenge.id, *(s.id for s in losers)):
        text = text.replace(id, "ID")
    chance = (
        r'value="[\w-]{32,}"|"seconds": ?[\d.]+|"server-time".*?<|class="qr".*|<b><span>.*|,\d+\r'
    )
    return re.sub(chance, "", text)


def test_nothing_but_the_keys_depends_on_the_code(site):
    first, second = (transcript(Challenge.made(site, code=None), code) for code in CODES)
    assert first == second
    assert '{"pegs": null, "black": 5, "white": 0}' in first


def test_nor_on_the_daily_code(site):
    found = []
    (daily := Challenge(site, day())).view()
    for code in CODES:
        found.append(transcript(daily, code))
        site.sql("DELETE FROM challenges_attempt")
    assert found[0] == found[1]


def sees(site, match_id, token):
    """What the API, a socket, the page, the review and a retry give away. The routes must agree."""
    browser = Visitor(site, token)
    views = [get(site, match_id, token).json(), Socket(site, match_id, token).until(bool)]
    views += [browser.view(match_id), browser.socket(match_id).view]
    found = [view["rounds"][0]["code"] for view in views]
    [pegs] = {bool(view["rounds"][0]["rows"][0]["pegs"]) for view in views}
    found += [
        get(site, f"{match_id}/rounds/1/review", token).is_success,
        browser.get(f"/api/v1/matches/{match_id}/rounds/1/review").is_success,
        browser.get(f"/m/{match_id}/rounds/1/review/").is_success,
        retry(site, match_id, token, 1).is_success,
        browser.post(f"/m/{match_id}/rounds/1/retry", row=1).is_success,
    ]
    [code] = set(map(bool, found))
    return {part for part, seen in [("pegs", pegs), ("code", code)] if seen}


def insiders(site, match_id, tokens):
    """Those whose view has the code, and with it the pegs."""
    rounds = {who: get(site, match_id, token).json()["rounds"][0] for who, token in tokens.items()}
    assert all(bool(each["code"]) == bool(each["rows"][0]["pegs"]) for each in rounds.values())
    return {who for who, round in rounds.items() if round["code"]}


def test_the_author_sees_an_attempts_pegs_then_who_breaks_the_code_and_at_last_everyone(site):
    challenge = Challenge.made(site, code=CODES[0])
    winner, other = challenge.attempt("Winner", [MISS, CODES[0]]), challenge.attempt("Other")
    tokens = {"own": winner.token, "author": challenge.token, "other": other.token, "none": None}
    tokens["quitter"] = (quitter := challenge.attempt("Quitter")).token
    quitter.do("give_up", round=1)
    seen = {who: sees(site, winner.id, token) for who, token in tokens.items()}
    assert {who: parts for who, parts in seen.items() if parts} == {"own": ALL, "author": ALL}
    other.do("guess", round=1, row=1, pegs=CODES[0])
    assert insiders(site, winner.id, tokens) == {"own", "author", "other"}
    assert sees(site, winner.id, other.token) == ALL
    challenge.do("close")
    assert insiders(site, winner.id, tokens) == set(tokens)
    assert sees(site, winner.id, None) == ALL


def test_the_author_of_a_drawn_code_sees_no_pegs_until_it_closes(site):
    challenge = Challenge.made(site, code=None)
    winner = challenge.attempt("Winner", [challenge.code])
    tokens = {"own": winner.token, "author": challenge.token, "none": None}
    assert insiders(site, winner.id, tokens) == {"own"}
    assert not sees(site, winner.id, challenge.token)
    challenge.do("close")
    assert insiders(site, winner.id, tokens) == set(tokens)


@pytest.mark.parametrize("ending", ["give_up", "resign", "call_off", "last row"])
def test_whoever_doesnt_break_the_code_sees_only_their_own_pegs(site, ending):
    player = Challenge.made(site, rules={"rows": 4}).attempt(guesses=[MISS] * 3)
    if ending == "last row":
        player.do("guess", round=1, row=4, pegs=MISS)
    else:
        player.do(ending, **{"round": 1} if ending == "give_up" else {})
    assert (player.view["phase"], player.view["rounds"][0]["code"]) == ("over", None)
    assert sees(site, player.id, player.token) == {"pegs"}
    player.do("rematch")
    assert player.view["rounds"][0]["code"] is None


def test_whoever_gives_up_a_daily_code_sees_it(site):
    daily = Challenge(site, day())
    player = daily.attempt(guesses=[MISS])
    player.do("give_up", round=1)
    assert player.view["rounds"][0]["code"] == daily.code
    assert sees(site, player.id, player.token) == ALL


def test_finishing_one_code_opens_no_other(site):
    first, elsewhere = Challenge.made(site), Challenge.made(site)
    veteran = first.attempt(guesses=[CODES[0]])
    winner = first.next(CODES[1]).attempt(guesses=[CODES[1]])
    assert not sees(site, winner.id, veteran.token)
    for token in (elsewhere.token, elsewhere.attempt(guesses=[CODES[0]]).token):
        assert get(site, winner.id, token).status_code == 401
        assert Visitor(site, token).view(winner.id)["rounds"][0]["code"] is None


def test_an_insider_watches_an_open_attempts_pegs_but_cant_play_it(site):
    challenge = Challenge.made(site)
    player = challenge.attempt()
    author = Socket(site, player.id, challenge.token)
    assert author.refusal("give_up", round=1) == "not_allowed"
    player.do("guess", round=1, row=1, pegs=MISS)
    assert author.until(lambda v: v["rounds"][0]["rows"])["rounds"][0]["rows"][0]["pegs"] == MISS


def test_an_open_socket_sees_the_pegs_once_it_may(site):
    challenge = Challenge.made(site)
    player, other = challenge.attempt(guesses=[MISS]), challenge.attempt()
    stranger, finisher = Socket(site, player.id), Socket(site, player.id, other.token)
    assert [s.until(bool)["rounds"][0]["rows"][0]["pegs"] for s in (stranger, finisher)] == [
        None
    ] * 2
    other.do("guess", round=1, row=1, pegs=CODES[0])
    finisher.current(), stranger.current()
    player.do("guess", round=1, row=2, pegs=MISS)
    assert [s.current()["rounds"][0]["rows"][1]["pegs"] for s in (stranger, finisher)] == [
        None,
        MISS,
    ]
    challenge.do("close")
    assert stranger.until(lambda view: view["ending"])["rounds"][0]["code"] == CODES[0]


def test_the_projector_has_no_code_even_for_its_author(site):
    challenge = Challenge.made_by(author := Visitor(site))
    assert embedded(author.get(challenge.path), "reader")["code"] == CODES[0]
    projector = author.get(f"{challenge.path}projector/")
    assert [embedded(projector, part)["code"] for part in ("reader", "results")] == [None, None]
