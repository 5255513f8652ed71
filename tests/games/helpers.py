"""What a real server's jobs and its neighbours would do."""

import asyncio
from contextlib import closing, contextmanager
from unittest.mock import patch

from django.db.models import F

from games import models, runtime
from games.play import deadlines


@contextmanager
def another_process(world=None):
    """It has the same database, and empty caches. Nobody is told of its changes."""
    other = runtime.Runtime(world or runtime.world())
    with closing(other), patch.object(runtime, "current", other):
        yield


def pass_time(site, seconds):
    """Move every game clock on, and end the rounds whose time has run out."""
    models.GameTime.objects.get_or_create(id=1)
    models.GameTime.objects.filter(id=1).update(reading=F("reading") + seconds)
    site.run(deadlines.enforce())


def settle(site):
    """Wait until the computer, the meter and the coach have nothing left to do."""

    async def idle():
        while tasks := runtime.current._tasks:
            await asyncio.wait(tasks)

    site.run(idle())
