"""The real rules for the scripts' tests, with no server or database.

`python -m tests.js.referee` reads one JSON request a line, and writes one JSON reply a line.
A request's `do` names a method of `Referee`, and its other fields are the arguments.
"""

import json
import os
import random
import sys
from dataclasses import replace

import django
from django.utils import translation

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from games.computer.pool import clues_of
from games.match import kinds, moves, positions, practice, visibility
from games.match.visibility import Viewer
from games.match.world import World
from games.pages.facts import facts
from games.players import credentials
from games.protocol import incoming, outgoing
from games.protocol.outgoing import Hint
from scoring.handicap_steps import STEPS
from scoring.keys import keys_for
from scoring.pegs import check_code, check_guess, random_code
from scoring.refusal import Refusal
from scoring.rules import PRESETS, Rules, preset_name
from scoring.seats import SEATS
from scoring.ways import WAYS, played, way_of
from solver import puzzles
from solver.analysis import analyse
from solver.claims import Claim
from solver.hints import hint
from solver.players import choose
from solver.review import review
from tests.handicap_steps import handicap_of

CHANCE_TO_SOLVE = 0.2  # of each row that the computer plays
CHANCE_TO_GIVE_UP, CHANCE_TO_ASK = 0.04, 0.1  # of each row of a simulated player


class Referee:
    def __init__(self):
        self.chance, self.now, self.state = random.Random(), 0, None
        self.world = World(lambda: self.now, self.chance)

    def answer(self, request):
        arguments = dict(request)
        method = getattr(self, arguments.pop("do"))
        self.now = arguments.pop("now", self.now)
        with translation.override("en"):
            return method(**arguments)

    def facts(self):
        return facts()

    def new(self, seed=0, opponent="friend", preset=None, rules=None, shared=False, challenge=None):
        """Ada hosts as blue. A friend, Bo, is seated and has not agreed yet."""
        self.chance.seed(seed)
        chosen = incoming.chosen_rules(preset, rules, moves.DEFAULT_RULES)
        self.now = 0
        kind = kinds.CHALLENGE if challenge else kinds.for_opponent(opponent, in_browser=shared)
        names = {"name": "Ada", "other_name": "Bo", "opponent": opponent}
        state = replace(
            moves.new_match(kind, "blue", chosen, self.world, **names), challenge=challenge
        )
        self.state = moves.with_clocks_started(state, self.world)
        if opponent == "friend":
            self._store(moves.seat_guest(self.state, "Bo", None, self.world))
        self._let_computer_move()
        return self.look()

    def play(self, seat, command, online=SEATS):
        frame = json.dumps(command)
        ref = incoming.ref_of(frame)
        hint = None
        try:
            parsed = incoming.parse(incoming.COMMAND, frame)
            self._obey(seat, parsed, set(SEATS) - set(online))
            hint = self._hint(parsed) if isinstance(parsed, incoming.AskHint) else None
            reply = {"type": "ok", "ref": ref, "version": self.state.shown_version}
        except Refusal as refusal:
            reply = {"type": "error", "ref": ref, "code": refusal.code, "message": str(refusal)}
        self._let_computer_move()
        return {"reply": reply, "hint": hint, **self.look()}

    def lesson(self, step, seed=0):
        self.chance.seed(seed)
        self.state = practice.lesson(step, self.world)
        return self.look()

    def puzzle(self, level, seed=0):
        rules = PRESETS["standard"]
        self.state = practice.puzzle(rules, *puzzles.make(rules, level, seed), self.world)
        return self.look()

    def analyse(self, position):
        return analyse(*positions.read(incoming.parse(incoming.POSITION, json.dumps(position))))

    def reviewed_round(self, seed, rules):
        """A round of a simulated player, who takes hints and may give up, and its review."""
        self.new(seed, "solo", rules=rules)
        styles = self.chance.sample(["casual", "steady", "expert", "hint", "random", "again"], 2)
        while not (round := self.state.match.rounds[0]).ending:
            for move in self._moves_in(round, self.chance.choice(styles), seed):
                self._store(moves.apply(self.state, "blue", move, self.world))
        found = review(round.rules, clues_of(round), round.code, None, round.hinted, round.stopped)
        return {"view": self.look()["views"]["blue"], "review": found}

    def fall_flags(self):
        self._store(moves.end_timed_out_rounds(self.state, self.world))
        self._let_computer_move()
        return self.look()

    def clocks(self):
        return visibility.clocks(self.state, self.now)

    def steps(self, games):
        games = [Rules(**rules) for rules in games]
        return [[handicap_of(step, g, "red") for step in STEPS[g.scoring]] for g in games]

    def ways(self):
        return {name: [played(way, game) for way in WAYS] for name, game in PRESETS.items()}

    def look(self):
        state, match = self.state, self.state.match
        public = visibility.public_view(state, self.now, self.now)
        return {
            "views": {
                seat or "spectator": visibility.for_viewer(public, state, Viewer(seat), self.now)
                for seat in (*SEATS, None)
            },
            "version": state.version,
            "to_move": sorted(match.to_move),
            "codes": {round.number: round.code for round in match.rounds},
        }

    def judge(self, cases):
        return [_judged(**case) for case in cases]

    def _obey(self, seat, command, away):
        if isinstance(command, incoming.Chat | incoming.Draft | incoming.Ping):
            return
        seat = credentials.playing(seat if seat in SEATS else None)
        if isinstance(command, incoming.Forget):
            self._store(replace(self.state, names={**self.state.names, seat: ""}))
        elif isinstance(command, incoming.Spare):
            self._store(moves.keep_spare(self.state, seat, command))
        else:
            self._store(moves.apply(self.state, seat, command, self.world, away))

    def _moves_in(self, round, style, seed):
        row, clues = len(round.rows) + 1, clues_of(round)
        if self.chance.random() < CHANCE_TO_GIVE_UP:
            return [incoming.GiveUp(1)]
        if style == "hint":
            fits = hint(round.rules, clues)["fits"]
            return [incoming.AskHint(1, row), incoming.Guess(1, row, fits)]
        if style == "again" and clues:
            pegs = clues[-1][0]
        elif style in ("again", "random"):
            pegs = tuple(self.chance.choices(range(round.rules.colours), k=round.rules.pegs))
        else:
            pegs = choose(style, round.rules, clues, seed)
        asks = [incoming.AskHint(1, row)] if self.chance.random() < CHANCE_TO_ASK else []
        return [*asks, incoming.Guess(1, row, pegs)]

    def _hint(self, asked):
        round = self.state.match.rounds[asked.round - 1]
        known = [Claim(fact.kind, fact.colour, fact.hole) for fact in asked.known]
        found = hint(round.rules, clues_of(round), known, not self.state.kind.given_rows)
        return Hint(asked.round, len(round.rows) + 1, **found)

    def _store(self, state):
        if state is not self.state:
            state = moves.with_waits_noted(self.state, state, self.now)
            self.state = replace(state, version=self.state.version + 1)

    def _let_computer_move(self):
        while seat := self.state.computer_to_move:
            round = next(r for r in self.state.match.rounds if r.to_move == seat)
            pegs = random_code(round.rules, self.chance)
            if round.maker == seat:
                move = incoming.SetCode(round.number, pegs)
            else:
                pegs = round.code if self.chance.random() < CHANCE_TO_SOLVE else pegs
                move = incoming.Guess(round.number, len(round.rows) + 1, pegs)
            self._store(moves.apply(self.state, seat, move, self.world))


def _judged(rules, pegs=(), code=(), row=1):
    if message := _objection(lambda: Rules(**rules)):
        return {"rules": message}
    rules, pegs, code = Rules(**rules), tuple(pegs), tuple(code)
    return {
        "rules": None,
        "preset": preset_name(rules),
        "way": way_of(rules),
        "code": _objection(lambda: check_code(rules, pegs)),
        "guess": _objection(lambda: check_guess(rules, pegs, row)),
        "keys": keys_for(code, pegs) if len(code) == len(pegs) else None,
    }


def _objection(check):
    try:
        check()
    except Refusal as refusal:
        return str(refusal)
    return None


if __name__ == "__main__":
    referee = Referee()
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(f"{outgoing.encode(referee.answer(json.loads(line)))}\n".encode())
        sys.stdout.buffer.flush()
