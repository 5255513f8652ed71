import assert from "node:assert/strict";
import { test } from "node:test";
import { factText, whatToTest } from "../../../frontend/js/coach/hint-words.js";
import { LESSON_CODES } from "../../../frontend/js/coach/lesson.js";
import { pagesOf } from "../../../frontend/js/coach/steps/pages.js";
import { facts, OPEN } from "../../../frontend/js/lib/facts.js";
import { CODE, MISS, Table } from "../table.js";

const COACHED = { keys: "automatic", coach: "both" };
const said = (page) => page.scene.advice?.words.join("");
const tools = (page) => page.scene.tools.map(({ label }) => label);
const follow = (page) => page.act(page.scene.advice.action.intent);

async function after(guesses, rules = COACHED) {
  const seated = await Table.guessing({ rules });
  for (const pegs of guesses) await seated.breaker.submit(pegs);
  return seated;
}

test("a hint comes in three steps, and counts once", async () => {
  const { breaker, maker } = await after([[5, 5, 5, 5, 5]]);
  await breaker.tool("Hint");
  assert.equal(said(breaker), "Look at row 1. What do its keys tell you?");
  assert.deepEqual([breaker.scene.advice.rows, breaker.scene.advice.pegs], [[1], undefined]);
  await breaker.tool("Hint");
  assert.equal(said(breaker), "Row 1 shows that yellow isn’t in the code.");
  await follow(breaker);
  assert.equal(breaker.scene.notes.marks[5], "out");
  await breaker.tool("Hint");
  const fits = breaker.scene.advice.pegs;
  assert.equal(said(breaker), "One of the 2,520 codes that fit:");
  await follow(breaker);
  assert.deepEqual([breaker.scene.draft.pegs, fits.includes(5)], [fits, false]);
  await breaker.tool("Hint"); // the notes hold the only fact
  assert.match(said(breaker), /^2,520 codes are possible. Test \w+: it is in 1,800 of them.$/);
  assert.deepEqual([maker.scene.round.hints, maker.scene.advice], [1, undefined]);
  await breaker.press();
  assert.equal(breaker.scene.advice, null);
});

test("noting every fact in turn leads to the code, whatever the notes said before", async () => {
  const { breaker } = await after([MISS, [1, 0, 2, 3, 4], [0, 1, 2, 4, 3], [0, 1, 3, 2, 4], [0, 2, 1, 3, 4]]);
  breaker.place([7]);
  await breaker.act({ do: "pin" }, { do: "mark", peg: 0 });
  const told = [];
  await breaker.tool("Hint");
  while (breaker.scene.advice.rows) {
    await breaker.tool("Hint");
    assert.ok(!told.includes(said(breaker)), said(breaker));
    told.push(said(breaker));
    await follow(breaker);
    await follow(breaker);
  }
  assert.ok(told.length > 5);
  assert.equal(said(breaker), "Only one code is left, and your notes have it.");
  assert.deepEqual([breaker.scene.notes.pins, breaker.scene.draft.pegs], [CODE, CODE]);
  assert.deepEqual([breaker.scene.notes.marks[0], breaker.scene.notes.marks[7]], ["certain", "out"]);
});

test("a ruled-out row is flagged with its reason in keys, and one press still sends it", async () => {
  const { breaker, table } = await after([MISS]);
  breaker.place([0, 2, 5, 6]);
  assert.equal(breaker.scene.advice, null);
  breaker.place([1]);
  const { words, rows, kind } = breaker.scene.advice;
  const keys = words.filter((part) => typeof part !== "string");
  assert.deepEqual([kind, rows, breaker.scene.main.note], ["warning", [1], "Row 1 rules it out"]);
  assert.deepEqual(keys, [
    { black: 4, white: 0 },
    { black: 1, white: 1 },
  ]);
  await breaker.tool("Hint");
  assert.equal(breaker.scene.advice.kind, "hint");
  await breaker.act({ do: "place", peg: 3, hole: 4 });
  assert.equal(breaker.scene.advice.kind, "warning");
  const unwarned = await table.sit(breaker.seat, {}, { warns: false });
  unwarned.place([0, 2, 5, 6, 1]);
  assert.equal(unwarned.scene.advice, null);
  assert.equal(breaker.scene.main.intent.ask, undefined);
  await breaker.press();
  breaker.place(CODE);
  assert.deepEqual([breaker.scene.round.rows.length, breaker.scene.advice], [2, null]);
});

test("only the agreed seat has a coach", async () => {
  for (const coach of ["nobody", "blue", "red"]) {
    const { breaker } = await after([MISS], { ...COACHED, coach });
    breaker.place([0, 2, 5, 6, 1]);
    const has = coach === breaker.seat;
    assert.deepEqual([tools(breaker).includes("Hint"), Boolean(breaker.scene.advice)], [has, has]);
    await breaker.act({ do: "hint" });
    assert.equal(breaker.scene.round.hints, Number(has));
  }
});

test("a hint that can’t be read isn’t asked for, and a lost one is asked again for free", async () => {
  const { breaker, maker, table } = await after([MISS], { coach: "both" });
  await breaker.tool("Hint");
  assert.deepEqual(breaker.told("complaint"), ["The coach waits for the last row’s keys."]);
  await maker.submit([0, 1]);
  breaker.drop();
  await breaker.tool("Hint");
  assert.deepEqual([breaker.told("complaint").length, breaker.scene.state.pending], [1, []]);
  await breaker.connect();
  breaker.session.act({ do: "hint" });
  await breaker.deliver();
  breaker.inbox.pop();
  await table.settle();
  assert.equal(breaker.scene.advice.kind, "waiting");
  await breaker.tool("Hint");
  assert.deepEqual([breaker.scene.advice.kind, maker.scene.round.hints], ["hint", 1]);
});

test("facts and questions read well, with empty holes too", () => {
  const rules = facts.presets.advanced;
  const fact = (kind, colour, because, hole) => factText({ kind, colour, hole, steps: [{ rows: because }] }, rules);
  assert.equal(fact("absent", 2, [1, 3]), "Rows 1 and 3 show that red isn’t in the code.");
  assert.equal(fact("at", 3, [1, 2, 3], 2), "Rows 1, 2 and 3 show that blue is in hole 2.");
  assert.equal(fact("at", null, [2], 5), "Row 2 shows that hole 5 is empty.");
  assert.equal(fact("absent", null, [1, 2, 3, 4, 5]), "The marked rows show that the code has no empty hole.");
  const question = { kind: "at", colour: null, hole: 1, codes: 2 };
  assert.equal(
    whatToTest({ row: 3, left: 5, worth_testing: question }, rules),
    "5 codes are possible. Leave hole 1 empty: it is empty in 2 of them.",
  );
});

test("following the coach breaks each code of the lesson, which then leads on", async () => {
  const onward = [];
  for (let step = 1; step <= LESSON_CODES; step++) {
    const table = await Table.lesson(step, step);
    const page = await table.sit("blue");
    assert.deepEqual([page.scene.title, page.scene.advice.kind], [`Lesson ${step} of 3`, "lesson"]);
    while (page.scene.task === "guess") {
      assert.ok(page.scene.draft.pegs.includes(OPEN) && said(page));
      while (page.scene.advice.action?.label !== "Use it") await page.tool("Hint");
      await follow(page);
      table.wait(1000);
      await page.press();
    }
    assert.ok(page.scene.round.solved);
    onward.push(page.scene.main.intent);
  }
  assert.deepEqual(onward, [{ do: "next-lesson" }, { do: "next-lesson" }, { do: "go", to: "/m/theInvitation/" }]);
});

test("a fact comes with its reason, or with steps where it needs several", async () => {
  const { breaker } = await after([[5, 5, 6, 6, 6]]);
  const steps = () => pagesOf(breaker.scene.advice.why.intent.reasoning).map((p) => `${p.reason} ${p.conclusion}`);
  await breaker.tool("Hint");
  await breaker.tool("Hint");
  assert.equal(breaker.scene.advice.more, "Row 1 has no keys.");
  await breaker.submit([5, 6, 2, 3, 6]);
  await breaker.tool("Hint");
  await breaker.tool("Hint");
  assert.deepEqual(steps(), [
    "Row 1 has no keys. So yellow and pink aren’t in the code.",
    "We know that yellow and pink aren’t in the code. Row 2 has 2 keys to account for. Just enough of its pegs can still earn one. So red and blue are in the code.",
    " Rows 1 and 2 show that red and blue are in the code.",
  ]);
});

test("a note that the rows disprove comes first, and is mended", async () => {
  const wrongNotes = [
    [
      [{ do: "choose", peg: 0 }, { do: "pin" }, { do: "mark", peg: 0 }],
      "black, white, red, blue and green are in the code",
    ],
    [[{ do: "mark", peg: 0 }], "black, white, red, blue and green are in the code"],
    [
      [
        { do: "mark", peg: 7 },
        { do: "mark", peg: 7 },
      ],
      "yellow, pink and orange aren’t in the code",
    ],
    [[{ do: "choose", peg: 1 }, { do: "pin" }], "white isn’t in hole 1"],
  ];
  for (const [intents, fact] of wrongNotes) {
    const { breaker } = await after([[1, 2, 3, 4, 0]]);
    await breaker.act(...intents);
    await breaker.tool("Hint");
    assert.match(said(breaker), /^A note of yours is wrong. Look at row 1/);
    await breaker.tool("Hint");
    assert.equal(said(breaker), `A note of yours is wrong. Row 1 shows that ${fact}.`);
    await follow(breaker);
    await follow(breaker);
    assert.equal(breaker.scene.state.hint.against_notes, null);
    assert.notEqual(breaker.scene.draft.pegs[0], 1);
  }
});

test("nothing is said to be worth testing in the last row, or in a repeat", async () => {
  const { breaker } = await after([MISS, [1, 3, 5, 6, 7]], { ...COACHED, rows: 4 });
  breaker.place(MISS);
  assert.deepEqual([breaker.scene.advice.kind, breaker.scene.advice.more], ["warning", ""]);
  const question = { kind: "present", colour: 1, codes: 2 };
  const last = whatToTest({ row: 4, left: 5, worth_testing: question }, breaker.scene.round.rules);
  assert.equal(last, "5 codes are possible. This is the last row, so play one of them.");
});
