"""Which addresses `serve` listens on."""

import errno
import socket
from contextlib import suppress

from django.core.exceptions import ImproperlyConfigured

EVERY_IPV4, EVERYWHERE = "0.0.0.0", "::"  # the second stands for both kinds of address


def default_host() -> str:
    with suppress(OSError), socket.socket(socket.AF_INET6) as trial:
        trial.bind((EVERYWHERE, 0))
        return EVERYWHERE
    return EVERY_IPV4


def claim(host: str, port: int) -> tuple[str, int]:
    """Try the address before anything slow is done. Returns it as bound, so port 0 is resolved."""
    if (host := host.strip("[]")) == EVERYWHERE:
        _, port = claim(EVERY_IPV4, port)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return trial.getsockname()[0], trial.getsockname()[1]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = (
                f"Port {port} is already in use. Stop what uses it, or pick another with --port."
            )
        else:
            advice = f"Can't listen on {host}, port {port}: {error.strerror}."
        raise ImproperlyConfigured(advice) from None


def interfaces(address: str) -> list[str]:
    """On most systems an IPv6 socket takes IPv4 too. On Windows it doesn't."""
    if address == EVERYWHERE:
        with socket.socket(socket.AF_INET6) as trial:
            if trial.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
                return [EVERYWHERE, EVERY_IPV4]
    return [address]
