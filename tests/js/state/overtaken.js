// What a page has shown as done while offline happens, or the player is told why not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CODE, MISS, Table } from "../table.js";

const send = (type, more) => ({ do: "send", command: { type, ...more } });
const AUTOMATIC = { rules: { keys: "automatic" } };

async function comesBack(page) {
  await page.connect();
  await page.table.settle();
  return page.table.server.views.spectator;
}

async function guessesTwice(page) {
  for (const _row of [1, 2]) await page.submit(MISS);
}

test("a resignation counts however often the friend has moved, also after a reload", async () => {
  const { maker, breaker } = await Table.guessing(AUTOMATIC);
  maker.drop();
  await maker.act(maker.scene.exits.resign);
  await guessesTwice(breaker);
  maker.load();
  assert.equal(maker.scene.view.ending, "resigned");
  assert.deepEqual([(await comesBack(maker)).winner, maker.scene.notice], [breaker.seat, null]);
});

test("a resignation that a silent socket swallowed counts too", async () => {
  const { maker, breaker } = await Table.guessing(AUTOMATIC);
  maker.session.act(maker.scene.exits.resign);
  maker.drop();
  await guessesTwice(breaker);
  assert.equal((await comesBack(maker)).ending, "resigned");
});

test("a resignation is dropped if the player has played on elsewhere, with a notice that stays", async () => {
  const { table, breaker } = await Table.guessing(AUTOMATIC);
  breaker.drop();
  await breaker.act(breaker.scene.exits.resign);
  await table.play(breaker.seat, { type: "guess", round: 1, row: 1, pegs: MISS });
  assert.equal((await comesBack(breaker)).phase, "playing");
  await breaker.reload();
  assert.equal(breaker.scene.notice.text, "You haven’t resigned. You have played on since.");
  await breaker.act(breaker.scene.notice.action.intent);
  assert.equal(breaker.scene.notice, null);
});

test("a resignation that comes after the end says so", async () => {
  const { maker, breaker } = await Table.guessing();
  maker.drop();
  for (const page of [maker, breaker]) await page.act(page.scene.exits.resign);
  await comesBack(maker);
  assert.equal(maker.scene.notice.text, "You haven’t resigned. The match is over.");
});

test("a request to call off, and taking the keys back, outlast the friend's moves", async () => {
  const { maker, breaker } = await Table.guessing();
  await maker.act(send("auto_keys", { round: 1 }));
  maker.drop();
  await maker.act(send("hand_keys", { round: 1 }), maker.scene.exits.askToCallOff);
  await guessesTwice(breaker);
  const view = await comesBack(maker);
  assert.deepEqual([view.rounds[0].auto_keys, view.calling_off], [false, maker.seat]);
});

test("a request whose reply was lost is not made again after its refusal", async () => {
  const { maker, breaker } = await Table.guessing();
  maker.session.act(maker.scene.exits.askToCallOff);
  await maker.deliver();
  maker.drop();
  await breaker.act(send("play_on"));
  assert.equal((await comesBack(maker)).calling_off, null);
  assert.equal(maker.scene.notice.text, "Not called off. The match has moved on.");
});

test("agreeing to call off after the request has ended is told", async () => {
  const { maker, breaker } = await Table.guessing();
  await breaker.act(breaker.scene.exits.askToCallOff);
  maker.drop();
  await maker.act(send("call_off"));
  await breaker.submit(MISS);
  await comesBack(maker);
  assert.match(maker.told("news").join(), /had ended, so the match is not called off/);
});

test("accepting a rematch after the offer has ended is told", async () => {
  const { maker, breaker } = await Table.playing();
  await breaker.act(breaker.scene.exits.resign, send("rematch"));
  maker.drop();
  await maker.act(send("rematch"));
  await breaker.act(send("no_rematch"));
  assert.deepEqual(Object.keys((await comesBack(maker)).rematch_offers), [maker.seat]);
  assert.match(maker.told("news").join(), /had ended, so the rematch hasn’t started/);
});

test("a claim that the friend's move overtook is told, until the player's next move", async () => {
  const { table, maker, breaker } = await Table.playing({ rules: { clock: 60 } });
  table.wait(61_000);
  breaker.session.act(breaker.scene.exits.claim);
  breaker.drop();
  await maker.submit(CODE);
  await comesBack(breaker);
  assert.equal(breaker.scene.notice.text, "Your claim didn’t count. Your friend is in time.");
  await breaker.submit(MISS);
  assert.equal(breaker.scene.notice, null);
});
