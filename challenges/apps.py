from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "challenges"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from challenges import attempts, authoring, feeds, removal, secrecy
        from games import runtime
        from games.play import hooks
        from games.players import signals, viewers

        viewers.add_judge(secrecy.standing)
        hooks.add_in_transaction(attempts.record_result, ignores_names=True)
        hooks.add_after_change(feeds.ring_for, ignores_names=True)
        runtime.add_job(feeds.sweep, feeds.SWEEP_SECONDS)
        runtime.add_job(authoring.finish_closing, authoring.CLOSING_SECONDS)
        signals.browsers_left.connect(removal.pass_on_groups)
        signals.player_forgotten.connect(removal.forget_author)
        signals.pruned.connect(removal.prune)
