"""Django system checks of what the operator has set."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.checks import CheckMessage
from django.core.exceptions import ImproperlyConfigured

from mastermind_site import environment

TAG = "configuration"


class OneLineExit(SystemExit, ImproperlyConfigured):
    """Unless a caller catches it as the latter, Python prints its text with no traceback."""


@checks.register(TAG, "storage")
def check_storage(**kwargs: Any) -> list[CheckMessage]:
    """Where matches are kept, which is all that `backup` and `prune` depend on."""
    return _errors(
        E001=lambda: environment.check_data_dir(settings.DATA_DIR),
        E002=environment.shared_storage,
    )


@checks.register(TAG)
def check_serving(**kwargs: Any) -> list[CheckMessage]:
    found = _errors(
        E003=environment.public_url,
        E004=environment.port,
        E005=environment.trusted_proxies,
        E006=environment.push_origins,
        E007=environment.metrics_from,
        E008=environment.contact,
    )
    if (given := environment.setting("RATE_LIMITS", "on")).lower() not in ("on", "off"):
        message = f"MASTERMIND_RATE_LIMITS must be on or off: not {given!r}. The limits stay on."
        found.append(checks.Warning(message, id="mastermind.W001"))
    return found


def _errors(**readers: Callable[[], object]) -> list[CheckMessage]:
    """The settings fall back on a harmless value where a reader raises. This reports why."""
    errors: list[CheckMessage] = []
    for check_id, read in readers.items():
        try:
            read()
        except ImproperlyConfigured as error:
            errors.append(checks.Error(str(error), id=f"mastermind.{check_id}"))
    return errors


@cache  # `serve` asks before the application does
def require_good_configuration() -> None:
    """Refuse to serve, with the first error as one plain line."""
    for message in checks.run_checks(tags=[TAG]):
        if message.is_serious() and not message.is_silenced():
            raise ImproperlyConfigured(message.msg)
