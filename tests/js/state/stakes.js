// The finish line, the ghost, the meter and the other's keys, as a board is told to draw them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { facts } from "../../../frontend/js/lib/facts.js";
import { CODE, MISS, Table } from "../table.js";

const DUEL = { rules: { ...facts.ways.quick.rules, clock: 300 } };
const misses = (rows) => Array(rows).fill(MISS);

test("on hole 22 the line lies over row 8, and after it the board says what is left", async () => {
  const { table, maker, breaker } = await Table.playing({ rules: { keys: "automatic" } });
  const ghost = () => breaker.picture.runners[breaker.seat].ghost;
  assert.deepEqual([breaker.picture.line, ghost()], [null, 12]);
  for (const [index, rows] of [0, 0, 4, 4].entries()) await table.round(index + 1, [...misses(rows), CODE]);
  await table.round(5, misses(7));
  assert.deepEqual(breaker.picture.line, { kind: "finish", row: 8, text: "Solve by row 8 to win the match" });
  assert.equal(breaker.picture.stakes, "Solving this row reaches hole 30. Solve by row 8 to win the match");
  assert.match(maker.picture.line.text, /^(Ada|Bo) wins if solved by row 8$/);
  await table.round(5, [MISS]);
  assert.deepEqual(
    [breaker.picture.line, ghost()],
    [{ kind: "passed", row: 9, text: "Still to play for: a run to hole 28" }, 28],
  );
});

test("in a duel the line goes from a win, to a last chance, to pride", async () => {
  const { table, breaker } = await Table.playing(DUEL);
  await breaker.submit(CODE);
  await table.round(2, [MISS]);
  table.wait(10_000);
  await table.round(1, [MISS]);
  assert.equal(breaker.picture.line.text, "Still open: every row counts");
  await table.round(2, [MISS, CODE]);
  assert.equal(breaker.picture.line.text, "Solve by row 2 to win the match");
  await table.round(1, [MISS]);
  const after = (ms) => table.wait(ms) ?? breaker.picture.line.text;
  assert.deepEqual([0, 9000, 1000].map(after), [
    "This row wins if solved within 0:10",
    "This row wins if solved within 0:01",
    "Too late to win. Break it for pride!",
  ]);
  assert.deepEqual(breaker.picture.rival.keys, [...Array(2).fill({ black: 1, white: 1 }), { black: 5, white: 0 }]);
});

test("a runner over the line isn't told of a turn that the other has had already", async () => {
  const { table, breaker } = await Table.playing({ rules: facts.ways.daily.rules });
  for (const number of [1, 2, 3, 4, 5]) await table.round(number, [CODE]);
  await breaker.act({ do: "look", round: 5 });
  assert.match(breaker.picture.card.detail, /gets one more/);
  await table.round(6, [CODE]);
  assert.equal(breaker.picture.card.detail, "Over the line!");
});

test("no line gives away rows of the computer's that aren't shown yet, and a solo game has none", async () => {
  const table = await Table.open({ ...DUEL, opponent: "steady" });
  const page = await table.sit("blue");
  await page.submit(CODE);
  assert.ok(page.scene.held && page.scene.round.wins_by);
  assert.equal(page.picture.line, null);
  const alone = await (await Table.open({ opponent: "solo" })).sit("blue");
  assert.deepEqual([alone.picture.line, alone.picture.stakes], [undefined, ""]);
});

test("the maker sees the meter, and the row that would break the code unless the code is covered", async () => {
  const { maker } = await Table.guessing();
  maker.session.receive({ type: "meter", round: 1, left: [6720] });
  const sees = (pegs) => {
    maker.session.receive({ type: "draft", round: 1, row: 1, pegs });
    return [maker.picture.threat, /about to break it/.test(maker.scene.status)];
  };
  assert.deepEqual([maker.picture.meter, sees(MISS), sees(CODE)], [6720, [false, false], [true, true]]);
  maker.session.reload({ ...maker.preferences, covered: true });
  assert.deepEqual(sees(CODE), [false, false]);
});

test("whoever finishes first is led to the other board, once", async () => {
  const { table, breaker } = await Table.playing(DUEL);
  await breaker.submit(CODE);
  await table.round(1, [CODE]);
  const shownAfter = (ms) => table.wait(ms) ?? breaker.scene.round.number;
  assert.deepEqual([shownAfter(1000), shownAfter(1000)], [1, 2]);
  await breaker.act({ do: "look", round: 1 });
  assert.equal(shownAfter(9000), 1);
});
