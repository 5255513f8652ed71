// Unanswered commands, keys by hand, and what the players are told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { COVERED, SEATS } from "../../../frontend/js/lib/facts.js";
import { unmarked } from "../../../frontend/js/lib/verbatim.js";
import { pictureInPlay } from "../../../frontend/js/match/state/picture.js";
import { awaitsAbsentFriend, offers } from "../../../frontend/js/match/state/scene.js";
import { verdict, verdictDetail } from "../../../frontend/js/match/state/wording.js";
import { CODE, MISS, Table } from "../table.js";

const send = (type) => ({ do: "send", command: { type } });
const types = (page) => page.sent.map(({ type }) => type).filter((type) => type !== "draft");

test("giving up offline shows at once, and no row can follow it", async () => {
  const { table, breaker } = await Table.guessing();
  breaker.drop();
  assert.match(breaker.scene.exits.giveUp.ask.question, /won’t move/);
  await breaker.act(breaker.scene.exits.giveUp);
  assert.equal(breaker.scene.status, "You gave up. Your move will be sent when the connection is back.");
  await breaker.submit(CODE);
  await breaker.connect();
  await table.settle();
  assert.deepEqual([types(breaker), breaker.scene.round.code], [["give_up"], CODE]);
});

test("a code hidden offline is the one that is shown and used", async () => {
  const { table, maker } = await Table.playing();
  maker.drop();
  await maker.submit(CODE);
  await maker.submit(MISS);
  assert.deepEqual([maker.scene.draft, maker.scene.round.code], [null, CODE]);
  await maker.reload();
  await table.settle();
  assert.deepEqual(table.server.codes[1], CODE);
});

test("a resignation after one's own unsent moves is not taken for outdated", async () => {
  const { table, maker, breaker } = await Table.guessing({ rules: { turns: "together" } });
  await breaker.submit(CODE);
  await breaker.submit(MISS);
  maker.drop();
  await maker.act({ do: "look", round: 1 });
  await maker.submit([0, 1]);
  await maker.submit(MISS);
  await maker.act(maker.scene.exits.resign);
  await maker.connect();
  await table.settle();
  assert.equal(table.server.views.spectator.ending, "resigned");
});

test("a command that meets a passing error is sent again, and said to be waiting", async () => {
  const { table, breaker } = await Table.guessing();
  breaker.place(MISS);
  breaker.session.act(breaker.session.press());
  const { ref } = breaker.outbox.pop();
  breaker.session.receive({ type: "error", ref, code: "unavailable", message: "No records." });
  assert.equal(breaker.scene.notice.text, "No records.");
  table.wait(1500);
  await table.settle();
  assert.deepEqual([breaker.scene.round.rows.length, breaker.scene.notice], [1, null]);
});

test("the friend's board calls a player back to their own row", async () => {
  const { maker, breaker } = await Table.guessing({ rules: { turns: "together" } });
  await breaker.submit(CODE);
  await maker.act({ do: "look", round: 1 });
  assert.deepEqual([maker.scene.status, maker.scene.main.label], ["Your move, on your own board", "Go to your row"]);
});

test("a main button that the friend's move has just changed takes no press", async () => {
  const { table, maker, breaker } = await Table.guessing({ rules: { turns: "together" } });
  await breaker.submit(CODE);
  await maker.submit(MISS);
  await breaker.submit(MISS);
  maker.place([7, 7, 7, 7, 7]);
  assert.match(maker.scene.main.label, /^Answer/);
  await breaker.act({ do: "look", round: 2 });
  await breaker.submit([0, 1]);
  assert.deepEqual([maker.scene.main.label, maker.session.press()], ["Send row", null]);
  table.wait(450);
  assert.equal(maker.session.press().command.type, "guess");
});

test("giving up from the friend's board shows the code", async () => {
  const { maker, breaker } = await Table.guessing({ rules: { turns: "together" } });
  await breaker.submit(MISS);
  await maker.act({ do: "look", round: 1 });
  await maker.act(maker.scene.exits.giveUp);
  assert.deepEqual(maker.scene.round.code, MISS);
});

test("the second miscount shows which pegs match, and neither is sent", async () => {
  const { maker, breaker } = await Table.guessing();
  await breaker.submit(MISS);
  const marks = () => pictureInPlay(maker.scene, maker.scene.round).matches;
  await maker.submit([0]);
  assert.deepEqual([maker.scene.status, marks()], ["Not quite. Count again, using each peg once.", undefined]);
  await maker.press();
  assert.deepEqual(marks(), { code: ["black", "", "white", "", ""], guess: ["black", "white", "", "", ""] });
  await maker.submit([1]);
  assert.deepEqual(types(maker), ["set_code", "keys"]);
});

test("the breaker counts down 30 seconds, takes the keys, and the maker takes them back", async () => {
  const { table, maker, breaker } = await Table.guessing();
  await breaker.submit(MISS);
  table.wait(7000);
  assert.deepEqual([breaker.scene.main.note, breaker.scene.main.intent], ["Get automatic keys in 23 s", null]);
  table.wait(23_000);
  await breaker.press();
  assert.match(maker.told("news")[0], /keys are counted for you now/);
  await maker.tool("I’ll count again");
  assert.match(breaker.told("news").at(-1), /places the keys again/);
  await breaker.submit([7, 7, 7, 7, 7]);
  assert.equal(maker.scene.task, "keys");
});

test("the page takes the keys from a maker who is away, who is told on coming back", async () => {
  const { table, maker, breaker } = await Table.guessing();
  maker.drop();
  await breaker.submit(MISS);
  table.wait(4900);
  await table.settle();
  assert.equal(breaker.scene.round.phase, "keying");
  table.wait(100);
  await table.settle();
  assert.equal(breaker.scene.status, "Your move: row 2 of 12");
  await maker.reload();
  assert.match(maker.told("news")[0], /counted for you/);
});

test("a maker who only reloads keeps the keys", async () => {
  const { table, maker, breaker } = await Table.guessing();
  await breaker.submit(MISS);
  table.wait(10_000);
  maker.drop();
  await table.settle();
  table.wait(1000);
  await maker.connect();
  await table.settle();
  table.wait(5000);
  await table.settle();
  assert.equal(maker.scene.task, "keys");
});

test("a request to call off never just vanishes", async () => {
  const { maker, breaker } = await Table.guessing();
  await maker.act(maker.scene.exits.askToCallOff);
  await breaker.act(breaker.scene.notice.action.intent.ask.otherwise);
  assert.match(maker.told("news").join(), /^The match is not called off. Play on.$/);
  assert.deepEqual(breaker.told("news"), []);
  await maker.act(maker.scene.exits.askToCallOff);
  await breaker.submit(MISS);
  for (const page of [maker, breaker]) assert.match(page.told("news").join(), /^A move was made[^,]*,[^,]*$/);
});

test("a rematch offer shows on the last round's end, and its refusal is told even later", async () => {
  const { table, maker, breaker } = await Table.guessing({ preset: "medium" });
  await breaker.submit(CODE);
  await breaker.press();
  await breaker.submit(CODE);
  await maker.press();
  await maker.submit(CODE);
  await maker.press();
  await maker.press();
  assert.match(breaker.scene.main.note, /offers a rematch/);
  maker.drop();
  await breaker.press();
  await breaker.tool("No, thanks");
  await maker.reload();
  await table.settle();
  assert.match(maker.scene.status, /offer was declined/);
});

test("the row being filled is passed on once the code is hidden, unless it is private", async () => {
  const { table, maker, breaker } = await Table.playing();
  const shared = async () => {
    table.wait(100);
    await table.settle();
    return breaker.sent.findLast(({ type }) => type === "draft")?.pegs;
  };
  breaker.place([2]);
  assert.equal(await shared(), undefined);
  await maker.submit(CODE);
  assert.deepEqual(await shared(), [2, -1, -1, -1, -1]);
  breaker.session.reload({ ...breaker.preferences, aloud: false });
  assert.deepEqual(await shared(), [-1, -1, -1, -1, -1]);
});

test("a spectator can tell two players of one name apart", async () => {
  const { table, maker } = await Table.playing();
  await maker.act(send("resign"));
  const view = table.server.views.spectator;
  view.players.red.name = "ada";
  const names = { blue: "Ada (Blue)", red: "ada (Red)" };
  assert.deepEqual([verdict(view), verdictDetail(view)].map(unmarked), [
    `${names[view.winner]} wins`,
    `${names[maker.seat]} resigned.`,
  ]);
});

test("the page leaves the keys while the absent maker's request to call off is open", async () => {
  const { table, maker, breaker } = await Table.guessing();
  await breaker.submit(MISS);
  await maker.act(maker.scene.exits.askToCallOff);
  maker.drop();
  await table.settle();
  table.wait(20_000);
  await table.settle();
  assert.deepEqual([table.server.views.spectator.calling_off, breaker.scene.calls], [maker.seat, ["call-off"]]);
});

test("an answer to a request is no longer offered once the request has gone", async () => {
  const { maker, breaker } = await Table.guessing();
  await maker.act(maker.scene.exits.askToCallOff);
  const { intent } = breaker.scene.notice.action;
  assert.ok(offers(breaker.scene, intent));
  await maker.act(maker.scene.notice.action.intent);
  assert.ok(!offers(breaker.scene, intent));
});

test("two tabs that move offline lose neither move", async () => {
  const { table, maker } = await Table.playing({ rules: { turns: "together" } });
  const tab = await table.sit(maker.seat);
  tab.stored = maker.stored;
  for (const page of [maker, tab]) page.drop();
  await maker.submit(CODE);
  await tab.act(tab.scene.exits.askToCallOff);
  await tab.reload();
  await table.settle();
  assert.deepEqual([table.server.codes[1], table.server.views.spectator.calling_off], [CODE, maker.seat]);
});

test("a covered code shows in no picture until its round is over", async () => {
  const { maker, breaker } = await Table.playing();
  maker.session.reload({ ...maker.preferences, covered: true });
  const picture = () => pictureInPlay(maker.scene, maker.scene.round);
  maker.place(CODE);
  assert.deepEqual([picture().editor.pegs, picture().editor.labels[0]], [Array(5).fill(COVERED), "Hole 1: covered"]);
  await maker.press();
  assert.equal(picture().code, null);
  await breaker.submit(MISS);
  assert.deepEqual(picture().code, Array(5).fill(COVERED));
  await breaker.act(breaker.scene.exits.giveUp);
  assert.deepEqual(picture().code, CODE);
});

test("a guest who is joining is never shown as watching", async () => {
  const table = await Table.open();
  const guest = await table.sit("spectator");
  await guest.act({ do: "joining", waiting: true });
  await table.play("red", { type: "agree", proposal: 1 });
  await table.settle();
  assert.equal(guest.scene.screen, "lobby");
  guest.session.receive(table.server.views.red);
  assert.deepEqual([guest.scene.screen, guest.scene.view.you], ["play", "red"]);
});

test("a player is told when the computer is overdue, until it moves", async () => {
  const table = await Table.open({ opponent: "expert", rules: { turns: "together" } });
  const page = await table.sit("blue");
  const { view } = page.scene;
  const rounds = view.rounds.map((round) => ({ ...round, phase: round.maker === "red" ? "coding" : "guessing" }));
  page.session.receive({ ...view, rounds });
  table.wait(4999);
  assert.doesNotMatch(page.scene.status, /longer than usual/);
  table.wait(1);
  assert.match(page.scene.status, /longer than usual/);
  page.drop(); // then the page can't know
  assert.doesNotMatch(page.scene.status, /longer than usual/);
  await page.connect();
  table.wait(60_000);
  assert.match(page.scene.status, /^Your move/);
});

test("a friend who takes their time is not called overdue", async () => {
  const { table, maker } = await Table.guessing();
  table.wait(60_000);
  assert.match(maker.scene.status, /is working on row 1/);
});

test("the time since an absent friend was seen runs on by itself", async () => {
  const { table, maker, breaker } = await Table.playing();
  const absent = { type: "presence", online: [breaker.seat], last_seen: { [maker.seat]: 30 } };
  breaker.session.receive(absent);
  const statuses = [0, 30_000, 59 * 60_000, 47 * 3_600_000].map((ms) => {
    table.now += ms;
    if (breaker.session.dueAt <= table.now) breaker.session.tick();
    return breaker.scene.status.split(", ")[1];
  });
  const seen = ["1 minute", "1 hour", "2 days"].map((time) => `last seen ${time} ago.`);
  assert.deepEqual(statuses, ["who is away. The match will keep.", ...seen]);
});

test("notifications are offered only to a player who waits for a friend who has really gone", async () => {
  const { table, maker, breaker } = await Table.playing();
  const offered = () => [maker, breaker].map((page) => awaitsAbsentFriend(page.scene));
  table.wait(5000);
  assert.deepEqual(offered(), [false, false]);
  for (const page of [maker, breaker]) page.session.receive({ type: "presence", online: SEATS, hidden: SEATS });
  assert.deepEqual(offered(), [false, false]);
  table.wait(2000);
  assert.deepEqual(offered(), [false, true]);
});
