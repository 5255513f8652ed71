import pytest
from django.core.management import CommandError, call_command

from tests.client import create, get, lobby, play_match, playing


@pytest.mark.sql
def test_prune_takes_stale_invitations_and_finished_matches_only_when_asked(site):
    finished = playing(site)
    play_match(*finished)
    rematch = [socket.do("rematch") for socket in finished][-1]["rematch"]
    ids = {
        "stale": create(site)["id"],
        "taken": lobby(site)[0].id,
        "left": lobby(site)[1].do("leave")["id"],
        "finished": finished[0].id,
        "open": rematch,
    }
    site.sql("UPDATE games_match SET changed_at = '2020-01-01 00:00:00'")
    ids["fresh"] = create(site)["id"]

    def left_after(*flags):
        call_command("prune", *flags)
        return {name for name, match_id in ids.items() if get(site, match_id).status_code == 200}

    assert left_after() == {"taken", "finished", "open", "fresh"}
    assert left_after("--finished", "365") == {"taken", "open", "fresh"}


@pytest.mark.parametrize("days", ["1.5", "a week", "36501"])
def test_prune_names_what_is_no_number_of_days(days):
    with pytest.raises(CommandError, match=f"a whole number of days, not '{days}'"):
        call_command("prune", "--finished", days)
