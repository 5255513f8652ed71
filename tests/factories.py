"""Matches as values, for tests that need no site."""

from random import Random

from games.match import kinds, moves
from games.match.world import World
from scoring.rules import Rules

WORLD = World(lambda: 1_000_000_000.0, Random(7))  # so that its ids are not those of `site`


def new_match(
    opponent="friend", *, seat="blue", in_browser=False, world=WORLD, name="Ada", **rules
):
    """Ada hosts. On one device she plays Bo."""
    kind = kinds.for_opponent(opponent, in_browser=in_browser)
    names = {"name": name, "other_name": "Bo", "opponent": opponent}
    return moves.new_match(kind, seat, Rules(**rules), world, **names)
