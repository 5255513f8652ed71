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

test("noting each hint solves a puzzle, which leads to the next", async () => {
  const page = await (await Table.puzzle(3)).sit("blue");
  await page.tool("Hint");
  while (page.scene.advice.rows) {
    await page.tool("Hint");
    for (const _press of ["Note it", "Next fact"]) await page.act(page.scene.advice.action.intent);
  }
  await page.press();
  assert.deepEqual([page.scene.status, page.scene.main.label], ["Solved!", "Next puzzle"]);
});
