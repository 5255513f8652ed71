import assert from "node:assert/strict";
import { test } from "node:test";
import { puzzleLink } from "../../../frontend/js/coach/puzzle.js";
import { positionIn } from "../../../frontend/js/position/address.js";
import { contradicting } from "../../../frontend/js/rules/legal.js";
import { Table } from "../table.js";

test("a wrong guess gets no warning, and then the row that it contradicts and the way to the reasoning", async () => {
  const table = await Table.puzzle(2);
  const page = await table.sit("blue");
  const given = page.scene.round.rows;
  const guess = table.server.codes[1].toReversed();
  page.place(guess);
  assert.deepEqual([page.scene.title, page.scene.advice, page.scene.main.note], ["Puzzle, level 2", null, undefined]);
  await page.press();
  await page.reload();
  const { status, advice, main, round } = page.scene;
  assert.deepEqual([status, main.intent.do], ["That wasn’t the code.", "puzzle-steps"]);
  assert.deepEqual(advice.rows, contradicting(given, guess).slice(0, 1));
  assert.deepEqual(positionIn(puzzleLink(round).replace("/puzzle/", "")).rows, given);

  const { picture, scene } = await table.sit("spectator");
  assert.deepEqual([picture.code, picture.rows, picture.card, scene.main.label], [null, given, null, "Solve it"]);
});

test("hints go from fact to fact and light the rows that their steps use, until the puzzle is solved", async () => {
  const page = await (await Table.puzzle(3)).sit("blue");
  await page.tool("Hint");
  while (page.scene.advice.rows) {
    const { rows, why, pegs } = page.scene.advice;
    assert.ok((pegs?.length ?? 0) < 2, "no hint shows the whole code");
    for (const step of why?.intent.reasoning.steps ?? []) assert.ok(step.rows.every((row) => rows.includes(row)));
    await page.tool("Hint");
  }
  await page.press();
  assert.deepEqual([page.scene.status, page.scene.main.label], ["Solved!", "Next puzzle"]);
});
