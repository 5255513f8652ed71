import asyncio

from games.computer.fair_lock import FairLock


def test_clients_take_turns_and_each_job_knows_its_place():
    async def story(turns, go):
        served = []

        async def job(name):
            async with turns.turn(name[0], name):
                await go.wait()
                served.append(name)

        names = ["a1", "a2", "a3", "a4", "b1", "d1", "b2", "c1"]
        tasks = {name: asyncio.create_task(job(name)) for name in names}
        await asyncio.sleep(0)
        tasks.pop("d1").cancel()
        await asyncio.sleep(0)
        places = {name: turns.ahead_of(name[0], name) for name in tasks}
        go.set()
        await asyncio.gather(*tasks.values())
        assert served == ["a1", "b1", "c1", "a2", "b2", "a3", "a4"]
        assert places == {name: place for place, name in enumerate(served)}

    asyncio.run(story(FairLock(), asyncio.Event()))
