// The review of simulated rounds, read as a player reads it: only what is on the screen is compared.

import assert from "node:assert/strict";
import { test } from "node:test";
import { figuresOf } from "../../../frontend/js/coach/match-figures.js";
import { explainRow, marksOf } from "../../../frontend/js/coach/review/rows.js";
import { explainScore, scoresOf } from "../../../frontend/js/coach/review/summary.js";
import { ask } from "../referee.js";

const ROUNDS = 150;
const GAMES = [
  { pegs: 3, colours: 5, rows: 6 },
  { pegs: 3, colours: 4, rows: 4, max_same: 3 },
  { pegs: 4, colours: 5, rows: 8 },
  { pegs: 3, colours: 3, rows: 5, max_same: 3, blanks: true },
];

function read({ title, cost, lines }) {
  const piece = (each) =>
    each.power ? `^${each.power}` : each.keys ? "[keys]" : (each.codes?.map(() => "[code]").join("") ?? each);
  return [title, cost, ...lines.map((line) => line.map(piece).join(""))].filter(Boolean).join(" | ");
}

const figuresIn = (text, pattern) =>
  text
    .match(pattern)
    ?.slice(1)
    .map((figure) => Number(figure.replaceAll(",", "")));

function screenOf({ view, review }) {
  const [round] = view.rounds;
  const card = (score) => read(explainScore(score, view, round, review));
  const tiles = Object.fromEntries(scoresOf(round, review).map(({ score, figure }) => [score, Number(figure)]));
  const costs = marksOf(round, review, true).map(({ left }) => Number(left));
  const rows = marksOf(round, review).map(({ label, left }, at) => ({
    label,
    left: figuresIn(left, /([\d,]+) left/)?.[0],
    cost: costs[at],
    text: read(explainRow(round, review, at + 1)),
  }));
  return { tiles, rows, skill: card("skill"), luck: card("luck"), expert: card("expert"), summary: card("rows") };
}

function checkSkill({ tiles, rows, skill }, round) {
  const terms = skill
    .match(/in rows: ([\d. +=]+)/)[1]
    .trim()
    .split(/ [+=] /)
    .map(Number);
  const total = terms.at(-1);
  assert.deepEqual(
    terms.slice(0, rows.length),
    rows.map(({ cost }) => cost),
  );
  assert.ok(Math.abs(rows.reduce((sum, { cost }) => sum + cost, 0) - total) < 1e-9);
  assert.deepEqual(figuresIn(skill, /^Skill: (\d+)/), [tiles.skill]);
  if (round.ending === "gave_up") return assert.deepEqual([tiles.skill, /counts as skill 0/.test(skill)], [0, true]);
  const [unaided, all] = figuresIn(skill, /× (\d+)\/(\d+)/) ?? [rows.length, rows.length];
  assert.deepEqual([unaided, all], [rows.filter(({ text }) => !text.includes("had a hint")).length, tiles.rows]);
  assert.deepEqual(figuresIn(skill, /2\^([\d.]+).* = (\d+)$/), [total, tiles.skill]);
  assert.ok(Math.abs(((100 / 2 ** total) * unaided) / all - tiles.skill) <= 0.5 + 1e-9);
}

function checkRow({ label, left, cost, text }, before) {
  assert.deepEqual(figuresIn(text, /cost ([\d.]+) rows/), [cost]);
  for (const [pattern, figures] of [
    [/left ([\d,]+) of ([\d,]+)/, [left, before]],
    [/1 in ([\d,]+)/, [before]],
  ]) {
    if (before && pattern.test(text)) assert.deepEqual(figuresIn(text, pattern), figures);
  }
  const listed = text.match(/Left after row \d+: ((?:\[code\])+)/);
  if (listed) assert.equal(listed[1].split("[code]").length - 1, left);
  if (before)
    assert.equal(
      /Only one code was left|No other code was left/.test(text) || label === "Hint",
      before === 1 || label === "Hint",
    );
  const never = [
    [/told more|too little|nothing new/, left === 1 && before !== 1],
    [/nothing new/, left !== before],
    [/expert’s level|good guess|good question|coach’s suggestion/, cost > 0.15 || /Fair|Weak|Ruled out/.test(label)],
    [/expert’s level|coach’s suggestion/, /expert plays|does better/.test(text)],
    [
      /could have been the code|could have won/,
      /couldn’t|would have earned/.test(text) || /Ruled out|Probe/.test(label),
    ],
    [/does better|expert plays/, cost <= 0.03],
    [/\b[Ii]t\b(?! earns no skill)/, true],
  ];
  for (const [pattern, wrong] of never) assert.ok(!(wrong && pattern.test(text)), `${pattern}`);
}

function checkWhole({ tiles, rows, luck, expert, summary }, round) {
  const percent = figuresIn(luck, /Luckier than (\d+) of 100/)?.[0];
  assert.equal(percent, tiles.luck % 100 ? tiles.luck : undefined);
  assert.ok(!(tiles.luck <= 50 && / kind/.test(luck)) && !(tiles.luck >= 50 && /unkind/.test(luck)));
  const won = figuresIn(expert, /won in row (\d+)/)?.[0];
  assert.equal(won ?? round.rules.rows, tiles.expert);
  assert.equal(/beat the expert/.test(expert), round.solved && tiles.rows < (won ?? Infinity));
  const certain = rows.findIndex(({ left }) => left === 1) + 1;
  assert.deepEqual(figuresIn(summary, /certain after row (\d+)/), certain ? [certain] : undefined);
  assert.equal(tiles.rows, rows.length);
}

test("every figure follows from others on the screen, and no two sentences disagree", async () => {
  const seen = [];
  for (let seed = 0; seed < ROUNDS; seed++) {
    const played = await ask({ do: "reviewed_round", seed, rules: GAMES[seed % GAMES.length] });
    const [[round], screen] = [played.view.rounds, screenOf(played)];
    if (!round.rows.length) continue;
    seen.push(JSON.stringify(screen));
    try {
      checkSkill(screen, round);
      checkWhole(screen, round);
      for (const [at, row] of screen.rows.entries()) checkRow(row, screen.rows[at - 1]?.left);
      const { skill, luck } = screen.tiles;
      assert.deepEqual(figuresOf(played.view, "blue", { 1: played.review }), { skill, luck }, "the result's card");
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}\n${JSON.stringify(screen, null, 1)}`, { cause });
    }
  }
  for (const words of [
    "lucky keys",
    "told more",
    "coach’s suggestion",
    "skill 0",
    "beat the",
    "repeats row",
    "Hardly any",
    "probe",
  ]) {
    assert.ok(
      seen.some((screen) => screen.includes(words)),
      `No round had “${words}”`,
    );
  }
});
