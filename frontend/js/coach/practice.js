// How a practice differs from a solo game: its name, and where it leads.

import { isPuzzle } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { backToReview, link } from "../match/state/links.js";
import { LESSON_CODES, lessonAdvice } from "./lesson.js";
import { asPuzzle } from "./puzzle.js";

/**
 * @typedef {object} Origin
 * @property {number} step Of the lesson, or 0.
 * @property {string} match The one that the player came from, or "".
 * @property {number} round Its round, if they came from a review.
 * @property {number} row The one that they retry from.
 * @property {boolean} [shuffled] Whether that retry has other colours and holes.
 * @property {number} [level] Of a puzzle, if it has one.
 */

/** @param {Scene} scene @param {Origin} origin @returns {Scene} */
export function asPractice(scene, origin) {
  const { step } = origin;
  const { practice, phase, you } = scene.state.view;
  if (!practice) return scene;
  if (isPuzzle(scene.view)) return asPuzzle(scene, origin);
  const title = step ? _("Lesson %(step)s of %(steps)s", { step, steps: LESSON_CODES }) : _("Practice");
  if (!you) return { ...scene, title };
  const { round } = scene;
  const advice = scene.advice ?? (round && (step ? lessonAdvice(round, step) : retryAdvice(round, origin)));
  const ending = phase === "over" && (step ? lessonsEnd(origin) : { main: backToReview(origin) ?? scene.main });
  return { ...scene, title, advice, guided: step > 0, ...ending };
}

/** The player has just seen the old code. @param {Round} round @param {Origin} origin @returns {Advice | null} */
function retryAdvice({ rows, ending }, { row, shuffled }) {
  if (ending || rows.length >= row) return null;
  if (shuffled) return { kind: "lesson", words: [_("Only one code was left, so the colours and holes are shuffled.")] };
  return { kind: "lesson", words: [_("The code was drawn anew, from all that fit the rows so far.")] };
}

/** @param {Origin} origin @returns {Partial<Scene>} */
function lessonsEnd({ step, match }) {
  const onward = match ? link(_("Back to the match"), `/m/${match}/`) : link(_("Play a friend"), "/new/");
  if (step === LESSON_CODES) return { main: onward, tools: [link(_("Play alone"), "/solo/")], extras: [] };
  const main = { label: _("Next code"), intent: { do: "next-lesson" } };
  return { main, tools: [{ ...onward, label: _("Skip the rest") }], extras: [] };
}
