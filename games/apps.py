from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from games import runtime, signals
        from games.computer import meter, opponent
        from games.friends import nicknames, privacy
        from games.limits import rates
        from games.play import deadlines
        from games.realtime import home_news, last_seen, outside_changes, peers, presence, rooms
        from games.storage import erasure

        signals.match_changed.connect(opponent.schedule)
        signals.match_changed.connect(meter.update)
        signals.match_changed.connect(home_news.note_change)
        signals.seats_forgotten.connect(nicknames.forget)
        signals.player_forgotten.connect(nicknames.forget_given)
        signals.browsers_left.connect(nicknames.pass_on)
        signals.browsers_left.connect(privacy.pass_on)
        signals.seats_ended.connect(nicknames.remove_seatless)
        signals.pruned.connect(nicknames.remove_seatless)
        signals.pruned.connect(privacy.remove_seatless)
        signals.pruned.connect(presence.remove_old)
        signals.limit_spent.connect(rates.spend)
        runtime.add_job(peers.stay_connected, peers.RECONNECT_SECONDS)
        runtime.add_job(opponent.resume, opponent.RESUME_SECONDS)
        runtime.add_job(deadlines.enforce, deadlines.POLL_SECONDS)
        runtime.add_job(erasure.finish, erasure.POLL_SECONDS)
        runtime.add_job(rooms.sweep, rooms.SWEEP_SECONDS)
        runtime.add_job(outside_changes.follow, outside_changes.POLL_SECONDS)
        runtime.add_job(rooms.note_who_is_here, rooms.STILL_HERE_SECONDS)
        runtime.add_job(last_seen.store_noted, last_seen.STORE_SECONDS)
        runtime.add_job(presence.store_changes, presence.STORE_SECONDS)
        runtime.add_job(home_news.tell, home_news.TELL_SECONDS)
