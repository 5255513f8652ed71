from django.apps import AppConfig
from django.db.models.signals import post_save


class ChallengesConfig(AppConfig):
    name = "challenges"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from challenges import attempts, authors, closing, feeds, members, models, pruning, secrecy
        from games import identity, runtime
        from games.play import hooks
        from games.players import signals, viewers
        from games.storage import erasure

        erasure.add_table(models.Group)
        identity.add_holders(models.Author)
        viewers.add_judge(secrecy.standing)
        hooks.add_in_transaction(attempts.record_result, ignores_names=True)
        hooks.add_after_change(feeds.ring_for, ignores_names=True)
        runtime.add_job(feeds.sweep, feeds.SWEEP_SECONDS)
        runtime.add_job(closing.finish_all, closing.JOB_SECONDS)
        runtime.add_job(pruning.finish, pruning.JOB_SECONDS)
        post_save.connect(members.on_browser_saved, sender="games.Browser")
        signals.browsers_left.connect(authors.pass_on)
        signals.player_forgotten.connect(authors.forget)
        signals.pruned.connect(pruning.prune)
