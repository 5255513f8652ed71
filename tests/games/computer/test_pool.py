import asyncio
import os
import time

import pytest

from games.computer.pool import Queue
from scoring.refusal import Refusal


def test_a_full_queue_refuses_and_a_dead_helper_is_replaced():
    async def story(queue):
        first, second = await asyncio.gather(
            queue.run(os.getpid), queue.run(time.time), return_exceptions=True
        )
        assert first != os.getpid()
        assert second.code == "unavailable"
        with pytest.raises(Refusal, match="busy"):
            await queue.run(os._exit, 1)
        assert await queue.run(os.getpid) != first
        queue.close()

    asyncio.run(story(Queue(1)))
