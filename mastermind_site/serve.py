"""From an empty data folder to a running server."""

import errno
import gc
import os
import socket
from contextlib import ExitStack

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from games import network
from mastermind_site import environment


def serve() -> None:
    host = environment.setting("HOST", "0.0.0.0")
    address, port = _claim(host, environment.port())
    os.environ.update(MASTERMIND_HOST=address, MASTERMIND_PORT=str(port), MASTERMIND_DEBUG="0")
    django.setup()
    from mastermind_site import preparation  # these imports need the settings
    from mastermind_site.server import Server

    preparation.raise_file_limit()
    preparation.check_redis()
    with ExitStack() as held:
        preparation.prepare_database(held)
        with FileLock(settings.DATA_DIR / "static.lock"):
            preparation.collect_static()
            from mastermind_site.asgi import application  # reads the collected files
        gc.freeze()  # what is loaded by now lives for ever, so the collector needn't walk it
        Server(application, address, port, ready=lambda: _greet(address, port)).run()


def _claim(host: str, port: int) -> tuple[str, int]:
    """Find out now, and in plain words, whether we can listen there."""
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


def _greet(address: str, port: int) -> None:
    host = "localhost" if address in network.EVERY_INTERFACE else address
    local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    origin = settings.PUBLIC_URL or network.home_network_origin(address, port) or local
    if settings.PUBLIC_URL:
        reach = f"Your tunnel or proxy must forward it to {local}"
    elif origin == local and network.is_this_machine_only(host):
        reach = "Only this computer can reach that address."
    else:
        reach = "Friends on the same network can open it too."
    print(f"Mastermind is ready at {origin}/\n{reach}", flush=True)
    kept = "PostgreSQL" if settings.DATABASE_URL else settings.DATA_DIR
    print(f"Matches are kept in {kept}. Stop with Ctrl+C.", flush=True)
