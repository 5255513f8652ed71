// How a puzzle differs from a solo game: one guess, the reasoning after it, and a link for a friend.

import { _ } from "../lib/i18n.js";
import { backToReview, link } from "../match/state/links.js";
import { rewound } from "../match/state/sight.js";
import { addressOf } from "../position/address.js";
import { codeFlaw } from "../rules/legal.js";
import { objectionTo } from "./warning.js";

/** The rows that the puzzle came with. @param {Round} round */
export function positionOf({ rules, rows }) {
  return { rules, rows: rows.slice(0, rules.rows - 1) };
}

/** @param {Round} round */
export function puzzleLink(round) {
  return `/puzzle/${addressOf(positionOf(round), { anyLength: true })}`;
}

/** @param {Scene} scene @param {import("./practice.js").Origin} origin @returns {Scene} */
export function asPuzzle(scene, origin) {
  const { view, round } = scene;
  const title = origin.level ? _("Puzzle, level %(level)s", { level: origin.level }) : _("Puzzle");
  const named = { ...scene, title, guided: true };
  if (!round) return named;
  if (!view.you) return { ...named, ...forVisitor(round) };
  if (round.ending && !round.unconfirmed) return { ...named, ...ending(round, origin) };
  const asks = scene.tone === "calling" && !scene.noting;
  return { ...named, status: asks ? _("Only one code fits. You have one guess.") : scene.status };
}

/** Whoever is sent the match's own address gets the same puzzle, and no answer. @param {Round} round @returns {Partial<Scene>} */
function forVisitor(round) {
  const unplayed = { ...rewound(round, round.rules.rows - 1), code: null, ending: null, hinted: [] };
  return {
    round: unplayed,
    rounds: [unplayed],
    status: _("Only one code fits. Find it by reasoning."),
    main: { label: _("Solve it"), intent: { do: "try-puzzle" } },
    tools: [],
  };
}

/** @param {Round} round @param {import("./practice.js").Origin} origin @returns {Partial<Scene>} */
function ending(round, origin) {
  const reasoning = { label: _("Step by step"), intent: { do: "puzzle-steps" } };
  const next = backToReview(origin) ?? { label: _("Next puzzle"), intent: { do: "next-puzzle" } };
  const extras = [
    { label: _("Send to a friend"), intent: { do: "send-puzzle" } },
    link(_("Play alone"), "/solo/#puzzles"),
  ];
  if (round.solved) return { status: _("Solved!"), main: next, tools: [reasoning], extras };
  const guess = round.rows[round.rules.rows - 1]?.pegs;
  const stopped = round.ending === "closed" ? _("Game dropped") : _("You gave up.");
  const status = guess ? _("That wasn’t the code.") : stopped;
  return { status, advice: guess && whyWrong(guess, round), main: reasoning, tools: [next], extras };
}

/** @param {Peg[]} guess @param {Round} round @returns {Advice} */
function whyWrong(guess, round) {
  return objectionTo(guess, positionOf(round).rows) ?? { kind: "warning", words: [codeFlaw(round.rules, guess)] };
}
