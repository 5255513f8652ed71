"""Life as a server's helper process."""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from multiprocessing.connection import Connection

# About half an ordinary share of a core: people's moves come first, but the solver isn't starved.
NICENESS = 3
OUT_OF_MEMORY, CANNOT_LOAD = 70, 71  # exit codes


def serve(server: Connection) -> None:
    """Answer each `(work, args)` with `(result, error)`. On any trouble of its own it exits
    without a traceback, and the server logs one line."""
    try:
        settle_in()
        while True:
            work, args = server.recv()  # this imports the solver and NumPy
            try:
                answer = pickle.dumps((work(*args), None))
            except MemoryError:
                raise
            except Exception as error:
                error.add_note(f"In the solver's helper:\n{traceback.format_exc()}")
                answer = pickle.dumps((None, error))
            server.send_bytes(answer)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except (EOFError, ConnectionError):  # the server has gone
        os._exit(0)
    except Exception:
        os._exit(CANNOT_LOAD)


def settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A server that is killed can't stop its helpers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
