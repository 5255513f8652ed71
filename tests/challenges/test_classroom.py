from games import limits
from tests.challenges.classroom import PUPILS, hold_lesson

SCALE = 10


def scaled(limit):
    rate, burst = limit
    return rate / SCALE, burst // SCALE


def test_a_class_behind_one_address_is_not_refused(site, settings, monkeypatch):
    """A tenth of the class, under a tenth of each limit on an address."""
    settings.RATE_LIMITS = True
    for name in ("COMMANDS_PER_CLIENT", "REQUESTS_PER_CLIENT", "FILES_PER_CLIENT"):
        monkeypatch.setattr(limits, name, scaled(getattr(limits, name)))
    for kind, rates in limits.STORED.items():
        monkeypatch.setitem(limits.STORED, kind, tuple(map(scaled, rates)))
    monkeypatch.setattr(limits, "SOCKETS_PER_CLIENT", limits.SOCKETS_PER_CLIENT // SCALE)
    hold_lesson(site, pupils=PUPILS // SCALE)
