"""Days, streaks and pruning, as the days of one March go by."""

from datetime import UTC, date, datetime
from io import StringIO

import pytest
from django.core.management import call_command

from challenges import attempts, authoring, days, lookup, pruning, results
from challenges.models import Challenge, Group
from games.models import Match
from games.play import writer
from games.players import browsers, identity
from games.protocol import incoming
from scoring.refusal import Refusal
from scoring.rules import Rules
from tests.challenges.jobs import run_job


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


class Calendar:
    def __init__(self, site):
        self.site = site

    def go(self, day, hour="12:00"):
        self.site.now, self.today = moment(f"2030-03-{day:02} {hour}"), date(2030, 3, day)
        return self

    def start(self, secret, challenge=None, practice=False):
        challenge = challenge or lookup.of_day(self.today.isoformat())
        match_id = self.site.run(attempts.start(challenge, "Bo", secret, "", practice))
        return match_id, incoming.Guess(1, 1, tuple(challenge.code))

    def solve(self, secret, challenge=None, practice=False):
        self.play(*self.start(secret, challenge, practice))

    def streak(self, secret):
        return days.streak(self.today, attempts.record_of(attempts.own_days(secret)))

    def play(self, match_id, move):
        return self.site.run(writer.play(match_id, "blue", move))

    def new_challenge(self, author="ada"):
        return lookup.of_group(self.site.run(authoring.create("Ada", Rules(), None, author)))

    def next_code(self, challenge):
        return lookup.of_group(self.site.run(authoring.start_next(challenge, Rules(), None)))


@pytest.fixture
def calendar(site):
    return Calendar(site).go(1)


def prune(*flags):
    call_command("prune", *flags, stdout=(said := StringIO()))
    return said.getvalue().splitlines()[-1]


@pytest.mark.parametrize(
    ("now", "begun", "ended"),
    [
        ("2030-02-28 09:59:59", False, False),
        ("2030-02-28 10:00:00", True, False),
        ("2030-03-02 11:59:59", True, False),
        ("2030-03-02 12:00:00", True, True),
    ],
)
def test_a_day_lasts_from_kiribati_to_baker_island(now, begun, ended):
    day, at = date(2030, 3, 1), moment(now)
    assert (days.has_begun(day, at), days.end_of(day).timestamp() <= at) == (begun, ended)


def test_a_streak_stands_until_a_day_is_missed_or_lost(calendar):
    for day in (1, 2, 3):
        calendar.go(day).solve("bo")
    assert [calendar.go(day).streak("bo") for day in (3, 4, 5)] == [3, 3, 0]
    calendar.solve("bo", lookup.of_day("2030-03-04"))
    calendar.solve("bo")
    assert calendar.streak("bo") == 1
    calendar.play(calendar.go(6).start("bo")[0], incoming.GiveUp(1))
    assert calendar.streak("bo") == 0
    calendar.go(7).solve("bo", practice=True)
    calendar.go(8).solve("bo")
    assert calendar.streak("bo") == 1


@pytest.mark.sql
def test_a_streak_is_the_players_across_browsers_and_outlasts_pruning(calendar):
    for day, secret in enumerate(("phone", "laptop", "phone"), 1):
        calendar.go(day).solve(secret)
    assert calendar.streak("phone") == 1
    browsers.merge(browsers.new_link("phone", ""), "laptop", "")
    calendar.go(4).solve("laptop")
    assert calendar.streak("phone") == calendar.streak("laptop") == 4
    calendar.go(4, "18:00")
    assert prune("--finished", "1") == "Challenges removed: 3"
    assert (len(attempts.own_days("phone")), calendar.streak("phone")) == (1, 4)


def test_of_two_browsers_attempts_at_one_day_the_first_counts(calendar):
    calendar.play(calendar.start("phone")[0], incoming.GiveUp(1))
    calendar.go(1, "13:00").solve("laptop")
    browsers.merge(browsers.new_link("phone", ""), "laptop", "")
    assert calendar.streak("laptop") == 0


def test_prune_gives_nobody_a_second_attempt(calendar):
    challenge = calendar.new_challenge()
    calendar.solve("done", challenge)
    first = {secret: calendar.start(secret, challenge)[0] for secret in ("done", "busy")}
    calendar.go(7).solve("sooner", challenge)
    calendar.go(13).solve("recent", challenge)
    today, _ = calendar.go(20).start("done")
    calendar.go(20, "13:00")
    prune("--finished", "10", "--abandoned", "0")
    assert {secret: calendar.start(secret, challenge)[0] for secret in first} == first
    assert calendar.start("done")[0] == today


def test_an_author_with_no_seat_keeps_their_browsers_through_prune_and_forgetting(calendar):
    challenge = calendar.new_challenge("laptop")
    calendar.solve("bo", challenge)
    browsers.merge(browsers.new_link("laptop", ""), "phone", "")
    calendar.go(20)
    prune("--invitations", "1")
    removed, _ = browsers.unlink(identity.digest("phone"))
    assert (removed["challenges"], removed["browsers"]) == (1, 2)
    assert [challenge.is_led_by(each) for each in ("laptop", "phone", "bo")] == [True, True, False]


def test_an_attempt_may_run_past_midnight_but_scores_nothing_once_its_day_has_ended(calendar):
    early, late = calendar.start("early"), calendar.start("late")
    calendar.go(2, "11:59")
    calendar.play(*early)
    calendar.go(2, "12:00")
    assert calendar.play(*late).match.result.winner == "blue"
    view = results.of_day(lookup.of_day("2030-03-01"))
    assert (view.code, [line.count for line in view.results]) == (late[1].pegs, [1])
    assert (calendar.streak("early"), calendar.streak("late")) == (1, 0)


@pytest.mark.sql
def test_prune_takes_a_group_once_all_of_it_is_old(calendar):
    def left():
        return set(Challenge.objects.values_list("id", flat=True))

    untaken, played, busy, first = (calendar.new_challenge() for _ in range(4))
    calendar.solve("bo", played)
    calendar.start("bo", busy)
    calendar.go(20)
    second = calendar.next_code(first).id
    today = lookup.of_day("2030-03-20").id
    prune()
    assert untaken.id in left()
    assert prune("--invitations", "10") == "Challenges removed: 1"
    assert left() == {played.id, busy.id, first.id, second, today}
    calendar.go(20, "13:00")
    prune("--finished", "10")
    assert left() == {busy.id, first.id, second, today}
    prune("--finished", "0", "--unfinished", "0")
    assert left() == {today}


@pytest.mark.sql
def test_nothing_opens_of_a_group_whose_prune_was_killed_and_a_job_removes_the_rest(
    calendar, monkeypatch
):
    first = calendar.new_challenge()
    calendar.solve("bo", first)
    second = calendar.next_code(first)
    calendar.solve("bo", second)
    calendar.go(20)

    def kill_after_one_match(_):
        if Match.objects.count() == 1:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(pruning, "BATCH", 1)
        patch.setattr("games.storage.database.time.sleep", kill_after_one_match)
        with pytest.raises(KeyboardInterrupt):
            prune("--finished", "10")
    for challenge in (first, second):
        with pytest.raises(Refusal, match="no such challenge"):
            lookup.find(challenge.id)
    assert not Challenge.objects.led_by("ada")
    run_job(calendar.site, pruning.finish)
    assert not Match.objects.exists()
    assert not Group.objects.exists()
