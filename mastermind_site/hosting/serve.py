"""From an empty data folder to a running server."""

import asyncio
import gc
import logging
import os
import sys
from contextlib import ExitStack
from functools import partial

import django
from django.conf import settings

from games.pages import lan_address
from mastermind_site import environment
from mastermind_site.hosting import listening


def serve() -> None:
    host = environment.setting("HOST") or listening.default_host()
    address, port = listening.claim(host, environment.port())
    os.environ.update(MASTERMIND_HOST=address, MASTERMIND_PORT=str(port), MASTERMIND_DEBUG="0")
    _use_uvloop()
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
        Server(application, listening.interfaces(address), port, ready=greet).run()


def _use_uvloop() -> None:
    """Before Daphne is imported, which makes the event loop. At the pace of people, uvloop saves
    over a tenth of the CPU."""
    if sys.platform != "win32":
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())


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
