// The end of a match: how it comes, by how much, the good thing that is said, and what is shared.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bestMoment, praisedIn } from "../../../frontend/js/coach/best-moment.js";
import { summaryOf, summaryText } from "../../../frontend/js/match/state/summary.js";
import { CODE, MISS, Table } from "../table.js";

const solvedIn = (row) => [...Array(row - 1).fill(MISS), CODE];

/** Ada breaks the first of each pair. */
async function played(rounds, rules = {}) {
  for (let seed = 0; ; seed++) {
    const { table, maker, breaker } = await Table.playing({ seed, rules: { keys: "automatic", ...rules } });
    if (breaker.seat !== "blue") continue;
    for (const [index, rows] of rounds.entries()) await table.round(index + 1, rows);
    return { table, ada: breaker, bo: maker };
  }
}

test("a rematch can be offered while the runner still hops, and the result comes by itself", async () => {
  const { table, ada, bo } = await played([1, 1, 1, 1, 1].map(solvedIn));
  assert.deepEqual([ada.scene.main.label, ada.scene.main.note], ["See the result", "You win!"]);
  await bo.tool("Rematch");
  const after = (ms) => table.wait(ms) ?? [ada.scene.screen, bo.scene.screen].join();
  assert.deepEqual([after(0), after(3000)], ["play,result", "result,result"]);
  assert.equal(ada.scene.main.label, "Accept the rematch");
  const text = "Mastermind · Standard · The board game\nAda wins\nBy 12 holes.";
  const lanes = "🔵 Ada · 🏁 36 · Rows: 1, 1, 1\n🔴 Bo · 🏁 24 · Rows: 1, 1";
  assert.equal(summaryText(summaryOf(ada.scene.view)), `${text}\n${lanes}`);
});

test("the loser is told the best thing that is true", async () => {
  const said = async (rounds, reviews = {}) => {
    const { table, bo } = await played(rounds);
    await table.play("red", { type: "resign" });
    await table.settle();
    return bestMoment(bo.scene.view, praisedIn(bo.scene.view), reviews);
  };
  const review = (...left) => ({ 2: { codes: 6720, rows: left.map((each) => ({ left: each })) } });
  const level = [3, 3].map(solvedIn);
  assert.equal(await said([3, 2].map(solvedIn), null), "The quickest break of the match, in row 2.");
  assert.equal(await said([Array(12).fill(MISS)]), "A code that was never broken.");
  assert.equal(await said(level, null), null);
  assert.equal(await said(level, review(960, 96, 1)), "Row 2 cut the codes from 960 to 96.");
  assert.equal(await said(level, review(6000, 6000, 1)), "A code broken in row 3.");
  assert.equal(await said([solvedIn(3)]), "A code that stood up to 2 rows.");
  assert.equal(await said([[CODE], [MISS]]), "A row that earned 2 keys.");
  assert.equal(await said([]), "");
});

test("on one device the good thing is the loser's, and a spectator gets none", async () => {
  const { ada } = await played([]);
  const over = { ...ada.scene.view, winner: "blue" };
  assert.deepEqual(
    [
      { ...over, shared: true },
      { ...over, you: null },
    ].map(praisedIn),
    ["red", null],
  );
});
