import pytest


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
