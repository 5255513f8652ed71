"""What each command does to a table. Time and chance come from the `World` that is passed in."""

from collections.abc import Container
from dataclasses import replace
from random import Random
from typing import get_args

from games import protocol
from games.identity import new_match_id
from games.match import sealed_codes, shared_device
from games.match.table import Table
from games.match.user_text import clean_name
from games.world import REAL, World
from scoring import endings, lobby, play, rematch, timing
from scoring.keys import Keys
from scoring.match import Match
from scoring.pegs import SYSTEM_CHANCE, random_code
from scoring.refusal import N_, Refusal
from scoring.rules import DEFAULT_PRESET, PRESETS, Rules, not_a_choice
from scoring.seats import SEATS, Seat, other

DEFAULT_RULES = PRESETS[DEFAULT_PRESET]


def toss_coin(chance: Random = SYSTEM_CHANCE) -> Seat:
    return chance.choice(SEATS)


def new_table(
    name: str,
    seat: Seat,
    rules: Rules,
    opponent: str = "friend",
    world: World = REAL,
    other_name: str = "",
) -> Table:
    """The names have been cleaned already, and are empty for a nameless player."""
    names, chance = {seat: name}, world.chance
    if opponent == "friend":
        match = lobby.invite(seat, rules)
    elif opponent == "solo":
        match = _solo(seat, rules, chance)
    elif opponent == "local":
        match = lobby.start_local(seat, rules, toss_coin(chance))
        names[other(seat)] = other_name
    elif opponent in protocol.COMPUTERS:
        match = lobby.start_against_computer(seat, rules, toss_coin(chance))
        names[other(seat)] = f"{opponent.title()} bot"
    else:
        raise not_a_choice("opponent", get_args(protocol.Opponent))
    return Table(new_match_id(chance), match, names, opponent)


def _solo(seat: Seat, rules: Rules, chance: Random) -> Match:
    return lobby.start_solo(seat, rules, random_code(lobby.solo_rules(seat, rules), chance))


def with_clocks_started(table: Table, world: World = REAL) -> Table:
    """For a match whose first round has just opened."""
    if not table.match.rules.clock:
        return table
    return table.after(timing.started(table.match, world.game_now(), table.computers))


def split(table: Table, world: World = REAL) -> Table:
    return with_clocks_started(shared_device.split(table), world) if table.shared else table


def fall_flags(table: Table, world: World = REAL) -> Table:
    return table.after(timing.fall_flags(table.match, world.game_now(), table.computers))


def next_table(table: Table, world: World = REAL) -> Table:
    """The rematch that was agreed at this table: the same kind of match, with the same players."""
    match, rules = table.match, table.match.rematch_rules
    assert table.rematch
    assert rules
    if match.solo:
        started = _solo(match.host, rules, world.chance)
    else:
        start = lobby.start_against_computer if table.computers else lobby.start_agreed
        start = lobby.start_local if table.is_local else start
        started = start(match.host, rules, rematch.first_maker(match) or toss_coin(world.chance))
    return Table(
        table.rematch,
        started,
        table.names,
        table.opponent,
        is_rematch=True,
        computers=table.computers,
        shared=table.shared,
        moved=table.moved,
    )


def seat_guest(table: Table, name: str, agreeing_to: int | None, world: World = REAL) -> Table:
    """Seat the guest. Their agreement counts only if it is to the rules on the table now."""
    match, guest = lobby.join(table.match), other(table.match.host)
    if agreeing_to == len(match.proposals):
        match = lobby.agree(match, guest, agreeing_to, toss_coin(world.chance))
    seated = replace(table, match=match, names={**table.names, guest: clean_name(name)})
    return with_clocks_started(seated, world)


def seat_guest_with(
    table: Table, name: str, answer: protocol.Agree | protocol.Propose, world: World = REAL
) -> Table:
    """Seat the guest and make their answer to the rules. If that is refused, so is the seat."""
    return apply(seat_guest(table, name, None), other(table.match.host), answer, world=world)


def without_name(table: Table, seat: Seat) -> Table:
    return replace(table, names={**table.names, seat: ""}) if table.names[seat] else table


def apply(
    table: Table, seat: Seat, move: protocol.Move, away: Container[Seat] = (), world: World = REAL
) -> Table:
    """`away` has the seats that are known to have no socket."""
    if sealed_codes.would_test_a_code(table, seat, move):
        return table
    sealed_codes.keep_keys_automatic(table, seat, move)
    match = table.match
    for mover in shared_device.movers(match, move) if table.shared else (seat,):
        match = _played_in_time(table.after(match), mover, move, away, world)
    if match is not table.match and _is_outdated(table, move):
        raise Refusal("stale", N_("The match has changed meanwhile. Have another look."))
    for computer in table.computers:  # it agrees to whatever it is asked
        if match.calling_off:
            match = endings.call_off(match, computer)
        if match.rematch_offers:
            match = rematch.ask(match, computer, match.rematch_offers[-1].rules)
    if match.rematch_offers and match.rematch_rules and not table.rematch:
        return replace(table, match=match, rematch=new_match_id(world.chance))
    return table.after(match)


def _is_outdated(table: Table, move: protocol.Move) -> bool:
    """Whether this may be a late resend of a command that was applied and then undone, which
    takes two versions. A command one version behind has only crossed with the other's move."""
    seen = move.version if isinstance(move, protocol.Unplaced) and not table.computers else None
    return seen is not None and table.version > seen + 1


def _played_in_time(
    table: Table, seat: Seat, move: protocol.Move, away: Container[Seat], world: World
) -> Match:
    if not table.match.rules.clock:
        return _played(table, seat, move, away, world)
    now = world.game_now()
    if isinstance(move, protocol.Claim):
        return timing.claim(table.match, seat, now)
    return timing.timed(
        table.match,
        lambda match: _played(table.after(match), seat, move, away, world),
        now,
        table.computers,
    )


def _played(
    table: Table, seat: Seat, move: protocol.Move, away: Container[Seat], world: World
) -> Match:
    match = table.match
    match move:
        case protocol.Guess():
            return play.guess(match, seat, move.round, move.row, move.pegs, world.steady_now())
        case protocol.PlaceKeys():
            return play.place_keys(match, seat, move.round, move.row, Keys(move.black, move.white))
        case protocol.SetCode():
            return play.set_code(match, seat, move.round, move.code)
        case protocol.AutoKeys():
            now = world.steady_now()
            return play.hand_over_keys(match, seat, move.round, now, other(seat) in away)
        case protocol.HandKeys():
            return play.take_back_keys(match, seat, move.round)
        case protocol.GiveUp():
            return play.give_up(match, seat, move.round)
        case protocol.AskHint():
            return play.count_hint(match, seat, move.round, move.row, table.coached)
        case protocol.Propose():
            rules = protocol.chosen_rules(move.preset, move.rules, DEFAULT_RULES)
            return lobby.propose(match, seat, move.proposal, rules)
        case protocol.Agree():
            return lobby.agree(match, seat, move.proposal, toss_coin(world.chance))
        case protocol.Resign():
            if move.seat not in (None, seat):
                raise Refusal("not_allowed", N_("You can resign only for yourself."))
            return endings.resign(match, seat)
        case protocol.Claim():
            raise Refusal("not_allowed", N_("A match without a clock can’t be claimed."))
        case protocol.CallOff():
            return endings.call_off(match, seat)
        case protocol.PlayOn():
            return endings.play_on(match)
        case protocol.Cancel():
            return endings.cancel(match)
        case protocol.Leave():
            return endings.leave(match)
        case protocol.Rematch():
            rules = protocol.chosen_rules(move.preset, move.rules, match.rules)
            return rematch.ask(match, seat, rules)
        case protocol.NoRematch():
            return rematch.decline(match)
