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

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.utils import translation  # noqa: E402

from games import identity, protocol  # noqa: E402
from games.computer.pool import clues_of  # noqa: E402
from games.match import commands, practice, visibility  # noqa: E402
from games.match.visibility import Viewer  # noqa: E402
from games.outgoing import Hint  # noqa: E402
from games.pages.facts import facts  # noqa: E402
from games.world import World  # noqa: E402
from scoring.handicap_steps import STEPS, handicap_of  # noqa: E402
from scoring.keys import keys_for  # noqa: E402
from scoring.pegs import check_code, check_guess, random_code  # noqa: E402
from scoring.refusal import Refusal  # noqa: E402
from scoring.rules import Rules, preset_name  # noqa: E402
from scoring.seats import SEATS  # noqa: E402
from solver.hints import hint  # noqa: E402

CHANCE_TO_SOLVE = 0.2  # of each row that the computer plays


class Referee:
    def __init__(self):
        self.chance, self.now, self.table = random.Random(), 0, None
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
        chosen = protocol.chosen_rules(preset, rules, commands.DEFAULT_RULES)
        self.now = 0
        table = commands.new_table("Ada", "blue", chosen, opponent, self.world, "Bo")
        table = replace(table, shared=shared, challenge=challenge)
        self.table = commands.with_clocks_started(table, self.world)
        if opponent == "friend":
            self._store(commands.seat_guest(self.table, "Bo", None))
        self._let_computer_move()
        return self.look()

    def play(self, seat, command, online=SEATS):
        frame = json.dumps(command)
        ref = protocol.ref_of(frame)
        hint = None
        try:
            parsed = protocol.parse(protocol.COMMAND, frame)
            self._obey(seat, parsed, set(SEATS) - set(online))
            hint = self._hint(parsed) if isinstance(parsed, protocol.AskHint) else None
            reply = {"type": "ok", "ref": ref, "version": self.table.version}
        except Refusal as refusal:
            reply = {"type": "error", "ref": ref, "code": refusal.code, "message": str(refusal)}
        self._let_computer_move()
        return {"reply": reply, "hint": hint, **self.look()}

    def lesson(self, step, seed=0):
        self.chance.seed(seed)
        self.table = practice.lesson(step, self.world)
        return self.look()

    def fall_flags(self):
        self._store(commands.fall_flags(self.table, self.world))
        self._let_computer_move()
        return self.look()

    def clocks(self):
        return visibility.clocks(self.table, self.now)

    def steps(self, games):
        games = [Rules(**rules) for rules in games]
        return [[handicap_of(step, g, "red") for step in STEPS[g.scoring]] for g in games]

    def look(self):
        table, match = self.table, self.table.match
        public = visibility.public_view(table, self.now)
        return {
            "views": {
                seat or "spectator": visibility.for_viewer(public, table, Viewer(seat), self.now)
                for seat in (*SEATS, None)
            },
            "to_move": sorted(match.to_move),
            "codes": {round.number: round.code for round in match.rounds},
        }

    def judge(self, cases):
        return [_judged(**case) for case in cases]

    def _obey(self, seat, command, away):
        if isinstance(command, protocol.Chat | protocol.Draft | protocol.Ping):
            return
        seat = identity.playing(seat if seat in SEATS else None)
        if isinstance(command, protocol.Forget):
            self._store(commands.without_name(self.table, seat))
        else:
            self._store(commands.apply(self.table, seat, command, away, self.world))

    def _hint(self, asked):
        round = self.table.match.rounds[asked.round - 1]
        known = [(fact.kind, fact.colour, fact.hole) for fact in asked.known]
        return Hint(asked.round, len(round.rows) + 1, **hint(round.rules, clues_of(round), known))

    def _store(self, table):
        if table is not self.table:
            self.table = replace(table, version=self.table.version + 1)

    def _let_computer_move(self):
        while seat := self.table.computer_to_move:
            round = next(r for r in self.table.match.rounds if r.to_move == seat)
            pegs = random_code(round.rules, self.chance)
            if round.maker == seat:
                move = protocol.SetCode(round.number, pegs)
            else:
                pegs = round.code if self.chance.random() < CHANCE_TO_SOLVE else pegs
                move = protocol.Guess(round.number, len(round.rows) + 1, pegs)
            self._store(commands.apply(self.table, seat, move, world=self.world))


def _judged(rules, pegs=(), code=(), row=1):
    if message := _objection(lambda: Rules(**rules)):
        return {"rules": message}
    rules, pegs, code = Rules(**rules), tuple(pegs), tuple(code)
    return {
        "rules": None,
        "preset": preset_name(rules),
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
        sys.stdout.buffer.write(f"{protocol.encode(referee.answer(json.loads(line)))}\n".encode())
        sys.stdout.buffer.flush()
