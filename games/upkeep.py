"""What a running server does unasked."""

import asyncio
import contextlib

from games import background, computer, thinking
from scoring.refusal import Refusal

RESUME_SECONDS = 5


def start() -> None:
    background.spawn(_keep_computers_playing())


async def stop() -> None:
    await asyncio.gather(*background.cancel_all(), return_exceptions=True)
    thinking.for_play.close()
    thinking.for_reviews.close()


async def _keep_computers_playing() -> None:
    while True:
        with contextlib.suppress(Refusal):
            await computer.resume()
        await asyncio.sleep(RESUME_SECONDS)
