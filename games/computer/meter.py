"""The maker's meter: how many codes the breaker still has to choose from."""

import asyncio

from games import runtime
from games.computer import fair_share, pool
from games.match.state import MatchState
from games.protocol.outgoing import Meter, encode
from games.realtime import rooms
from games.realtime.peers import Broadcast
from scoring.refusal import Refusal
from scoring.round import Round
from solver.counting import codes_left_in_each

# Requests gather for this long. A trip to the solver costs more than most counts do.
GATHER_SECONDS = 0.15
BATCH = 200
SETBACK_SECONDS = 1


Key = tuple[str, int]  # a match, and a round's number


class _Requests:
    def __init__(self) -> None:
        # A client with many matches has batches of its own. All others share those of "".
        self.wanted: dict[tuple[pool.Queue, str], dict[Key, Round]] = {}
        self.untold: dict[Key, Round] = {}  # the newest, since one batch may overtake another


_requests = runtime.per_process(_Requests)


def update(state: MatchState, **kwargs: object) -> None:
    """Count for each person whose code is being broken. A newer request replaces an older."""
    if not state.kind.meter:
        return
    for round in state.match.rounds[-2:]:
        # The page shows the computer's rows one by one after its round is over, each with a count.
        watched = round.phase == "guessing" or (round.rows and round.breaker in state.computers)
        person = None if round.maker in state.computers else round.maker
        if watched and person and not rooms.is_away(state.id, person):
            _ask((state.id, round.number), round)


def _ask(key: Key, round: Round) -> None:
    requests, client = _requests(), fair_share.client_of(key[0])
    queue = fair_share.queue_for(client, key[0])
    line = queue, (client if queue is pool.for_heavy_clients() else "")
    if line not in requests.wanted:
        runtime.spawn(_count(requests, *line))
    requests.wanted.setdefault(line, {})[key] = requests.untold[key] = round


async def _count(requests: _Requests, queue: pool.Queue, client: str) -> None:
    wanted, size, pause = requests.wanted[queue, client], BATCH, GATHER_SECONDS
    try:
        while wanted:
            await asyncio.sleep(pause)
            batch = {key: wanted.pop(key) for key in list(wanted)[:size]}
            questions = [(round.rules, pool.clues_of(round)) for round in batch.values()]
            try:
                ticket = pool.Ticket(frozenset(batch), client)
                counts = await queue.run(codes_left_in_each, questions, ticket=ticket)
            except pool.Resting:
                # One round may be the cause. Halve the batch until it is alone, and then drop it.
                size, pause = len(batch) // 2 or BATCH, SETBACK_SECONDS
                if len(batch) == 1:
                    await _tell(requests, *batch.popitem(), None)
            except Refusal:
                pause = GATHER_SECONDS
            else:
                for key, left in zip(list(batch), counts, strict=False):
                    await _tell(requests, key, batch.pop(key), left)
                size = min(BATCH, 2 * (len(counts) if batch else size))
                pause = 0 if batch else GATHER_SECONDS
            wanted.update(batch | wanted)
    finally:
        del requests.wanted[queue, client]


async def _tell(requests: _Requests, key: Key, round: Round, left: list[int] | None) -> None:
    if (newest := requests.untold.get(key)) is round:
        del requests.untold[key]
    if newest and left:
        await rooms.broadcast(Broadcast(key[0], {str(round.maker): encode(Meter(key[1], left))}))
