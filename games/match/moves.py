"""What each command does to a match. Time and chance come from the `World` that is passed in."""

from collections.abc import Container
from dataclasses import replace
from random import Random

from games.match import sealed_codes, shared_device
from games.match.ids import new_match_id
from games.match.kinds import Kind
from games.match.state import MatchState
from games.match.user_text import clean_name
from games.match.world import World
from games.protocol import incoming
from scoring import endings, lobby, play, rematch, timing
from scoring.keys import Keys
from scoring.match import Match
from scoring.pegs import random_code
from scoring.refusal import N_, Refusal
from scoring.rules import DEFAULT_PRESET, PRESETS, Rules
from scoring.seats import SEATS, Seat, other

DEFAULT_RULES = PRESETS[DEFAULT_PRESET]
Answer = incoming.Agree | incoming.Propose | incoming.Leave  # a guest's, to an invitation


def toss_coin(chance: Random) -> Seat:
    return chance.choice(SEATS)


def new_match(
    kind: Kind,
    host: Seat,
    rules: Rules,
    world: World,
    *,
    name: str,
    other_name: str = "",
    opponent: str = "",
) -> MatchState:
    """The names have been cleaned already, and are empty for a nameless player. `opponent` is the
    computer's level, if one plays."""
    kind.check_rules(rules)
    names, computers = {host: name}, {}
    if kind.has_computer:
        computers[other(host)], names[other(host)] = opponent, f"{opponent.title()} bot"
    elif kind.names_both_players:
        names[other(host)] = other_name
    match = lobby.invite(host, rules) if kind.starts_in_lobby else _start(kind, host, rules, world)
    return MatchState(new_match_id(world.chance), kind, match, names, computers)


def rematch_of(state: MatchState, world: World) -> MatchState:
    """The rematch that was agreed, with the same players."""
    kind, match = state.kind.rematch_kind, state.match
    assert state.rematch
    assert match.rematch_rules
    started = _start(kind, match.host, match.rematch_rules, world, rematch.first_maker(match))
    return MatchState(state.rematch, kind, started, state.names, state.computers, is_rematch=True)


def _start(
    kind: Kind, host: Seat, rules: Rules, world: World, first_maker: Seat | None = None
) -> Match:
    if kind.alone:
        code = random_code(lobby.solo_rules(host, rules), world.chance)
        return lobby.start_solo(host, rules, code)
    if not kind.keys_by_hand:
        rules = replace(rules, keys="automatic")
    if not kind.both_at_once:
        rules = replace(rules, turns="alternate")
    return lobby.start_agreed(host, rules, first_maker or toss_coin(world.chance))


def with_clocks_started(state: MatchState, world: World) -> MatchState:
    """For a match whose first round has just opened."""
    if not state.match.rules.clock:
        return state
    return state.after(timing.started(state.match, world.game_now(), state.computers))


def with_waits_noted(old: MatchState | None, new: MatchState, now: float) -> MatchState:
    """A wait goes on until that seat moves, whatever the other player does meanwhile."""
    if not new.kind.two_people or new.kind.shared_device:
        return new
    owed = dict.fromkeys(() if new.match.result else new.match.to_move, now)
    if old:
        for seat in owed.keys() & old.owed_since.keys():
            if new.match.moves_made(seat) <= old.match.moves_made(seat):
                owed[seat] = old.owed_since[seat]
    return replace(new, owed_since=owed)


def split(state: MatchState, world: World) -> MatchState:
    if not state.kind.shared_device:
        return state
    return with_clocks_started(shared_device.split(state), world)


def end_timed_out_rounds(state: MatchState, world: World) -> MatchState:
    return state.after(timing.end_timed_out_rounds(state.match, world.game_now(), state.computers))


def seat_guest(state: MatchState, name: str, agreeing_to: int | None, world: World) -> MatchState:
    """Seat the guest. Their agreement counts only if it is to the latest proposal."""
    match, guest = lobby.join(state.match), other(state.match.host)
    if agreeing_to == len(match.proposals):
        match = lobby.agree(match, guest, agreeing_to, toss_coin(world.chance))
    seated = replace(state, match=match, names={**state.names, guest: clean_name(name)})
    return with_clocks_started(seated, world)


def seat_guest_with(state: MatchState, name: str, answer: Answer, world: World) -> MatchState:
    """Seat the guest and make their answer to the rules. If that is refused, so is the seat."""
    return apply(seat_guest(state, name, None, world), other(state.match.host), answer, world)


def give_name(state: MatchState, seat: Seat, given: incoming.SetName) -> MatchState:
    """For a player who has had their name forgotten."""
    named, text = given.seat or seat, clean_name(given.name)
    if not state.kind.two_people or (named != seat and not state.kind.shared_device):
        raise Refusal("not_allowed", N_("That seat can’t be given a name."))
    if state.names[named] == text:
        return state
    if state.names[named]:
        raise Refusal("not_allowed", N_("That seat has a name already."))
    return replace(state, names={**state.names, named: text})


def apply(
    state: MatchState, seat: Seat, move: incoming.Move, world: World, away: Container[Seat] = ()
) -> MatchState:
    """`away` has the seats that are known to have no socket."""
    if sealed_codes.would_test_a_code(state, seat, move):
        return state
    sealed_codes.keep_keys_automatic(state, seat, move)
    match = state.match
    for mover in shared_device.movers(match, move) if state.kind.shared_device else (seat,):
        match = _played_in_time(state.after(match), mover, move, away, world)
    if match is not state.match and _is_outdated(state, move):
        raise Refusal("stale", N_("The match has changed meanwhile. Have another look."))
    for computer in state.computers:  # it agrees to whatever it is asked
        if match.calling_off:
            match = endings.call_off(match, computer)
        if match.rematch_offers:
            match = rematch.ask(match, computer, match.rematch_offers[-1].rules)
    if match.rematch_offers and match.rematch_rules and not state.rematch:
        return replace(state, match=match, rematch=new_match_id(world.chance))
    return state.after(match)


def keep_spare(state: MatchState, seat: Seat, spare: incoming.Spare) -> MatchState:
    """It is no move, so it touches no clock and answers no request."""
    return state.after(play.keep_spare(state.match, seat, spare.round, spare.code))


def _is_outdated(state: MatchState, move: incoming.Move) -> bool:
    """Whether this may be a late resend of a command that was applied and then undone, which
    takes two versions. A command one version behind has only crossed with the other's move."""
    if state.computers or not isinstance(move, incoming.VersionedCommand):
        return False
    return move.version is not None and state.shown_version > move.version + 1


def _played_in_time(
    state: MatchState, seat: Seat, move: incoming.Move, away: Container[Seat], world: World
) -> Match:
    if not state.match.rules.clock:
        return _played(state, seat, move, away, world)
    now = world.game_now()
    if isinstance(move, incoming.Claim):
        return timing.claim(state.match, seat, now)
    return timing.timed(
        state.match,
        lambda match: _played(state.after(match), seat, move, away, world),
        now,
        state.computers,
    )


def _played(
    state: MatchState, seat: Seat, move: incoming.Move, away: Container[Seat], world: World
) -> Match:
    match = state.match
    match move:
        case incoming.Guess():
            return play.guess(match, seat, move.round, move.row, move.pegs, world.steady_now())
        case incoming.PlaceKeys():
            return play.place_keys(match, seat, move.round, move.row, Keys(move.black, move.white))
        case incoming.SetCode():
            return play.set_code(match, seat, move.round, move.code)
        case incoming.AutoKeys():
            now = world.steady_now()
            return play.hand_over_keys(match, seat, move.round, now, other(seat) in away)
        case incoming.HandKeys():
            return play.take_back_keys(match, seat, move.round)
        case incoming.GiveUp():
            return play.give_up(match, seat, move.round)
        case incoming.AskHint():
            return play.count_hint(match, seat, move.round, move.row, state.coached)
        case incoming.LetPlay():
            return play.let_play(match, seat, move.round, move.row, state.computers)
        case incoming.Propose():
            rules = incoming.chosen_rules(move.preset, move.rules, DEFAULT_RULES)
            return lobby.propose(match, seat, move.proposal, rules)
        case incoming.Agree():
            return lobby.agree(match, seat, move.proposal, toss_coin(world.chance))
        case incoming.Resign():
            if move.seat not in (None, seat):
                raise Refusal("not_allowed", N_("You can resign only for yourself."))
            return endings.resign(match, seat)
        case incoming.Claim():
            raise Refusal("not_allowed", N_("A match without a clock can’t be claimed."))
        case incoming.Lapse():
            return endings.lapse(match, state.owed_since.get(other(seat)), world.now())
        case incoming.CallOff():
            return endings.call_off(match, seat)
        case incoming.PlayOn():
            return endings.play_on(match)
        case incoming.Cancel():
            return endings.cancel(match)
        case incoming.Leave():
            return endings.leave(match)
        case incoming.Rematch():
            rules = incoming.chosen_rules(move.preset, move.rules, match.rules)
            state.kind.rematch_kind.check_rules(rules)
            return rematch.ask(match, seat, rules)
        case incoming.NoRematch():
            return rematch.decline(match)
