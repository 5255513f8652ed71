"""Hypothesis strategies for any state that the database allows, whether or not play leads there."""

from dataclasses import fields, replace
from typing import get_args

from hypothesis import strategies as st

from games.match import kinds
from games.match.seat_requests import Answer, SeatRequest, SeatRequests
from games.match.state import MatchState
from games.protocol.incoming import Computer
from scoring.clock import Clock
from scoring.keys import Keys
from scoring.match import Ending, Match, Proposal, Result
from scoring.round import MOST_SPARES, Round, RoundEnding, Row
from scoring.rules import PRESETS
from scoring.seats import SEATS, other
from tests import strategies

seats = st.sampled_from(SEATS)
levels = st.sampled_from(get_args(Computer))
rules = st.sampled_from(list(PRESETS.values())) | strategies.rules()
pegs = st.lists(st.none() | st.integers(0, 9), min_size=3, max_size=7).map(tuple)
keys = st.builds(Keys, st.integers(0, 4), st.integers(0, 3))
row_numbers = st.integers(1, 30)
times = st.integers(0, 4 * 10**15).map(lambda microseconds: microseconds / 10**6)
names = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=30)
proposals = st.builds(Proposal, seats, rules)
results = st.builds(
    Result, st.sampled_from([*SEATS, "draw", "nobody"]), st.sampled_from(get_args(Ending))
)
answers = st.none() | st.sampled_from(get_args(Answer))
requests = st.builds(SeatRequest, names, seats, pegs, times, names, st.none() | names, answers)
seat_requests = st.builds(
    SeatRequests, st.lists(requests, max_size=3).map(tuple), st.integers(0, 5), times
)


def built(kind, /, **values):
    """Every field must be given, so that a new one can't go untested."""
    assert set(values) == {field.name for field in fields(kind)}
    return kind(**values)


def kept_or_new(draw, old, name, new):
    return getattr(old, name) if old and draw(st.booleans()) else draw(new)


def edited(draw, old, part, least=0, most=4):
    """A tuple of any length. Each place keeps its old part, or gets `part(old part, place)`."""
    found = []
    for place in range(draw(st.integers(least, most))):
        before = old[place] if place < len(old) else None
        found.append(before if before and draw(st.booleans()) else draw(part(before, place)))
    return tuple(found)


@st.composite
def rows(draw, old, place):
    values = {"pegs": pegs, "keys": keys, "sent_at": times}
    return built(Row, **{name: kept_or_new(draw, old, name, new) for name, new in values.items()})


@st.composite
def rounds(draw, old, place, match_rules):
    played = edited(draw, old.rows if old else (), rows)
    played = tuple(row if row.keys else replace(row, keys=draw(keys)) for row in played)
    if played and draw(st.booleans()):
        played = (*played[:-1], replace(played[-1], keys=None))
    ending = draw(st.none() | st.sampled_from(get_args(RoundEnding)))
    breaker = kept_or_new(draw, old, "breaker", seats)
    return built(
        Round,
        rules=kept_or_new(draw, old, "rules", st.just(match_rules) | rules),
        number=place + 1,
        maker=draw(st.sampled_from([other(breaker), None])),
        breaker=breaker,
        code=draw(pegs if ending else st.none() | pegs),
        rows=played,
        auto_keys=draw(st.booleans()),
        ending=ending,
        clock=kept_or_new(draw, old, "clock", st.builds(Clock, times, st.none() | times)),
        hinted=kept_or_new(draw, old, "hinted", st.lists(row_numbers).map(tuple)),
        spare=kept_or_new(draw, old, "spare", st.none() | pegs),
        spares_kept=kept_or_new(draw, old, "spares_kept", st.integers(0, MOST_SPARES)),
        escaped=kept_or_new(draw, old, "escaped", st.none() | row_numbers),
        pause_after=kept_or_new(draw, old, "pause_after", st.none() | row_numbers),
    )


@st.composite
def states(draw, old=None):
    """A state with any parts in common with an earlier one."""
    was = old.match if old else Match((), frozenset())
    proposed = edited(draw, was.proposals, lambda *_: proposals, least=1)
    seated = kept_or_new(draw, old, "names", st.dictionaries(seats, names, min_size=1))
    match = built(
        Match,
        proposals=proposed,
        seats=frozenset(seated),
        rounds=edited(draw, was.rounds, lambda *at: rounds(*at, proposed[-1].rules)),
        calling_off=draw(st.none() | seats),
        result=draw(st.none() | results),
        rematch_offers=tuple(draw(st.lists(proposals, max_size=2))),
    )
    computers = draw(st.dictionaries(st.sampled_from(sorted(seated)), levels))
    return built(
        MatchState,
        id="anyOldMatch1",
        match=match,
        names=seated,
        kind=draw(st.sampled_from(list(kinds.BY_NAME.values()))),
        version=draw(st.integers(1, 1000)),
        round_ids=(),
        rematch=draw(st.sampled_from([None, "anyOldMatch1"])),  # the only match that exists
        is_rematch=draw(st.booleans()),
        computers=computers,
        sealed_round=draw(st.integers(0, 30)),
        challenge=draw(st.sampled_from([None, "K7M3QX", "2026-03-14"])),
        seat_requests=draw(st.just(SeatRequests()) | seat_requests),
        sealed_seats=draw(st.dictionaries(st.sampled_from(sorted(seated)), st.integers(1, 30))),
        invited_from=draw(st.sampled_from([None, "prunedMatch1"])),
        owed_since=draw(st.dictionaries(seats, times)),
    )


@st.composite
def stories(draw):
    """One match's states, each to be saved over the one before."""
    story = [draw(states())]
    for _ in range(draw(st.integers(1, 3))):
        story.append(draw(states(story[-1])))
    return story
