from django.apps import AppConfig
from django.core.checks import register

from mastermind_site.hosting import checks


class HostingConfig(AppConfig):
    name = "mastermind_site.hosting"

    def ready(self) -> None:
        register(checks.check_configuration, checks.TAG)
