"""Life as a server's helper process."""

import multiprocessing
import os
import signal
import threading


def settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)  # people's moves come first
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A server that is killed can't stop its helpers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
