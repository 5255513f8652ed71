import assert from "node:assert/strict";
import { test } from "node:test";
import { after, benchOf, buttonsOf, inHand } from "../../../frontend/js/analysis/bench.js";
import { pagesOf } from "../../../frontend/js/coach/steps/pages.js";
import { facts, OPEN } from "../../../frontend/js/lib/facts.js";
import { addressOf, positionIn } from "../../../frontend/js/position/address.js";
import { asJson } from "../../../frontend/js/position/request.js";
import { choicesOf, codeFlaw, keysFor } from "../../../frontend/js/rules/legal.js";
import { ask, dice } from "../referee.js";

const TWO_ROWS = "?preset=standard&played=01234b1w2-56701b0w2";
const chosen = (...pegs) => pegs.map((peg) => ({ do: "choose", peg }));
const MAIN = {};

function played(bench, ...intents) {
  return intents.reduce(
    (now, intent) => after(now, intent === MAIN ? buttonsOf(now).main.intent : intent).bench,
    bench,
  );
}

test("a row is entered as pegs and then keys, and each change has its address", () => {
  let bench = played(benchOf(positionIn("")), ...chosen(0, 1, 2, 3));
  assert.equal(buttonsOf(bench).main.intent, null);
  bench = played(
    bench,
    ...chosen(4),
    MAIN,
    ...chosen(1, 0, 1),
    MAIN,
    ...chosen(5, 6, 7, 0, 1),
    MAIN,
    ...chosen(1, 1),
    MAIN,
  );
  assert.equal(addressOf(bench), TWO_ROWS);
  const then = (...intents) => addressOf(played(bench, ...intents)).split("played=")[1];
  assert.equal(then({ do: "change-keys", row: 1 }, { do: "backspace" }, MAIN), "01234b1w1-56701b0w2");
  assert.equal(then({ do: "change-row", row: 2 }, { do: "swap", from: 0, hole: 4 }, MAIN, MAIN), "01234b1w2-16705b0w2");
  assert.equal(then({ do: "change-row", row: 1 }, { do: "remove-row" }), "56701b0w2");
  assert.equal(then({ do: "change-row", row: 1 }, { do: "clear" }, { do: "cancel" }), "01234b1w2-56701b0w2");
  assert.equal(then({ do: "correct", keys: { row: 2, black: 1, white: 1 } }), "01234b1w2-56701b1w1");
});

test("a half-filled row waits while another is changed, and keys that no row earns can't be added", () => {
  let bench = played(benchOf(positionIn(TWO_ROWS)), ...chosen(7, 7), { do: "change-keys", row: 1 }, ...chosen(0), MAIN);
  assert.deepEqual(inHand(bench).draft.pegs, [7, 7, OPEN, OPEN, OPEN]);
  bench = played(bench, ...chosen(1, 2, 3), MAIN, ...chosen(0, 0, 0, 0, 1));
  assert.match(buttonsOf(bench).main.why, /Count again/);
});

test("thirty rows fill the board, and can still be changed", () => {
  const bench = benchOf(positionIn(`?played=${Array(30).fill("01234b0w2").join("-")}`));
  assert.deepEqual([inHand(bench), buttonsOf(bench).main.intent], [null, null]);
  assert.equal(played(bench, { do: "change-row", row: 30 }, { do: "remove-row" }).rows.length, 29);
});

test("a link works as a chat app leaves it, and a damaged one says where", () => {
  for (const mangled of [
    `${TWO_ROWS}).`,
    `${TWO_ROWS}%20`,
    TWO_ROWS.toUpperCase(),
    TWO_ROWS.replace("&", "&amp;"),
    `${TWO_ROWS}&fbclid=1`,
  ]) {
    assert.deepEqual(positionIn(mangled), positionIn(TWO_ROWS), mangled);
  }
  for (const damaged of [
    TWO_ROWS.slice(0, -1),
    TWO_ROWS.replace("567", "569"),
    TWO_ROWS.replace("567", "56x"),
    TWO_ROWS.replace("b0w2", "b4w2"),
  ]) {
    const { rows, flaw } = positionIn(damaged);
    assert.deepEqual([rows.length, flaw], [1, "This link is cut or damaged at row 2."], damaged);
  }
  for (const rules of ["preset=constructor", "pegs=8", "colours=2", "max_same=6", "blanks=maybe", "palette=x"]) {
    assert.equal(positionIn(`?${rules}`).flaw, "This link’s rules can’t be read.", rules);
  }
});

test("any position survives its address, and each of its steps reads as a sentence", async () => {
  const { pick, below } = dice(1);
  const custom = {
    ...facts.presets.advanced,
    pegs: 4,
    colours: 4,
    rows: 20,
    max_same: 2,
    palette: "levels",
    scoring: "fewest",
  };
  const rulesSeen = new Set();
  for (let turn = 0; turn < 90; turn++) {
    const rules = pick([facts.presets.standard, facts.presets.classic, facts.presets.easy, custom]);
    const drawn = () => Array.from({ length: rules.pegs }, () => pick(choicesOf(rules)));
    const legal = () => Array.from({ length: 200 }, drawn).find((pegs) => !codeFlaw(rules, pegs));
    const code = legal();
    const rows = Array.from({ length: 3 + below(4) }, legal).map((pegs) => ({ pegs, ...keysFor(code, pegs) }));
    const position = positionIn(addressOf({ rules, rows }));
    assert.equal(asJson(position), asJson({ rules, rows }));
    const { reasoning: steps, possible, left } = await ask({ do: "analyse", position: JSON.parse(asJson(position)) });
    const pages = pagesOf({ rules, rows, steps, end: "End." });
    for (const { reason, conclusion, heading, supposes, possible: shown } of pages) {
      assert.doesNotMatch(reason + conclusion + heading, /undefined|NaN|%\(| {2}| [.,]/);
      assert.ok(supposes || possible.every((pegs, hole) => pegs.every((peg) => shown[hole].includes(peg))));
    }
    steps.forEach(({ finds }, at) => {
      if (finds.some(({ kind }) => kind === "at_most")) assert.doesNotMatch(pages[at].reason, /No other hole/);
    });
    if (left === 1) assert.deepEqual(pages.at(-1).possible, possible);
    for (const { rule } of steps) rulesSeen.add(rule);
  }
  assert.equal(rulesSeen.size, 16, "all but `noted` and `tried`");
});
