// What the clocks show, and who is warned of a claim or offered one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { facesOf, faceText, needsTimeOften, nextChange } from "../../../frontend/js/match/state/clocks.js";
import { verdictDetail } from "../../../frontend/js/match/state/wording.js";
import { ask } from "../referee.js";
import { CODE, MISS, Table } from "../table.js";

const TIMED = { rules: { clock: 60, keys: "automatic" } };
const faces = (page) => facesOf(page.scene, page.table.now);
const shown = (page, seat = page.seat) => faceText(faces(page).find((face) => face.seat === seat));

test("a clock starts with the first keys, and shows tenths in its last ten seconds", async () => {
  const { table, maker, breaker } = await Table.guessing(TIMED);
  table.wait(20_000);
  assert.deepEqual([shown(breaker), nextChange(faces(breaker))], ["1:00", Infinity]);
  await breaker.submit(MISS);
  table.wait(1250);
  assert.deepEqual([shown(breaker), shown(maker, breaker.seat), shown(maker)], ["0:59", "0:59", "1:00"]);
  assert.equal(nextChange(faces(breaker)), 750);
  table.wait(49_380);
  assert.deepEqual([shown(breaker), nextChange(faces(breaker))], ["9.4", 70]);
  table.wait(10_000);
  assert.deepEqual([shown(breaker), nextChange(faces(breaker))], ["0:00", Infinity]);
  await table.fallFlags();
  await table.settle();
  assert.equal(breaker.scene.status, "You ran out of time. The peg stays put.");
});

test("it stands while the maker owes keys, but not for a row that is stuck on the way", async () => {
  const { table, maker, breaker } = await Table.guessing({ rules: { clock: 60 } });
  await breaker.submit(MISS);
  table.wait(4000);
  await maker.submit([0, 1]);
  assert.equal(shown(breaker), "1:00");
  breaker.place(CODE);
  breaker.session.act(breaker.session.press());
  table.wait(3000);
  assert.equal(shown(breaker), "0:57");
});

const TROUBLES = {
  "a lost connection": (page) => page.drop(),
  "an overdue heartbeat": (page) => page.session.doubtTime(),
  "a failing database": (page) => page.session.receive({ type: "error", code: "unavailable", message: "Down." }),
};
for (const [name, begin] of Object.entries(TROUBLES)) {
  test(`after ${name}, a clock shows no figure until the server gives one`, async () => {
    const { table, breaker } = await Table.guessing(TIMED);
    await breaker.submit(MISS);
    assert.equal(needsTimeOften(breaker.scene, table.now), false);
    begin(breaker);
    table.wait(90_000);
    const { running, low } = faces(breaker).find(({ seat }) => seat === breaker.seat);
    assert.deepEqual([shown(breaker), running, low, nextChange(faces(breaker))], ["?:??", false, false, Infinity]);
    assert.ok(needsTimeOften(breaker.scene, table.now));
    breaker.session.receive(await ask({ do: "clocks", now: 1 }));
    assert.equal(shown(breaker), "0:59");
  });

  test(`after ${name}, nobody is warned of a claim or offered one`, async () => {
    const { table, maker, breaker } = await Table.playing(TIMED);
    for (const page of [maker, breaker]) begin(page);
    table.wait(90_000);
    assert.deepEqual([maker.scene.claims.theirs, breaker.scene.exits.claim], [null, undefined]);
    assert.deepEqual([shown(breaker), shown(maker, breaker.seat)], ["1:00", "?:??"]);
  });
}

test("the last seconds are checked with the server often", async () => {
  const { table, breaker } = await Table.guessing(TIMED);
  await breaker.submit(MISS);
  table.wait(41_000);
  assert.ok(needsTimeOften(breaker.scene, table.now));
});

test("the server's word corrects a countdown, unless it is about another version", async () => {
  const { breaker } = await Table.guessing(TIMED);
  await breaker.submit(MISS);
  const afterSleep = await ask({ do: "clocks", now: 25 });
  breaker.session.receive({ ...afterSleep, version: afterSleep.version - 1 });
  assert.equal(shown(breaker), "1:00");
  breaker.session.receive(afterSleep);
  assert.equal(shown(breaker), "0:35");
});

test("alone there is one clock, and a computer's never runs", async () => {
  const alone = await (await Table.open({ ...TIMED, opponent: "solo" })).sit("blue");
  assert.deepEqual(faces(alone).length, 1);
  const table = await Table.open({ rules: { clock: 60, turns: "together" }, opponent: "casual" });
  const page = await table.sit("blue");
  await page.submit(CODE);
  await page.submit(MISS);
  table.wait(2000);
  assert.deepEqual([shown(page), shown(page, "red")], ["0:58", "1:00"]);
});

test("a slow player is warned before the other may claim", async () => {
  const { table, maker, breaker } = await Table.playing(TIMED);
  table.wait(29_000);
  assert.deepEqual([maker.scene.tone, breaker.scene.main.note], ["calling", undefined]);
  table.wait(1000);
  assert.match(maker.scene.status, /may claim the match/);
  assert.deepEqual([maker.scene.main.note, breaker.scene.main.note], ["30 s left", "You may claim the win in 30 s"]);
  table.wait(29_500);
  assert.equal(breaker.scene.exits.claim, undefined);
  table.wait(600);
  await breaker.press();
  assert.deepEqual(
    [maker.scene.view.winner, verdictDetail(maker.scene.view)],
    [breaker.seat, "You took too long to move."],
  );
});

test("a late move takes the claim away again", async () => {
  const { table, maker, breaker } = await Table.playing(TIMED);
  table.wait(61_000);
  assert.equal(breaker.scene.main.label, "Claim the win");
  await maker.submit(CODE);
  assert.deepEqual([breaker.scene.exits.claim, maker.scene.claims.theirs], [undefined, null]);
});

test("a result that time decided says so", async () => {
  const { table, maker, breaker } = await Table.guessing({ rules: { ...TIMED.rules, scoring: "fewest" } });
  for (const [round, seat, ms] of [
    [1, breaker.seat, 5000],
    [2, maker.seat, 4000],
  ]) {
    await table.play(round === 1 ? maker.seat : breaker.seat, { type: "set_code", round, code: CODE });
    await table.play(seat, { type: "guess", round, row: 1, pegs: MISS });
    table.wait(ms);
    await table.play(seat, { type: "guess", round, row: 2, pegs: CODE });
  }
  await table.settle();
  assert.equal(maker.scene.view.winner, maker.seat);
  assert.equal(verdictDetail(maker.scene.view), "Level on rows, and quicker by 1 second.");
});
