// What a handicap looks like to each player, and when a rematch suggests one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { facts } from "../../../frontend/js/lib/facts.js";
import { unmarked } from "../../../frontend/js/lib/verbatim.js";
import { pictureInPlay } from "../../../frontend/js/match/state/picture.js";
import { sidesOf } from "../../../frontend/js/match/state/wording.js";
import { evenedOut, stepsOf } from "../../../frontend/js/rules/handicap.js";
import { handicapText } from "../../../frontend/js/rules/text.js";
import { Table } from "../table.js";

const handicap = { seat: "red", pegs: 4, colours: 6, head_start: 6 };

test("each reader is told who has it easier", async () => {
  const { views } = (await Table.open({ rules: { handicap } })).server;
  const invitation = { ...views.spectator, players: { ...views.spectator.players, red: null } };
  const readers = [views.red, invitation, views.blue, views.spectator, { ...invitation, you: "blue" }];
  assert.deepEqual(
    readers.map((view) => unmarked(handicapText(view.rules, sidesOf(view)))),
    ["you", "you", "Bo", "Bo", "your friend"].map((who) => `Easier for ${who}: 4 holes, 6 colours, a head start of 6`),
  );
});

test("each board, palette and runner is the round's own", async () => {
  const { table } = await Table.playing({ rules: { handicap, turns: "together" } });
  const sizes = table.pages.map(({ seat, scene }) => [seat, scene.draft.pegs.length, scene.draft.choices.length]);
  assert.deepEqual(sizes.sort(), [
    ["blue", 4, 6],
    ["red", 5, 8],
  ]); // as makers
  const { scene } = table.pages[0];
  assert.deepEqual(pictureInPlay(scene, scene.round).runners, {
    blue: { hole: 0, from: 0, ghost: 12 },
    red: { hole: 6, from: 6, ghost: null },
  });
});

test("a one-sided match suggests more help for the loser, or less for the winner", () => {
  const { standard, classic } = facts.presets;
  const steps = stepsOf(standard, "red");
  const after = (blue, red, given = null, changes = {}) => {
    const players = { blue: { score: blue }, red: { score: red } };
    const view = { rules: { ...standard, handicap: given }, winner: blue > red ? "blue" : "red", ending: "played" };
    return evenedOut({ ...view, players, computers: {}, ...changes })?.handicap;
  };
  assert.deepEqual([after(32, 20), after(32, 16), after(36, 0)], [undefined, steps[0], steps[2]]);
  assert.deepEqual([after(32, 16, steps[0]), after(36, 6, steps[2])], [steps[1], undefined]);
  assert.deepEqual([after(0, 30, steps[2]), after(0, 30, steps[0])], [steps[1], null]);
  assert.deepEqual(after(32, 20, null, { rules: { ...standard, equal_turns: true } }), steps[1]);
  assert.equal(after(36, 0, null, { ending: "resigned" }), undefined);
  assert.equal(after(36, 0, null, { computers: { red: "casual" } }), undefined);
  assert.deepEqual(after(4, 11, null, { rules: classic, winner: "blue" }), stepsOf(classic, "red")[2]);
  assert.equal(after(20, 27, null, { rules: { ...classic, pairs: 5 }, winner: "blue" }), undefined);
});
