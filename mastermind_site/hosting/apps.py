from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "mastermind_site.hosting"

    def ready(self) -> None:
        from mastermind_site.hosting import checks  # noqa: F401  # registers them
