"""Files that get their name only once they are whole, so that a kill leaves no half of one."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".mastermind-draft-"


@contextmanager
def temporary_folder(folder: Path) -> Iterator[Path]:
    """A private folder inside this one, for the length of the block."""
    clear_abandoned(folder)
    with (
        _locked(folder, alone=False),
        tempfile.TemporaryDirectory(dir=folder, prefix=PREFIX) as room,
    ):
        yield Path(room)


def clear_abandoned(folder: Path) -> None:
    """Remove what killed processes have left. While a folder is in use, that is put off."""
    with suppress(BlockingIOError), _locked(folder, alone=True):
        for room in folder.glob(f"{PREFIX}*"):
            shutil.rmtree(room, ignore_errors=True)


def publish(draft: Path, name: Path) -> None:
    """Rename a file, or a folder of files, so that it survives a power cut."""
    for path in (*draft.glob("*"), draft):
        _flush(path)
    draft.replace(name)
    _flush(name.parent)


def _flush(path: Path) -> None:
    if sys.platform != "win32" or path.is_file():  # Windows can't open a folder
        with _opened(path, os.O_RDWR if path.is_file() else os.O_RDONLY) as descriptor:
            os.fsync(descriptor)


@contextmanager
def _locked(folder: Path, *, alone: bool) -> Iterator[None]:
    """The lock is on the folder itself, since a lock file would be left behind."""
    if sys.platform == "win32":  # which won't remove a file that is open anyway
        yield
    else:
        import fcntl

        with _opened(folder, os.O_RDONLY) as descriptor:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
            yield


@contextmanager
def _opened(path: Path, mode: int) -> Iterator[int]:
    descriptor = os.open(path, mode)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
