"""Proves the steps of an explanation by brute force, with nothing but `scoring`'s own keys."""

from functools import cache

from scoring.keys import keys_for
from tests import strategies

OF_ONE_ROW = {"few_keys", "many_keys", "few_missed", "many_missed"}
OF_ONE_ROW |= {"few_blacks", "many_blacks", "few_whites"}
OF_TWO_ROWS = {"compare_keys", "compare_blacks", "add_keys"}


def holds(statement, code):
    colour, hole, times = statement["colour"], statement.get("hole"), statement.get("times")
    match statement["kind"]:
        case "absent" | "present" as kind:
            return (colour in code) == (kind == "present")
        case "at" | "not_at" as kind:
            return (code[hole - 1] == colour) == (kind == "at")
        case "at_least":
            return code.count(colour) >= times
        case "at_most":
            return code.count(colour) <= times


class Checker:
    """Sets of codes are integers, a bit a code."""

    def __init__(self, rules, clues):
        self.codes, self.clues = strategies.all_codes(rules), clues
        self.everything = (1 << len(self.codes)) - 1
        self._where = cache(self._where)
        self._earning = cache(self._earning)

    def where(self, statements):
        codes = self.everything
        for statement in statements:
            codes &= self._where(tuple(statement.items()))
        return codes

    def cited(self, step):
        """The codes that agree with as much of the step's rows as its sentence speaks of."""
        rule, rows = step["rule"], step["rows"]
        if rule in ("noted", "tried"):
            return self.fitting(range(1, len(self.clues) + 1))
        assert len(rows) == (rule in OF_ONE_ROW) + 2 * (rule in OF_TWO_ROWS)
        part = "black" if "blacks" in rule else "white" if "whites" in rule else "both"
        return self.fitting(rows, part)

    def fitting(self, rows, part="each"):
        codes = self.everything
        for row in rows:
            codes &= self._earning(row, part)
        return codes

    def check(self, steps, goals):
        """Each step follows from its own rows and from what it names of the earlier steps."""
        found = [[]]  # outside any supposition, and under each open one
        for step in steps:
            assert step["finds"], step
            if step["rule"] == "suppose":
                found.append([*step["finds"]])
                assert (step["depth"], len(step["finds"])) == (len(found) - 1, 1)
                continue
            assert step["depth"] == len(found) - 1
            assert all(any(given in each for each in found) for given in step["given"]), step
            left = self.cited(step) & self.where(step["given"])
            if step["refutes"]:
                assert not left, step
                supposed = found.pop()[0]
                assert self.where(step["finds"]) == self.everything & ~self.where([supposed]), step
            else:
                assert not left & ~self.where(step["finds"]), step
            found[-1] += step["finds"]
        (known,) = found
        assert not self.where(known) & ~self.where(goals)

    def _where(self, statement):
        return self._set_of(lambda code: holds(dict(statement), code))

    def _earning(self, row, part):
        pegs, keys = self.clues[row - 1]
        read = {"each": tuple, "both": sum, "black": lambda k: k[0], "white": lambda k: k[1]}[part]
        return self._set_of(lambda code: read(keys_for(code, pegs)) == read(keys))

    def _set_of(self, question):
        return int("".join("01"[question(code)] for code in self.codes), 2)
