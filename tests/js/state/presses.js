// What the main button and the status line say as a match goes on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CODE, MISS, Table } from "../table.js";

for (const preset of ["easy", "medium", "hard", "extreme"]) {
  test(`on ${preset}, one peg in any hole makes a row`, async () => {
    const page = await (await Table.open({ opponent: "solo", preset })).sit("blue");
    const { pegs, colours } = page.scene.view.rules;
    assert.deepEqual([page.scene.main.label, page.scene.draft.choices.length], ["Place a peg", colours]);
    await page.act({ do: "select", hole: 1 }, { do: "choose", peg: 2 });
    assert.equal(page.scene.main.label, `Send with ${pegs - 1} empty holes`);
    await page.press();
    const [row] = page.table.server.views.blue.rounds[0].rows;
    assert.deepEqual(row.pegs, [null, 2, ...Array(pegs - 2).fill(null)]);
    assert.equal(page.scene.main.label, "Place a peg");
  });
}

test("a finished round stays until the player moves on, also after a reload", async () => {
  const { table, maker, breaker } = await Table.guessing();
  await breaker.submit(CODE);
  await breaker.press();
  await breaker.submit(MISS);
  assert.match(maker.scene.status, /broke the code in row 1/);
  await maker.reload();
  await table.settle();
  assert.match(maker.scene.status, /broke the code in row 1/);
  assert.deepEqual([maker.scene.main.label, maker.scene.main.note], ["Next round", "Your move"]);
  await maker.press();
  assert.equal(maker.scene.status, "Your move: row 1 of 12");
});

test("with equal turns, only the last round is called so", async () => {
  let { maker, breaker } = await Table.playing({ rules: { equal_turns: true } });
  for (let number = 1; number <= 6; number++) {
    for (const { scene } of [maker, breaker]) {
      assert.deepEqual([scene.round.number, scene.status.includes("Last round!")], [number, number === 6]);
    }
    await maker.submit(CODE);
    await breaker.submit(CODE);
    for (const page of [maker, breaker]) await page.press();
    [maker, breaker] = [breaker, maker];
  }
});

test("an Advanced match with repeats and blanks is played to thirty", async () => {
  const code = [2, null, 2, null, 5];
  let { table, maker, breaker } = await Table.playing({ preset: "advanced" });
  const winner = breaker;
  for (let number = 1; number <= 5; number++) {
    await maker.submit(code);
    await breaker.submit([null, 2, null, 2, 5]);
    await maker.submit([0, 1, 1, 1, 1]); // one black key and four white
    await breaker.submit(code);
    assert.match(breaker.scene.status, /in row 2! Forward 12 holes/);
    for (const page of number < 5 ? [maker, breaker] : []) await page.press();
    [maker, breaker] = [breaker, maker];
  }
  table.wait(3000);
  assert.deepEqual([winner.scene.screen, winner.scene.view.winner], ["result", winner.seat]);
});

test("a complaint goes when its cause does", async () => {
  const { maker, breaker } = await Table.playing();
  await breaker.submit(MISS);
  assert.match(breaker.scene.status, /hasn’t hidden the code yet/);
  assert.equal(breaker.scene.tone, "urgent");
  await maker.submit(CODE);
  assert.equal(breaker.scene.status, "Your move: row 1 of 12");
});

test("the next row may be filled before the keys have come, but not sent", async () => {
  const { breaker } = await Table.guessing();
  await breaker.submit(MISS);
  breaker.place(CODE);
  assert.deepEqual([breaker.scene.main.label, breaker.session.press()], ["Waiting for keys", null]);
  assert.equal(breaker.scene.status, "The last row is still waiting for its keys.");
});
