// An invitation whose seat is kept for a friend, and the name that a player gives one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unmarked } from "../../../frontend/js/lib/verbatim.js";
import { summaryOf } from "../../../frontend/js/match/state/summary.js";
import { verdictDetail } from "../../../frontend/js/match/state/wording.js";
import { Table } from "../table.js";

/** What the page offers before the guest has come. */
async function offered(seat, friendName) {
  const page = await (await Table.open()).sit(seat);
  const view = page.table.server.views[seat];
  page.session.receive({ ...view, reserved: true, players: { ...view.players, red: null } });
  await page.act({ do: "know-friend", name: friendName });
  const { status, main, tools } = page.scene;
  return [status, ...[main, ...tools].map(({ label }) => label)];
}

test("the host has no link to send", async () => {
  const status = "Bo finds it on their home page. No link is needed.";
  assert.deepEqual(await offered("blue", "Bo"), [status, "Home", "Change the rules", "Cancel it"]);
});

test("the friend may accept, propose or decline, and a stranger is told why they can't", async () => {
  assert.deepEqual(await offered("spectator", "Ada"), ["", "Accept and play", "Suggest other rules", "No, thanks"]);
  const [status, ...buttons] = await offered("spectator", "");
  assert.match(status, /^This invitation is for one friend/);
  assert.deepEqual(buttons, ["Start a match"]);
});

test("a nickname stands on the board, and in nothing that is shared", async () => {
  const { table } = await Table.playing();
  const page = await table.sit("blue");
  await page.act({ do: "know-friend", name: "", nickname: "Grandpa" });
  await table.play("red", { type: "resign" });
  await table.settle();
  assert.equal(unmarked(verdictDetail(page.scene.view)), "Grandpa resigned.");
  assert.doesNotMatch(JSON.stringify(summaryOf(page.scene.view)), /Grandpa/);
});
