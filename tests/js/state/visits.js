// A code a day: what a player is led through on each visit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CODE, MISS, Table } from "../table.js";

const RULES = { turns: "together", keys: "automatic" };
const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Ada has hidden her first code, and left. Bo is the one who breaks round `bos`. */
async function begun(rules = RULES) {
  const table = await Table.open({ rules });
  await table.play("red", { type: "agree", proposal: 1 });
  const ada = await table.sit("blue");
  await ada.submit(CODE);
  ada.drop();
  return { table, ada, bos: table.server.views.blue.rounds.find(({ maker }) => maker === "blue").number };
}

/** Does whatever the page leads to, until it has nothing more. Returns what that was. */
async function visit(page) {
  await page.reload();
  await page.table.settle();
  const done = [];
  for (let steps = 0; steps < 100; steps++) {
    const { recap, task, round, main, screen } = page.scene;
    const doing = recap ? "replay" : screen === "result" ? "result" : task;
    const isWaiting = doing === "guess" && round.phase === "coding";
    if (done.at(-1) !== doing && !["end", "watch"].includes(doing) && !isWaiting) done.push(doing);
    if (recap) page.table.wait(500);
    else if (doing === "code") await page.submit(CODE);
    else if (doing === "guess" && !isWaiting) await page.submit(round.rows.length ? CODE : MISS);
    else if (["look", "move-on"].includes(main.intent?.do) && page.scene.calls.length) await page.press();
    else if (page.scene.view.phase === "over" && screen !== "result") page.table.wait(500);
    else break;
  }
  return done;
}

test("each visit replays the friend's round, then has a code to break, then one to hide", async () => {
  const { table, ada } = await begun();
  const bo = await table.sit("red");
  const visits = [];
  for (const page of [bo, ada, bo, ada, bo, ada, bo]) {
    visits.push(await visit(page));
    if (page.scene.screen === "play") assert.match(page.scene.status, /That’s all for now\. (Ada|Bo) is next\.$/);
    page.drop();
  }
  const whole = ["replay", "guess", "code"];
  assert.deepEqual(visits, [
    ["guess", "code"],
    whole,
    whole,
    whole,
    whole,
    ["replay", "guess", "result"],
    ["replay", "result"],
  ]);
});

test("the replay takes a few seconds however many rows it has, and gives nothing away early", async () => {
  const { table, ada, bos } = await begun();
  await table.round(bos, [...Array(11).fill(MISS), CODE]);
  await ada.reload();
  assert.deepEqual(
    [ada.scene.status, ada.scene.round.rows, ada.scene.round.score],
    ["Replay: how Bo did on your code", [], null],
  );
  table.wait(2100);
  assert.equal(ada.scene.round.rows.length, 6);
  table.wait(2000);
  assert.equal(ada.scene.status, "Bo broke the code in row 12. Forward 4 holes.");
  table.wait(1800);
  assert.equal(ada.scene.task, "guess");
  await ada.reload();
  assert.equal(ada.scene.recap, null);
});

test("the replay can be skipped", async () => {
  const { table, ada, bos } = await begun();
  await table.round(bos, [MISS, CODE]);
  await ada.reload();
  await ada.press();
  assert.deepEqual([ada.scene.round.rows.length, ada.scene.main.label], [2, "Continue"]);
  await ada.press();
  assert.equal(ada.scene.recap, null);
});

test("a look at the other board ends the replay", async () => {
  const { table, ada, bos } = await begun();
  await table.round(bos, [MISS, CODE]);
  await ada.reload();
  await ada.act({ do: "look", round: 3 - bos });
  assert.deepEqual([ada.scene.recap, ada.scene.task], [null, "guess"]);
});

test("a round that ends in sight isn't replayed, and one in a hidden tab waits for its player", async () => {
  for (const hidden of [false, true]) {
    const { table, ada, bos } = await begun();
    await ada.reload();
    await ada.act({ do: "out-of-sight", hidden });
    await table.round(bos, [MISS, CODE]);
    table.wait(60_000);
    await ada.act({ do: "out-of-sight", hidden: false });
    assert.equal(ada.scene.status === "Replay: how Bo did on your code", hidden);
  }
});

test("a timed match has no replay, since a claim may be near", async () => {
  const { table, ada, bos } = await begun({ ...RULES, clock: 300 });
  await table.round(bos, [CODE]);
  await ada.reload();
  assert.equal(ada.scene.recap, null);
});

test("a visit ends on the player's own code, with the way home and a nudge", async () => {
  const { ada } = await begun();
  await ada.reload();
  await ada.table.settle();
  await ada.act({ do: "look", round: 0 });
  const { task, main, tools } = ada.scene;
  assert.deepEqual([task, main.label, tools.map(({ label }) => label)], ["watch", "Home", ["Nudge"]]);
});

test("a friend who is here gets their code first", async () => {
  const { table } = await begun();
  const bo = await table.sit("red");
  assert.equal(bo.scene.status, "Your move: row 1 of 12");
  await table.sit("blue");
  assert.equal(bo.scene.main.label, "Hide your code");
});

test("after a week the player who waits may let the match lapse", async () => {
  const { table, ada } = await begun();
  for (const [ms, label] of [
    [WEEK_MS - 1000, "Home"],
    [1000, "Let it lapse"],
  ]) {
    table.now += ms;
    await ada.reload();
    await table.settle();
    assert.deepEqual([ada.scene.main.label, Boolean(ada.scene.exits.lapse)], [label, label === "Let it lapse"]);
  }
  await ada.press();
  assert.deepEqual([ada.scene.screen, table.server.views.red.ending], ["result", "lapsed"]);
});
