from django.apps import AppConfig
from django.db.models.signals import post_save


class ChallengesConfig(AppConfig):
    name = "challenges"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from challenges import (
            attempts,
            authors,
            closing,
            feeds,
            friends,
            members,
            models,
            pruning,
            secrecy,
        )
        from games import runtime, signals
        from games.friends import privacy
        from games.players import credentials
        from games.storage import erasure

        erasure.add_table(models.Group)
        credentials.add_holders(models.Author)
        signals.code_access_asked.connect(secrecy.code_access)
        signals.match_saved.connect(attempts.record_result)
        signals.match_changed.connect(feeds.notify_of_change)
        signals.name_removed.connect(feeds.notify_of_change)
        signals.changed_outside.connect(feeds.recount_names)
        privacy.subjects.add(friends.SUBJECT)
        signals.friends_listed.connect(friends.for_edition)
        signals.match_changed.connect(friends.note_result)
        runtime.add_job(feeds.sweep, feeds.SWEEP_SECONDS)
        runtime.add_job(closing.finish_all, closing.JOB_SECONDS)
        runtime.add_job(pruning.finish, pruning.JOB_SECONDS)
        post_save.connect(members.on_browser_saved, sender="games.Browser")
        signals.browsers_left.connect(authors.pass_on)
        signals.player_forgotten.connect(authors.forget)
        signals.pruned.connect(pruning.prune)
