"""The figures on a friend's page."""

import re

import pytest

from games.friends import history
from games.friends.history import Code, Played
from games.friends.meetings import Summary
from games.friends.pairs import Meeting
from scoring.rules import PRESETS, Handicap, Rules
from scoring.seats import other
from tests.client import CODE, MISS, get, play_round
from tests.games.friends.players import Player
from tests.games.series import stored_series


def played(result, own=(), theirs=(), *, seat="blue", rules=None, skills=(50, 50), **columns):
    """`own` and `theirs` have the rows that each player's codes took."""
    winner = {"won": seat, "lost": other(seat)}.get(result, result)
    held = columns.pop("held", True)
    usual = {"id": "m", "winner": winner, "ending": "played", "preset": "standard"}
    match = Summary(**dict.fromkeys(Summary._fields) | usual | columns)
    sides = zip((seat, other(seat)), (own, theirs), skills, strict=True)
    broken = [(breaker, rows, skill) for breaker, codes, skill in sides for rows in codes]
    codes = [
        Code(number, breaker, rows, 13 - rows, "solved", skill)
        for number, (breaker, rows, skill) in enumerate(broken, 1)
    ]
    return Played(Meeting(match, seat, None, None, held), rules or Rules(), codes)


def test_the_tally_and_the_mean_rows_by_preset():
    easier = Rules(handicap=Handicap("red", pegs=4))
    matches = [
        played("lost", [9], [2], preset=""),
        played("draw", [3], [3], preset="classic", rules=PRESETS["classic"]),
        played("won", [4, 6], [7]),
        played("won", [1], [8], seat="red", rules=easier),
        played("lost", seat="red", ending="resigned"),
        played("won", [1], [1], uncounted=True),
        played("nobody", [1], [1], ending="lapsed"),
        played("", [1], [1], ending=""),
    ]
    assert history.by_preset(matches) == [
        ("standard", (2, 1, 0), (5, 7.5)),
        ("classic", (0, 0, 1), (3, 3)),
        ("", (0, 1, 0), (9, 2)),
    ]
    assert history.by_preset(matches[4:]) == [("standard", (0, 1, 0), (None, None))]


def test_a_draw_ends_a_streak_but_a_match_that_does_not_count_is_passed_over():
    results = ("won", "won", "draw", "won", "nobody", "won", "won", "lost", "lost", "won")
    matches = [played(each, seat=("blue", "red")[n % 2]) for n, each in enumerate(results)]
    assert history.longest_streaks(matches) == (3, 2)
    assert history.longest_streaks([]) == (0, 0)


def test_the_closest_match_was_played_to_the_end():
    resigned, far = played("won", [5], [5], ending="resigned"), played("won", [2], [9])
    near, later = played("won", [4], [5]), played("lost", [5], [4])
    head_start = played("won", [7], [4], rules=Rules(handicap=Handicap("blue", head_start=3)))
    draw = played("draw", [5], [5])
    assert history.closest([resigned]) is None
    assert history.closest([near, later, far, resigned]) is later
    assert (history.closest([head_start, near]), head_start.scores) == (head_start, (9, 9))
    assert history.closest([draw, head_start]) is draw


def test_the_plot_has_each_players_skill_in_the_latest_matches():
    gave_up = played("lost", [4], skills=(80, 0), seat="red")
    gave_up.codes.append(Code(2, "red", 13, 0, "gave_up", 100))
    matches = [
        played("won", [4], [5], skills=(90, 30)),
        played("won", [4], [5], held=False),
        played("won", ending="resigned"),
        gave_up,
        played("won", [4], [5], skills=(None, 70), id="new"),
    ]
    plot = history.plot(matches)
    assert plot.points.own == [(90, "16.7%", "10%"), (40, "50.0%", "60%")]
    assert [point.skill for point in plot.points.theirs] == [30, 70]
    assert plot.unreviewed == ["new/1"]
    assert len(history.plot(matches[:1] * 20).lines.own) == history.PLOTTED - 1


@pytest.mark.sql
def test_the_page_has_the_figures_of_a_real_match(site):
    ada, bo = Player(site, "Ada"), Player(site, "Bo")
    match_id = ada.meet(bo, tuned=1, turns="together", keys="automatic", scoring="fewest", pairs=1)
    blue, red = ada.socket(match_id), bo.socket(match_id)
    own, theirs = (1, 2) if blue.view["rounds"][0]["breaker"] == "blue" else (2, 1)
    play_round(red, blue, own, [MISS, CODE])
    play_round(blue, red, theirs, [MISS, MISS, CODE])
    skill = get(site, f"{match_id}/rounds/{own}/review").json()["skill"]
    plot = history.plot(history.of(ada.friend.pair))
    assert (plot.points.own[0].skill, plot.unreviewed) == (skill, [f"{match_id}/{theirs}"])
    page = bo.reads(f"/friends/{match_id}/")
    for figures in ("code ?3.0 ?2.0", "streak ?0 ?1", "in rows ?3 ?2", "Rows 3–2"):
        assert re.search(figures, page)


@pytest.mark.sql
def test_every_match_has_its_replay_the_latest_first_in_pages_of_ten(site):
    ada = Player(site)
    ids = stored_series(12, {"blue": ada.secret, "red": "r"})
    pages = [ada.get(f"/friends/{ids[0]}/?page={number}").text for number in (1, 2)]
    replays = [re.findall(r'href="/m/(\w+)/#replay"', page) for page in pages]
    assert replays == [ids[:1:-1], ids[1::-1]]
    assert ada.matches() == set(ids)
