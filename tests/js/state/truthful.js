// What the page says and offers is so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { piecesOf, unmarked, verbatim } from "../../../frontend/js/lib/verbatim.js";
import { pictureInPlay } from "../../../frontend/js/match/state/picture.js";
import { mayEditRules, proposalOf } from "../../../frontend/js/match/state/proposals.js";
import { survivesReload } from "../../../frontend/js/match/state/reloading.js";
import { awaitsFriend } from "../../../frontend/js/match/state/scene.js";
import { CODE, MISS, Table } from "../table.js";

test("a name in a sentence is marked as the user's own, and can't unmark itself", async () => {
  const { breaker } = await Table.playing();
  const { view, status } = breaker.session.scene;
  assert.deepEqual(piecesOf(status), [
    "",
    view.players[view.rounds[0].maker].name,
    " is hiding a code. Fill your first row!",
  ]);
  assert.deepEqual(piecesOf(`Hi ${verbatim("a\u2069b")}!`), ["Hi ", "ab", "!"]);
});

test("a friend who is away is not said to be looking at a proposal", async () => {
  const table = await Table.open();
  const [host, guest] = [await table.sit("blue"), await table.sit("red")];
  assert.match(host.scene.status, /is looking at your proposal/);
  guest.drop();
  await table.settle();
  assert.match(host.scene.status, /is away/);
  assert.deepEqual(host.scene.main.intent, { do: "nudge" });
});

test("only the player who waits can nudge", async () => {
  const { maker, breaker } = await Table.playing();
  assert.deepEqual([awaitsFriend(maker.scene), awaitsFriend(breaker.scene)], [false, true]);
});

test("the editor's button says what its rules would do, and the editor closes with the invitation", async () => {
  const table = await Table.open();
  const [host, guest] = [await table.sit("blue"), await table.sit("red")];
  const { rules } = guest.scene.view;
  const effect = (page, chosen) => {
    const { label, command } = proposalOf(page.scene, chosen);
    return [label, command?.type];
  };
  assert.deepEqual(effect(guest, { ...rules }), ["Accept and play", "agree"]);
  assert.deepEqual(effect(guest, { ...rules, rows: 9 }), ["Propose these rules", "propose"]);
  assert.deepEqual(effect(host, rules), ["Keep these rules", undefined]);
  assert.equal(mayEditRules(guest.scene), true);
  await host.act({ do: "send", command: { type: "leave" } });
  assert.equal(mayEditRules(guest.scene), false);
});

test("sending the friend's own rematch rules is called accepting", async () => {
  const { maker, breaker } = await Table.playing();
  await maker.act({ do: "send", command: { type: "resign" } }, { do: "send", command: { type: "rematch" } });
  const labels = [maker, breaker].map(({ scene }) => proposalOf(scene, scene.view.rules).label);
  assert.deepEqual(labels, ["Propose these rules", "Accept the rematch"]);
});

test("an empty tray's button is quiet, and the wait for keys names the keys", async () => {
  const { maker, breaker } = await Table.guessing();
  await breaker.submit(MISS);
  assert.deepEqual([maker.scene.main.label, maker.scene.main.quiet], ["Send: no keys", true]);
  assert.equal(breaker.scene.main.note, "Get automatic keys in 30 s");
  maker.place([0]);
  assert.deepEqual([maker.scene.main.label, maker.scene.main.quiet], ["Send keys", undefined]);
});

test("over the line with equal turns, the card says who still has a turn", async () => {
  const { table, maker, breaker } = await Table.playing({ rules: { equal_turns: true } });
  for (const round of [1, 2, 3, 4, 5]) {
    const [hides, breaks] = round % 2 ? [maker, breaker] : [breaker, maker];
    await table.play(hides.seat, { type: "set_code", round, code: CODE });
    await table.play(breaks.seat, { type: "guess", round, row: 1, pegs: CODE });
  }
  await table.settle();
  const detail = ({ scene }) => unmarked(pictureInPlay(scene, scene.round).card.detail);
  assert.equal(detail(maker), "Over the line! But turns are equal: you get yours.");
  assert.match(detail(breaker), /turns are equal: \S+ gets one more/);
});

test("a removed match has no board, no banner and no move", async () => {
  const { breaker } = await Table.guessing();
  breaker.session.receive({ type: "error", ref: null, code: "not_found", message: "Gone" });
  breaker.session.linked("removed");
  const { screen, notice, main, exits } = breaker.scene;
  assert.deepEqual([screen, notice, main.label, exits], ["result", null, "Start a match", {}]);
});

test("a reload waits for a running clock, and for a shared device's code", async () => {
  const { table, maker, breaker } = await Table.guessing({ rules: { clock: 60, keys: "automatic" } });
  await breaker.submit(MISS);
  assert.deepEqual([survivesReload(maker.scene, table.now), survivesReload(breaker.scene, table.now)], [true, false]);
  const device = await (await Table.open({ opponent: "local", shared: true })).sit("blue");
  assert.equal(survivesReload(device.scene, 0), true);
  device.place([1]);
  assert.equal(survivesReload(device.scene, 0), false);
});
