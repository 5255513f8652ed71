// A match's skill and luck, the sentence on what decided it, and the grid to share.

import assert from "node:assert/strict";
import { test } from "node:test";
import { whatDecided } from "../../../frontend/js/coach/decider.js";
import { grid } from "../../../frontend/js/coach/grid.js";
import { figuresOf } from "../../../frontend/js/coach/match-figures.js";
import { unmarked } from "../../../frontend/js/lib/verbatim.js";
import { standings, verdictDetail } from "../../../frontend/js/match/state/wording.js";
import { CODE, MISS, Table } from "../table.js";

const LEVEL = [70, 50];

/** Ada's view, by the real rules. Each round is the row that broke its code, or how it ended after one row.
 * She is blue, and breaks first. */
async function played(rounds, rules = {}) {
  const all = { keys: "automatic", ...rules };
  let table;
  for (let seed = 0; table?.server.views.blue.rounds[0].breaker !== "blue"; seed++) {
    table = await Table.open({ seed, rules: all });
    await table.play("red", { type: "agree", proposal: 1 });
  }
  for (const [index, end] of rounds.entries()) {
    const { number: round, maker, breaker, rules: own } = table.server.views.blue.rounds[index];
    const [code, miss] = [CODE, MISS].map((pegs) => pegs.slice(0, own.pegs));
    await table.play(maker, { type: "set_code", round, code });
    const rows = Number.isInteger(end) ? [...Array(end - 1).fill(miss), code] : [miss];
    for (const [at, pegs] of rows.entries()) await table.play(breaker, { type: "guess", round, row: at + 1, pegs });
    if (end === "give_up" || end === "resign")
      await table.play(breaker, { type: end, ...(end === "give_up" && { round }) });
  }
  assert.equal(table.server.views.blue.phase, "over");
  return table.server.views.blue;
}

function says(view, ada, bo) {
  return unmarked(whatDecided(view, { blue: { skill: ada[0], luck: ada[1] }, red: { skill: bo[0], luck: bo[1] } }));
}

function changed(view, number, changes) {
  return { ...view, rounds: view.rounds.map((round) => (round.number === number ? { ...round, ...changes } : round)) };
}

test("skill, luck, both or neither", async () => {
  const view = await played([4, 6], { scoring: "fewest" });
  for (const [ada, sentence] of [
    [[90, 52], "Skill decided it."],
    [[90, 30], "Skill decided it, in spite of worse luck."],
    [[72, 80], "Luck decided it."],
    [[76, 95], "Luck decided it."],
    [[40, 90], "Luck decided it: Bo showed more skill."],
    [[85, 70], "Skill and luck decided it together."],
    [[73, 53], "Neither skill nor luck clearly decided it."],
    [[60, 40], "Neither skill nor luck clearly decided it."],
  ]) {
    assert.equal(says(view, ada, LEVEL), sentence);
  }
  assert.equal(says({ ...view, you: "red" }, [40, 90], LEVEL), "Luck decided it: you showed more skill.");
  assert.equal(says(changed(view, 1, { hints: 2 }), [90, 50], LEVEL), "Skill decided it, with the help of hints.");
  assert.equal(says(changed(view, 1, { hints: 4 }), [0, 50], LEVEL), "Hints helped to decide it.");
});

test("the winner is never credited with a figure that isn't the higher", async () => {
  const view = await played([4, 6], { scoring: "fewest" });
  for (let skill = 0; skill <= 100; skill += 2) {
    for (let luck = 0; luck <= 100; luck += 2) {
      const [credited] = says(view, [skill, luck], LEVEL).split(/ decided/);
      if (credited.startsWith("Neither")) assert.ok(skill < 75 && luck < 55);
      else assert.ok((skill > 70 || !/skill/i.test(credited)) && (luck > 50 || !/luck/i.test(credited)));
    }
  }
});

test("the extra turn is named if an ordinary one is worth half the gap, and alone if all of it", async () => {
  assert.match(says(await played([4, 4, 4, 4, 4]), [90, 50], LEVEL), /^Going first decided it/);
  const close = await played([4, 4, 4, 5, 4]);
  assert.equal(says(close, [90, 50], LEVEL), "Going first and skill decided it together.");
  assert.equal(says(close, [70, 90], LEVEL), "Going first and luck decided it together.");
  assert.equal(says(await played([4, 7, 4, 7, 4]), [90, 50], LEVEL), "Skill decided it.");
});

test("a handicap is named where it did the work", async () => {
  const start = { handicap: { seat: "blue", head_start: 6 } };
  const level = { ...start, equal_turns: true };
  assert.equal(says(await played([4, 4, 4, 4], level), [90, 50], LEVEL), "The head start decided it.");
  assert.equal(says(await played([4, 7, 4, 7], level), [90, 50], LEVEL), "Skill decided it.");
  assert.equal(says(await played([4, 4, 4], start), LEVEL, LEVEL), "The head start and one more turn decided it.");
  const small = { scoring: "fewest", handicap: { seat: "blue", pegs: 4 } };
  const won = await played([4, 6], small);
  assert.equal(says(won, LEVEL, LEVEL), "The easier board decided it.");
  assert.equal(says(won, [90, 50], LEVEL), "Skill counted, and so did the easier board.");
  assert.equal(says(await played([6, 4], small), LEVEL, [90, 50]), "Skill decided it.");
  assert.equal(says(await played([5, 5], small), LEVEL, [90, 50]), "The handicap made up for the gap in skill.");
});

test("an unfinished round flatters nobody, and is named if it cost the match", async () => {
  const view = await played([5, 4, 5, "give_up"], { scoring: "fewest", pairs: 2 });
  const reviews = { 2: { skill: 80, luck: 70 }, 4: { skill: 100, luck: 41 } };
  assert.deepEqual(figuresOf(view, "red", reviews), { skill: 40, luck: 56 });
  assert.equal(says(view, LEVEL, [40, 56]), "Giving up decided it.");
  assert.equal(says(changed(view, 4, { ending: "out_of_time" }), LEVEL, [40, 56]), "The clock decided it.");
  const lostAnyway = await played([4, 8, 4, "give_up"], { scoring: "fewest", pairs: 2 });
  assert.equal(says(lostAnyway, LEVEL, [10, 50]), "Skill decided it.");
});

test("a draw", async () => {
  const view = await played([5, 5], { scoring: "fewest" });
  assert.equal(says(view, LEVEL, LEVEL), "In skill there was little to choose.");
  assert.equal(says(view, [40, 90], LEVEL), "Luck made up for the gap in skill.");
  assert.equal(says(view, [90, 50], LEVEL), "You showed more skill.");
});

test("where the verdict gives the reason, the sentence gives no other", async () => {
  const tie = await played([3, 4, 4, 4, 4, 4], { equal_turns: true });
  assert.equal(verdictDetail(tie), "Level on the track, and ahead by 1 row.");
  const resigned = await played([4, 6, "resign"]);
  const stopped = ["abandoned", "called_off"].map((ending) => ({ ...resigned, ending }));
  for (const view of [tie, resigned, ...stopped]) assert.equal(says(view, LEVEL, [90, 90]), "Bo showed more skill.");
  const early = await played([4, "resign"]);
  assert.deepEqual(figuresOf(early, "red", { 2: { skill: 100, luck: 50 } }), { skill: null, luck: null });
  assert.equal(says(early, LEVEL, [null, null]), "Too little was played to compare.");
});

test("a grid marks helped rows, a practice, and whose round it is if not the player's", async () => {
  const view = await played([2, "resign"]);
  const helped = { ...view.rounds[0], hints: 1, hinted: [2] };
  assert.equal(grid(view, helped), "Mastermind · Standard · 2/12 · 💡1\n🟩🟡···\n🟩🟩🟩🟩🟩💡");
  assert.match(grid({ ...view, practice: "retry" }, view.rounds[0]), /^Mastermind · Practice · Standard · 2\/12\n/);
  const other = { ...view, computers: { red: "expert" } };
  assert.match(grid(other, view.rounds[1]), /^Mastermind · Expert bot · Standard/);
  assert.equal(unmarked(standings(other, [])), "You: 0 holes. Expert bot: 0 holes.");
});
