import pytest

from games.computer import meter
from mastermind_site.hosting.static_files import FromMemory


@pytest.fixture(scope="session")
def static_files():
    async def nothing(request): ...

    return FromMemory(nothing).files


@pytest.fixture(autouse=True)
def _static_files_found_once(static_files, monkeypatch):
    """Each of Django's test clients would look through them all again."""
    monkeypatch.setattr(
        FromMemory, "add_files_from_finders", lambda self: self.files.update(static_files)
    )


@pytest.fixture
def receive():
    """Connects a receiver to a signal for this test, as another app would."""
    connected = []

    def connect(signal, receiver):
        def relay(sender, signal, **given):
            return receiver(**given)

        signal.connect(relay)
        connected.append((signal, relay))

    yield connect
    for signal, relay in connected:
        signal.disconnect(relay)


@pytest.fixture
def prompt_meter(monkeypatch):
    monkeypatch.setattr(meter, "GATHER_SECONDS", 0)
