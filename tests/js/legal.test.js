// Each rule that the page repeats gives the very answer that `scoring` does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { facts } from "../../frontend/js/lib/facts.js";
import { stepsOf } from "../../frontend/js/rules/handicap.js";
import { codeFlaw, guessFlaw, keysFor, matches, presetOf, rulesFlaw, wayOf } from "../../frontend/js/rules/legal.js";
import { played } from "../../frontend/js/rules/ways.js";
import { ask, dice } from "./referee.js";

const { chance, below, pick } = dice(1);

function anyRules() {
  const rules = { ...pick(Object.values(facts.presets)), keys: pick(["by_hand", "automatic"]) };
  if (chance(0.3)) Object.assign(rules, pick(Object.values(facts.ways)).rules, { clock: pick([0, 300]) });
  if (chance(0.2)) return rules;
  for (const [name, [low, high]] of Object.entries(facts.ranges)) {
    if (chance(0.5)) rules[name] = low + below(high - low + 1);
  }
  if (rules.clock < facts.shortestClock) rules.clock = 0; // the stepper refuses it
  if (chance(0.3)) {
    const [pegs, colours] = [3 + below(rules.pegs - 2), 2 + below(rules.colours - 1)];
    rules.handicap = { seat: "red", pegs: pick([pegs, null]), colours: pick([colours, null]), head_start: 0 };
  }
  return { ...rules, max_same: 1 + below(rules.pegs), blanks: chance(0.3), partial_rows: chance(0.4) };
}

function anyCase() {
  const rules = anyRules();
  const empty = pick([0, 0.2, 0.9]);
  const row = () => Array.from({ length: rules.pegs }, () => (chance(empty) ? null : below(rules.colours)));
  return { rules, pegs: row(), code: row(), row: pick([1, rules.rows]) };
}

test("rules, codes, guesses and keys are judged as the server judges them", async () => {
  const cases = Array.from({ length: 4000 }, anyCase);
  const verdicts = await ask({ do: "judge", cases });
  cases.forEach(({ rules, pegs, code, row }, index) => {
    const flaw = rulesFlaw(rules)?.message;
    const { black, white } = keysFor(code, pegs);
    const own = {
      rules: null,
      preset: presetOf(rules),
      way: wayOf(rules),
      code: codeFlaw(rules, pegs) || null,
      guess: guessFlaw(rules, pegs, row) || null,
      keys: [black, white],
    };
    assert.deepEqual(flaw ? { rules: flaw } : own, verdicts[index], JSON.stringify(cases[index]));
  });
  const kinds = (field) => new Set(verdicts.map((verdict) => verdict[field]?.replace(/\d+/, "")).filter(Boolean)).size;
  assert.deepEqual(["rules", "code", "guess", "preset"].map(kinds), [3, 4, 3, 7]);
});

test("the steps of a handicap are the server's, under any rules", async () => {
  const games = Array.from({ length: 500 }, anyRules).filter((rules) => !rulesFlaw(rules));
  assert.deepEqual(
    games.map((rules) => stepsOf(rules, "red")),
    await ask({ do: "steps", games }),
  );
});

test("each way to play a preset is the server's, whichever way came before", async () => {
  const [expected, ways] = [await ask({ do: "ways" }), Object.keys(facts.ways)];
  for (const [name, game] of Object.entries(facts.presets)) {
    for (const before of ways) {
      assert.deepEqual(
        ways.map((way) => played(way, played(before, game))),
        expected[name],
      );
    }
  }
});

test("each peg takes part in one key at most", () => {
  assert.deepEqual(matches([2, 2, 3, null, 5], [3, 2, 3, 2, 2]), {
    code: ["white", "black", "black", "", ""],
    guess: ["", "black", "black", "white", ""],
  });
});
