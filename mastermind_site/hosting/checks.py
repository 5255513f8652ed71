"""Django system checks of what the operator has set."""

from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, run_checks
from django.core.exceptions import ImproperlyConfigured

from mastermind_site import environment

TAG = "configuration"


def check_configuration(**kwargs: Any) -> list[CheckMessage]:
    """The settings fall back on a harmless value for each of these, and this reports why."""
    readers = {
        "mastermind.E001": lambda: environment.check_data_dir(settings.DATA_DIR),
        "mastermind.E002": environment.public_url,
        "mastermind.E003": environment.port,
        "mastermind.E004": environment.trusted_proxies,
        "mastermind.E005": environment.shared_storage,
    }
    errors: list[CheckMessage] = []
    for check_id, read in readers.items():
        try:
            read()
        except ImproperlyConfigured as error:
            errors.append(Error(str(error), id=check_id))
    return errors


def require_good_configuration() -> None:
    """Refuse to serve, with the first error as one plain line."""
    for message in run_checks(tags=[TAG]):
        if message.is_serious() and not message.is_silenced():
            raise ImproperlyConfigured(message.msg)
