import asyncio
import secrets
from contextlib import aclosing

from hypothesis import given, settings
from redis.asyncio import Redis

from games import runtime
from games.realtime.peers import Broadcast
from games.realtime.redis_link import Link, RedisMessage
from games.realtime.redis_peers import PROCESSES, RedisPeers
from tests.games.storage import states


@settings(max_examples=10)
@given(story=states.stories())
def test_messages_arrive_whole_and_in_order_and_the_sender_skips_its_own(redis, story):
    topic = secrets.token_hex(6)
    broadcast = Broadcast(topic, {"red": '{"text": "İpek 🎉"}'}, chat_version=4, whole_chat=True)
    sent = [RedisMessage(state=state) for state in story] + [RedisMessage(broadcast=broadcast)]

    async def exchange():
        client = Redis.from_url(redis.url(), decode_responses=True)
        async with client, aclosing(Link(client, "a")) as a, aclosing(Link(client, "b")) as b:
            for link in (a, b):
                await link.subscribe(topic)
                await link.pubsub.parse_response()  # the confirmation
            for message in sent:
                a.post(topic, message)
            await a.send_posted()
            return [[await anext(each) for _ in sent] for each in (a.messages(), b.messages())]

    assert asyncio.run(exchange()) == [[None] * len(sent), sent]


def test_a_burst_waits_for_connections_and_keeps_the_link(redis, settings, own_runtime, caplog):
    settings.REDIS_URL = redis.url()

    async def burst():
        peers = RedisPeers()
        staying = asyncio.create_task(peers.stay_connected())
        await peers.check()
        await asyncio.gather(*(peers.check() for _ in range(250)))
        await runtime.cancel([staying])
        await peers.redis.aclose()

    asyncio.run(burst())
    assert "Lost touch" not in caplog.text


def test_a_dead_process_is_forgotten_though_the_clock_was_set_back(redis, settings, own_runtime):
    settings.REDIS_URL = redis.url()

    async def story():
        peers = RedisPeers()
        async with peers.redis:
            now, _ = await peers.redis.time()
            await peers.redis.zadd(PROCESSES, {"dead": now + 3600})
            assert await peers._beat() & {"dead", peers.name} == {peers.name}

    asyncio.run(story())
