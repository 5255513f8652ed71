"""Jobs for a real helper process. It imports this module, so it stays light."""

import os
import signal
from pathlib import Path


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def freeze():
    os.kill(os.getpid(), signal.SIGSTOP)


def exhaust_memory():
    bytearray(1 << 60)


def fail_at_first(fail, tally, times):
    with Path(tally).open("a") as file:
        file.write("x")
    if len(Path(tally).read_text()) <= times:
        fail()
    return os.getpid()
