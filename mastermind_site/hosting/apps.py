from django.apps import AppConfig

WATCH_SECONDS = 1


class HostingConfig(AppConfig):
    name = "mastermind_site.hosting"

    def ready(self) -> None:
        from games import runtime
        from mastermind_site.hosting import (
            checks,  # noqa: F401  # registers them
            health,
            serving_lease,
        )

        runtime.add_job(health.watch_file, WATCH_SECONDS)
        runtime.add_job(serving_lease.keep, serving_lease.RENEW_SECONDS)
