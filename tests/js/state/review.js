import assert from "node:assert/strict";
import { test } from "node:test";
import { matchNews, reviewable } from "../../../frontend/js/coach/review/match-news.js";
import { costliestRow, explainRow, marksOf } from "../../../frontend/js/coach/review/rows.js";
import { reviewSizes } from "../../../frontend/js/coach/review/sizes.js";
import { explainScore, scoresOf, waitingText } from "../../../frontend/js/coach/review/summary.js";
import { CODE, MISS, Table } from "../table.js";

const RULES = { pegs: 3, colours: 6, rows: 12, blanks: false };
const BEST = [3, 4, 5];
const RULED_OUT = {
  could_win: false,
  contradicts: [1],
  would_have: [{ row: 1, black: 2, white: 0 }],
  grade: "weak",
  lost: 0.6,
};

/** A round and its review. Each row is a good guess of its own, but for what is given. */
function reviewed(given, rules = {}) {
  const rows = given.map((row, index) => ({
    ...{ pegs: [0, 1, index], black: 0, white: 1, left: 40 - index, candidates: [], best: BEST },
    ...{ could_win: true, contradicts: [], would_have: [], probe: false, grade: "best", lost: 0 },
    ...{ expected_left: 23.1, best_expected_left: 29.8, ...row },
  }));
  const round = { rules: { ...RULES, ...rules }, rows, hinted: [], hints: 0, solved: rows.at(-1)?.black === 3 };
  return [round, { codes: 120, rows, rows_lost: 0, skill: 100, luck: 50, expert_rows: [], certain_after: null }];
}

function words({ title, cost, lines }) {
  const piece = (each) => (each.keys ? `[${each.keys.black} ${each.keys.white}]` : (each.codes?.join(" ") ?? each));
  return [title, cost, ...lines.map((line) => line.map(piece).join(""))].filter(Boolean);
}

const lastOf = (given, rules) => words(explainRow(...reviewed(given, rules), given.length));

test("it opens on the row that cost most, and on the earlier of two", () => {
  assert.equal(costliestRow(reviewed([{}, { lost: 0.2 }, { lost: 1 }, { lost: 1 }])[1]), 3);
  assert.equal(costliestRow(reviewed([{}, {}])[1]), 1);
});

test("a ruled-out row gets one reason, the plainest, in keys", () => {
  const clashes = [1, 2, 3].map((row) => ({ row, black: row === 2 ? 3 : 1, white: 0 }));
  const given = [{}, {}, {}, { ...RULED_OUT, contradicts: [1, 2, 3], would_have: clashes }];
  assert.deepEqual(lastOf(given), [
    "Row 4 couldn’t be the code",
    "cost 0.60 rows",
    "If this guess were the code, row 2 would have earned [3 0], not [0 1].",
    "The expert plays 3,4,5",
  ]);
  assert.equal(explainRow(...reviewed(given), 4).cites, 2);
});

test("a row that the rules alone rule out says which rule", () => {
  const illegal = { could_win: false, grade: "fair", lost: 0.2 };
  assert.ok(lastOf([{ ...illegal, pegs: [0, null, 1] }]).includes("The code has no empty holes."));
  assert.ok(lastOf([{ ...illegal, pegs: [0, 0, 0] }]).includes("The code can’t repeat a colour that often."));
});

test("a partial row is not judged as if its empty holes could earn keys", () => {
  const given = [{ pegs: [0, null, null] }, { ...RULED_OUT, pegs: [0, 1, null] }];
  assert.equal(lastOf(given)[2], "The code has no empty holes.");
  assert.equal(marksOf(...reviewed(given))[1].label, "Weak");
  assert.match(lastOf(given, { blanks: true })[2], /^If this guess were the code/);
});

test("a repeat is called one, and a row played with one code left says so", () => {
  const repeat = { ...RULED_OUT, pegs: [0, 1, 0] };
  assert.equal(lastOf([{}, {}, repeat])[0], "Row 3 repeats row 1");
  for (const row of [RULED_OUT, repeat]) {
    const text = lastOf([{ left: 1 }, { ...row, left: 1, candidates: [BEST] }]).join(" ");
    assert.match(text, /Only one code was left.*The code had to be 3,4,5/);
    assert.equal(text.split("3,4,5").length, 2);
  }
});

test("a useful probe is praised", () => {
  const [title, _cost, praise] = lastOf([{}, { ...RULED_OUT, probe: true, grade: "best", lost: 0 }]);
  assert.deepEqual(
    [title, praise],
    ["Row 2 was a useful probe", "This guess couldn’t win, but asked a good question."],
  );
});

test("every row shows its cost, and one whose keys told enough is not said to have told too little", () => {
  assert.deepEqual(lastOf([{ grade: "fair", lost: 0.16 }]), [
    "Row 1 could have told more",
    "cost 0.16 rows",
    "This guess could have been the code. Its keys left 40 of 120 codes.",
    "The expert plays 3,4,5",
  ]);
  assert.deepEqual(lastOf([{ lost: 0.03 }]).slice(0, 2), ["Row 1 was at the expert’s level", "cost 0.03 rows"]);
  assert.equal(lastOf([{ grade: "fair", lost: 0.16, left: 1 }])[0], "Row 1 had lucky keys");
  const wasted = lastOf([{}, { ...RULED_OUT, lost: 1 }], { rows: 2 }).join();
  assert.match(wasted, /only a chance to win counts/);
  assert.deepEqual(lastOf([{}, {}], { rows: 2 }), [
    "Row 2 could have won",
    "cost 0.00 rows",
    "This guess had a chance of 1 in 40.",
  ]);
});

test("the few codes left, a hint and a row without keys are told of", () => {
  assert.equal(lastOf([{ left: 2, candidates: [BEST, [5, 4, 3]] }]).at(-1), "Left after row 1: 3,4,5 5,4,3");
  const [round, review] = reviewed([{}]);
  assert.equal(
    words(explainRow({ ...round, hinted: [1] }, review, 1)).at(-1),
    "This row had a hint, so it earns no skill.",
  );
  assert.match(words(explainRow(round, { ...review, rows: [] }, 1))[1], /before this row had its keys/);
});

test("each row is marked with what it was and what it left", () => {
  const given = [{ left: 1260 }, { ...RULED_OUT, probe: true }, RULED_OUT, { pegs: [0, 1, 0] }, { black: 3 }];
  assert.deepEqual(
    marksOf(...reviewed(given)).map(({ label, left }) => `${label} ${left}`),
    ["Expert 1,260 left", "Probe 39 left", "Ruled out 38 left", "Repeat 37 left", "Solved "],
  );
});

test("the figures wait for the review, and a round with no rows has no skill or luck", () => {
  const [round, review] = reviewed([]);
  const figures = (found) => scoresOf(round, found).map(({ figure }) => figure);
  assert.deepEqual(figures(null), ["0", "–", "–", "–"]);
  const found = { ...review, skill: null, luck: null, expert_rows: [{ black: 0 }, { black: 3 }] };
  assert.deepEqual(figures(found), ["0", "–", "–", "2"]);
  assert.equal(scoresOf({ ...round, ending: "closed" }, review)[1].figure, "–");
  assert.match(words(explainScore("expert", { computers: {} }, round, found))[1], /won in row 2/);
  assert.match(waitingText("unreachable", 0), /can’t be reached/);
});

test("the expert is not told that it beat the expert", () => {
  const [round, review] = reviewed([{ black: 3, grade: "good", lost: 0.1 }]);
  const found = { ...review, expert_rows: [{ black: 0 }, { black: 3 }] };
  const told = (red) =>
    words(explainScore("expert", { computers: { red } }, { ...round, breaker: "red" }, found)).join();
  assert.deepEqual([/beat/.test(told("steady")), /beat/.test(told("expert"))], [true, false]);
  assert.match(words(explainRow(round, review, 1, true)).at(-1), /^On a second look/);
});

test("twelve rows and the code fit a phone, with room for their grades", () => {
  for (let holes = 3; holes <= 7; holes++) {
    for (const width of [304, 344]) {
      const { row, pitch, grade } = reviewSizes({ width, height: 348 }, holes, 13);
      assert.ok(13 * row + 10 <= 348 && pitch >= 21 && grade > 71, `${holes} holes: ${row}, ${pitch}, ${grade}`);
    }
  }
});

test("a reader learns of a move, a running clock, a claim and a lost connection", async () => {
  const { maker, breaker } = await Table.guessing({ rules: { clock: 60, keys: "automatic" } });
  const news = (page, changes) => matchNews({ ...page.scene, ...changes }, page.scene.state.timeAt, true);
  assert.equal(news(maker), null);
  assert.deepEqual(news(breaker), { text: "Your move", time: "", tone: "calling" });
  const { text, time, tone } = news(breaker, { claims: { theirs: 9 }, notice: { text: "Call off?", action: {} } });
  assert.deepEqual([/may claim/.test(text), time, tone], [true, "9 s left", "urgent"]);
  await breaker.submit(MISS);
  assert.equal(news(breaker).time, "1:00");
  assert.equal(news(breaker, { notice: { text: "Reconnecting…" } }).text, "Reconnecting…");

  const numbers = (scene) => reviewable(scene, 0).map(({ number }) => number);
  assert.deepEqual(numbers(maker.scene), []);
  await breaker.submit(CODE);
  assert.deepEqual(numbers(maker.scene), [1]);
  assert.deepEqual(numbers({ ...maker.scene, rounds: [{ ending: null }] }), [], "its rows are still coming out");
});
