from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from games import computer, meter, signals

        signals.after_change[:] = [computer.prod, meter.update]
