from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from games import jobs
        from games.computer import meter, opponent
        from games.play import hooks

        hooks.add_after_change(opponent.prod, ignores_names=True)
        hooks.add_after_change(meter.update, ignores_names=True)
        jobs.add_all()
