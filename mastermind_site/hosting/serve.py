"""From an empty data folder to a running server."""

import errno
import gc
import logging
import os
import socket
from contextlib import ExitStack
from functools import partial

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from games.pages import lan_address
from mastermind_site import environment


def serve() -> None:
    host = environment.setting("HOST", "0.0.0.0")
    address, port = _claim(host, environment.port())
    os.environ.update(MASTERMIND_HOST=address, MASTERMIND_PORT=str(port), MASTERMIND_DEBUG="0")
    django.setup()
    from mastermind_site.hosting import checks, preparation  # these imports need the settings
    from mastermind_site.hosting.server import Server

    checks.require_good_configuration()
    preparation.raise_file_limit()
    with ExitStack() as held:
        preparation.prepare(held)
        with preparation.static_files():
            from mastermind_site.asgi import application  # reads the collected files
        logging.getLogger("daphne").setLevel(logging.WARNING)  # the greeting says where it listens
        gc.freeze()  # what is loaded by now lives for ever, so the collector needn't walk it
        greet = partial(print, greeting(address, port), flush=True)
        Server(application, address, port, ready=greet).run()


def _claim(host: str, port: int) -> tuple[str, int]:
    """Try the address before anything slow is done. Returns it as bound, so port 0 is resolved."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host.strip("[]"), port), family=family) as trial:
            return trial.getsockname()[0], trial.getsockname()[1]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = (
                f"Port {port} is already in use. Stop what uses it, or pick another with --port."
            )
        else:
            advice = f"Can't listen on {host}, port {port}: {error.strerror}."
        raise ImproperlyConfigured(advice) from None


def greeting(address: str, port: int) -> str:
    host = "localhost" if address in lan_address.EVERY_INTERFACE else address
    local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    origin, *others = lan_address.home_network_origins(address, port) or [local]
    if settings.PUBLIC_URL:
        origin = settings.PUBLIC_URL
        reach = f"Your tunnel or proxy must forward it to {local}"
    elif origin == local and lan_address.is_this_machine_only(host):
        reach = "Only this computer can reach that address."
    else:
        reach = "Friends on the same network can open it too."
        if others:
            reach += "\nIf they can't, start the match at another of this computer's addresses:"
            reach += "".join(f"\n  {other}/" for other in others)
    kept = "PostgreSQL" if settings.DATABASE_URL else settings.DATA_DIR
    return (
        f"Mastermind is ready at {origin}/\n{reach}\nMatches are kept in {kept}. Stop with Ctrl+C."
    )
