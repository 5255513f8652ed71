from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "challenges"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from challenges import attempts, authoring, authors, feeds, models, pruning, secrecy
        from games import identity, runtime
        from games.play import hooks
        from games.players import signals, viewers

        identity.add_holders(models.Author)
        viewers.add_judge(secrecy.standing)
        hooks.add_in_transaction(attempts.record_result, ignores_names=True)
        hooks.add_after_change(feeds.ring_for, ignores_names=True)
        runtime.add_job(feeds.sweep, feeds.SWEEP_SECONDS)
        runtime.add_job(authoring.finish_closing, authoring.CLOSING_SECONDS)
        signals.browsers_left.connect(authors.pass_on)
        signals.player_forgotten.connect(authors.forget)
        signals.pruned.connect(pruning.prune)
