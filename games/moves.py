"""What each command does to a table. Chance and the clock enter here, so `scoring` stays pure."""

import secrets
import time
from collections.abc import Container
from dataclasses import replace

from games import protocol
from games.identity import new_match_id
from games.table import Table
from games.words import clean_name
from scoring import endings, lobby, play, rematch
from scoring.keys import Keys
from scoring.match import Match
from scoring.pegs import random_code
from scoring.refusal import N_, Refusal
from scoring.rules import DEFAULT_PRESET, PRESETS, Rules
from scoring.seats import SEATS, Seat, other

DEFAULT_RULES = PRESETS[DEFAULT_PRESET]


def toss_coin() -> Seat:
    return secrets.choice(SEATS)


def new_table(name: str, seat: Seat, rules: Rules, opponent: str = "friend") -> Table:
    """The name has been cleaned already, and is empty for a nameless player."""
    if opponent == "friend":
        return Table(new_match_id(), lobby.invite(seat, rules), {seat: name})
    computer = {} if opponent == "solo" else {other(seat): f"{opponent.title()} bot"}
    match = _started(seat, rules, opponent, toss_coin())
    return Table(new_match_id(), match, {seat: name} | computer, opponent)


def next_table(table: Table) -> Table:
    """The rematch that was agreed at this table."""
    match, rules = table.match, table.match.rematch_rules
    assert table.rematch
    assert rules
    first_maker = rematch.first_maker(match) or toss_coin()
    started = _started(match.host, rules, table.opponent, first_maker)
    return Table(table.rematch, started, table.names, table.opponent, is_rematch=True)


def _started(host: Seat, rules: Rules, opponent: str, first_maker: Seat) -> Match:
    if opponent == "solo":
        return lobby.start_solo(host, rules, random_code(rules))
    start = lobby.start_agreed if opponent == "friend" else lobby.start_against_computer
    return start(host, rules, first_maker)


def seat_guest(table: Table, name: str, agreeing_to: int | None) -> Table:
    """Seat the guest. Their agreement counts only if it is to the rules on the table now."""
    match, guest = lobby.join(table.match), other(table.match.host)
    if agreeing_to == len(match.proposals):
        match = lobby.agree(match, guest, agreeing_to, toss_coin())
    return replace(table, match=match, names={**table.names, guest: clean_name(name)})


def seat_guest_with(table: Table, name: str, answer: protocol.Agree | protocol.Propose) -> Table:
    """Seat the guest and make their answer to the rules. If that is refused, so is the seat."""
    return apply(seat_guest(table, name, None), other(table.match.host), answer)


def without_name(table: Table, seat: Seat) -> Table:
    return replace(table, names={**table.names, seat: ""}) if table.names[seat] else table


def apply(table: Table, seat: Seat, move: protocol.Move, away: Container[Seat] = ()) -> Table:
    """`away` has the seats that are known to have no socket."""
    match = _played(table.match, seat, move, away)
    if match is not table.match and _is_outdated(table, move):
        raise Refusal("stale", N_("The match has changed meanwhile. Have another look."))
    if table.computer and match.calling_off:  # the computer never minds
        match = endings.call_off(match, table.computer)
    if table.computer and match.rematch_offers:
        match = rematch.ask(match, table.computer, match.rematch_offers[-1].rules)
    if match.rematch_offers and match.rematch_rules and not table.rematch:
        return replace(table, match=match, rematch=new_match_id())
    return table.after(match)


def _is_outdated(table: Table, move: protocol.Move) -> bool:
    """Doing and undoing it takes two changes. After one, it has only crossed with a move."""
    seen = move.version if isinstance(move, protocol.Unplaced) and not table.computer else None
    return seen is not None and table.version > seen + 1


def _played(match: Match, seat: Seat, move: protocol.Move, away: Container[Seat]) -> Match:
    match move:
        case protocol.Guess():
            return play.guess(match, seat, move.round, move.row, move.pegs, time.time())
        case protocol.PlaceKeys():
            return play.place_keys(match, seat, move.round, move.row, Keys(move.black, move.white))
        case protocol.SetCode():
            return play.set_code(match, seat, move.round, move.code)
        case protocol.AutoKeys():
            return play.hand_over_keys(match, seat, move.round, time.time(), other(seat) in away)
        case protocol.HandKeys():
            return play.take_back_keys(match, seat, move.round)
        case protocol.GiveUp():
            return play.give_up(match, seat, move.round)
        case protocol.Propose():
            rules = protocol.chosen_rules(move.preset, move.rules, DEFAULT_RULES)
            return lobby.propose(match, seat, move.proposal, rules)
        case protocol.Agree():
            return lobby.agree(match, seat, move.proposal, toss_coin())
        case protocol.Resign():
            return endings.resign(match, seat)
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
