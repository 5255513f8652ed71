// The maker's spare, and the moment of an escape.

import assert from "node:assert/strict";
import { test } from "node:test";
import { explainRow } from "../../../frontend/js/coach/review/rows.js";
import { COVERED } from "../../../frontend/js/lib/facts.js";
import { rewound } from "../../../frontend/js/match/state/sight.js";
import { CODE, MISS, SPARE, Table } from "../table.js";

const ESCAPE = { rules: { escape: true, keys: "automatic" } };

async function withSpare(options = ESCAPE) {
  const seated = await Table.guessing(options);
  seated.maker.place(SPARE);
  await seated.table.settle();
  return seated;
}

test("the main button says how a spare stands, and offers none by itself", async () => {
  const { maker, breaker } = await Table.guessing(ESCAPE);
  await breaker.submit(MISS);
  assert.deepEqual(
    maker.scene.tools.map(({ label }) => label),
    ["Clear"],
  );
  const tried = async (pegs) => {
    await maker.act({ do: "clear" });
    maker.place(pegs);
    return [maker.scene.main.label, maker.picture.spare.state, maker.picture.clashes];
  };
  assert.deepEqual(await tried([]), ["Fill in a spare code", "unsent", []]);
  assert.deepEqual(await tried([0, 0]), ["That can’t be a code", "unsent", []]);
  assert.deepEqual(await tried(CODE), ["That is your code", "unsent", []]);
  assert.deepEqual(await tried(MISS), ["Your spare doesn’t fit row 1", "unfit", [1]]);
  assert.deepEqual(await tried(SPARE), ["Sending…", "unsent", []]);
  assert.deepEqual(await tried(SPARE), ["Your spare is ready", "held", []]);
  assert.deepEqual(await tried([]), ["Your last spare still holds", "unsent", []]);
  await breaker.submit([5, 5, 5, 4, 5]);
  assert.deepEqual(await tried(SPARE), ["Row 2 killed your spare", "dead", [2]]);
  maker.place([7]);
  assert.deepEqual(maker.scene.draft.pegs, [7, -1, -1, -1, -1]);
});

test("a spare counts as held only once the server has it, and another device shows it", async () => {
  const { table, maker } = await Table.guessing(ESCAPE);
  maker.drop();
  await maker.submit(SPARE);
  assert.deepEqual([maker.scene.main.label, maker.picture.spare.state], ["Sending…", "unsent"]);
  await maker.reload();
  const other = await table.sit(maker.seat, {}, { covered: true });
  assert.deepEqual([other.picture.spare.state, other.picture.editor.pegs], ["held", Array(5).fill(COVERED)]);
});

test("with keys by hand, the maker counts first and finds the spare as it was", async () => {
  const { table, maker, breaker } = await Table.guessing({ rules: { escape: true } });
  maker.place([0, 1]);
  await breaker.submit(MISS);
  assert.deepEqual([maker.scene.task, maker.picture.spare], ["keys", null]);
  maker.place([1]); // meant for the spare
  table.wait(1000);
  await maker.submit([0, 1]);
  assert.deepEqual(maker.scene.draft.pegs, [0, 1, -1, -1, -1]);
});

test("an escape is told on both screens, and a replay goes back to the first code", async () => {
  const { maker, breaker } = await withSpare();
  await breaker.submit(CODE);
  assert.equal(breaker.scene.status, "You had it, but it slipped away! Your move: row 2 of 12");
  assert.match(maker.picture.card.title, /had it, but you slipped away!/);
  assert.deepEqual([maker.scene.task, maker.picture.code, maker.picture.spare.pegs], ["watch", SPARE, CODE]);
  assert.deepEqual([breaker.picture.code, breaker.picture.spare], [null, null]);
  await breaker.submit(SPARE);
  const { round } = breaker.scene;
  assert.deepEqual(
    [0, 1].map((rows) => rewound(round, rows).code),
    [CODE, SPARE],
  );
  const finding = { grade: "best", contradicts: [], candidates: [], left: 10, lost: 0 };
  const { lines } = explainRow(round, { codes: 6720, rows: [finding] }, 1);
  assert.deepEqual(
    lines[0].flatMap(({ codes }) => codes ?? []),
    [CODE, SPARE],
  );
});

test("in a race, a spare's death and an escape on the other board are told too", async () => {
  const { table, maker } = await Table.playing({ rules: { ...ESCAPE.rules, turns: "together" } });
  for (const number of [1, 2]) await table.round(number, []);
  await maker.act({ do: "look", round: 2 }, { do: "send", command: { type: "spare", round: 1, code: MISS } });
  await table.round(1, [MISS]);
  assert.deepEqual([maker.told("other-board"), maker.picture.rival.spare], [["Row 1 killed your spare"], "dead"]);
  await table.play(maker.seat, { type: "spare", round: 1, code: SPARE });
  await table.round(1, [CODE]);
  assert.match(maker.told("other-board").join(), /had it, but you slipped away!/);
});

test("the computer waits after each row, until the maker lets it go on or skips ahead", async () => {
  const table = await Table.open({ opponent: "steady", seed: 2, rules: { ...ESCAPE.rules, turns: "together" } });
  const page = await table.sit("blue");
  await page.submit(CODE);
  assert.equal(page.scene.status, "Your move: row 1 of 12");
  await page.act({ do: "look", round: page.scene.second.number });
  const rows = () => [page.scene.round.rows.length, page.scene.task, page.scene.main.label];
  table.wait(9000);
  assert.deepEqual(rows(), [1, "spare", "Next row"]);
  await page.press();
  assert.deepEqual(rows(), [2, "spare", "Next row"]);
  const { scene } = await table.sit("spectator");
  assert.ok(!scene.tools.some(({ intent }) => intent.command));
  await page.tool("Skip ahead");
  assert.ok(page.scene.view.rounds[page.scene.round.number - 1].ending);
});
