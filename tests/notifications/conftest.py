import asyncio

import pytest

from games import runtime
from notifications import sending
from notifications.models import Notice


class Sender:
    """The job that sends notifications, run when the test says."""

    def __init__(self, site):
        self.site = site

    def start(self):
        """Take up what is due, and don't wait for the push service."""
        assert sending.send_due in runtime.jobs
        self.site.run(sending.send_due())

    def finish(self, but=()):
        """Wait for the notices in hand, except those with these ids."""

        async def ended():
            in_hand = sending._in_hand()
            await asyncio.gather(*(task for id, task in in_hand.items() if id not in but))

        self.site.run(ended())

    def pushes(self, device):
        """Send what is due, and give all that this device has got since it was last asked."""
        self.start()
        self.finish()
        return [device.next(self.site.now) for _ in range(device.requests.qsize())]

    def tells(self, device):
        return [push.says for push in self.pushes(device)]

    def titles(self, device):
        return [title for title, _ in self.tells(device)]

    def has_nothing_for(self, *devices):
        """Neither now nor later."""
        return not any(map(self.pushes, devices)) and not Notice.objects.exists()


@pytest.fixture
def site(site, settings, push_service):
    settings.PUSH_ORIGINS = [push_service.origin]
    return site


@pytest.fixture
def sender(site):
    return Sender(site)
