"""What each command does to a table. Chance and the clock enter here, so `scoring` stays pure."""

import secrets
import time
from dataclasses import replace

from games import protocol
from games.identity import new_match_id
from games.table import Table
from games.words import clean_name
from scoring import endings, lobby, play
from scoring.keys import Keys
from scoring.match import Match
from scoring.rules import DEFAULT_PRESET, PRESETS, Rules
from scoring.seats import SEATS, Seat, other

DEFAULT_RULES = PRESETS[DEFAULT_PRESET]


def toss_coin() -> Seat:
    return secrets.choice(SEATS)


def new_table(name: str, seat: Seat, rules: Rules) -> Table:
    return Table(new_match_id(), lobby.invite(seat, rules), {seat: clean_name(name)})


def seat_guest(table: Table, name: str, agreeing_to: int | None) -> Table:
    """Seat the guest. Their agreement counts only if it is to the rules on the table now."""
    match, guest = lobby.join(table.match), other(table.match.host)
    if agreeing_to == len(match.proposals):
        match = lobby.agree(match, guest, agreeing_to, toss_coin())
    return replace(table, match=match, names={**table.names, guest: clean_name(name)})


def apply(table: Table, seat: Seat, move: protocol.Move) -> Table:
    return table.after(_played(table.match, seat, move))


def _played(match: Match, seat: Seat, move: protocol.Move) -> Match:
    match move:
        case protocol.Guess():
            return play.guess(match, seat, move.round, move.row, move.pegs, time.time())
        case protocol.PlaceKeys():
            return play.place_keys(match, seat, move.round, move.row, Keys(move.black, move.white))
        case protocol.SetCode():
            return play.set_code(match, seat, move.round, move.code)
        case protocol.AutoKeys():
            return play.hand_over_keys(match, seat, move.round, time.time())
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
