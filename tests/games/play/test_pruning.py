from datetime import UTC, datetime
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command

from challenges import attempts, authoring, lookup
from challenges.models import Challenge
from games import models, runtime
from games.friends import nicknames, pairs, privacy
from games.play import chat, writer
from games.players import browsers, credentials, identity
from games.protocol import incoming
from games.storage import store
from games.storage.database import async_to_sync
from mastermind_site.hosting.models import Pruning, ServerProcess
from notifications import subscriptions
from notifications.models import ServerKey
from notifications.subscriptions import Keys
from scoring.rules import Rules
from scoring.ways import WAYS
from tests.factories import new_match
from tests.games.series import stored_series

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("own_runtime")]
play = async_to_sync(writer.play)


def start(opponent="friend"):
    state = new_match(opponent)
    return async_to_sync(writer.create)(state, "host").id


def joined(agreeing_to=None):
    return async_to_sync(writer.join)(start(), "Bo", "guest", agreeing_to).id


def age():
    Challenge.objects.update(created_at=datetime(1999, 1, 1, tzinfo=UTC))
    models.Browser.objects.update(used_at=datetime(1999, 1, 1, tzinfo=UTC))
    models.Match.objects.update(changed_at=datetime(1999, 1, 1, tzinfo=UTC))


def prune(*flags):
    call_command("prune", *flags, stdout=(said := StringIO()))
    return said.getvalue().splitlines()


def test_open_matches_go_only_when_asked_for():
    ids = {"solo": start("solo"), "computer": start("casual"), "lobby": joined(), "play": joined(1)}
    ids["over"] = play(start("solo"), "blue", incoming.Resign()).id
    age()
    ids |= {"fresh solo": start("solo"), "fresh play": joined(1)}

    def left():
        return {name for name in ids if models.Match.objects.filter(id=ids[name]).exists()}

    assert (prune(), left()) == (["Invitations removed: 0"], set(ids))
    assert prune("--abandoned", "30")[1:] == ["Abandoned games removed: 2"]
    assert left() == set(ids) - {"solo", "computer"}
    assert prune("--unfinished", "30")[1:] == ["Unfinished matches removed: 2"]
    assert left() == {"over", "fresh solo", "fresh play"}


@pytest.mark.sql
def test_a_match_whose_rematch_was_removed_can_have_another():
    first = start("solo")
    play(first, "blue", incoming.Resign())
    removed = play(first, "blue", incoming.Rematch()).rematch
    age()
    prune("--abandoned", "30")
    assert store.load(first).rematch is None
    assert play(first, "blue", incoming.PlayOn()).rematch is None
    another = play(first, "blue", incoming.Rematch()).rematch
    assert another != removed
    assert credentials.seat_of(another, "host") == "blue"


@pytest.mark.sql
def test_a_series_is_removed_from_its_start_up_to_a_match_that_stays():
    ids = stored_series(130, {"blue": "b", "red": "r"})
    age()
    models.Match.objects.filter(id=ids[120]).update(changed_at=datetime.now(UTC))
    assert prune("--finished", "30")[1:] == ["Finished matches removed: 120"]
    assert sorted(models.Match.objects.values_list("id", flat=True)) == ids[120:]


@pytest.mark.sql
def test_every_table_can_be_emptied():
    solo = start("solo")
    play(solo, "blue", incoming.Guess(1, 1, (0, 0, 0, 0, 0)))
    over = play(solo, "blue", incoming.Resign())
    models.Review.objects.create(round_id=over.round_ids[0], findings={})
    models.Puzzle.objects.create(match_id=start("solo"), source_id=over.round_ids[0])
    play(solo, "blue", incoming.Rematch())
    async_to_sync(chat.say)(joined(), "red", incoming.Chat("Hi"))
    browsers.new_link("host", "")
    subscriptions.keep("host", subscriptions.PushSubscription("", Keys("", "")), "en", "", False)
    by_visits = async_to_sync(writer.create)(new_match(**WAYS["daily"]), "host").id
    async_to_sync(writer.join)(by_visits, "Bo", "guest", 1)
    for round in store.load(by_visits).match.rounds:
        play(by_visits, round.maker, incoming.SetCode(round.number, (0, 1, 2, 3, 4)))
    circle = pairs.circle_of(identity.digest("host"))
    nicknames.give(circle.browsers, circle.friend_in(by_visits), "Bobby")
    privacy.choose(privacy.PRESENCE, circle.browsers, private=True)
    challenge = lookup.of_group(async_to_sync(authoring.create)("Ada", Rules(), None, "host"))
    async_to_sync(attempts.start)(challenge, "Bo", "guest", "")
    lookup.of_day("2001-01-01")
    models.Presence.objects.create(digest="host", process="dead", until=runtime.world().now())
    prune()
    left_alone = (ServerKey, models.GameTime, models.OutsideChanges, Pruning, ServerProcess)
    tables = [table for table in apps.get_models() if table not in left_alone]
    assert [table for table in tables if not table.objects.exists()] == []
    age()
    models.Privacy.objects.update(chosen_at=0)
    models.Presence.objects.update(until=0)
    prune("--unfinished", "30", "--finished", "30")
    assert [table for table in tables if table.objects.exists()] == []


def test_a_player_with_a_match_stays_however_long_they_are_away():
    match_id, token = joined(1), browsers.new_link("host", "")
    age()
    prune()
    browsers.merge(token, "new browser", "")
    assert credentials.seat_of(match_id, "new browser") == "blue"
