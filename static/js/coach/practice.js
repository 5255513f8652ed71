// How a practice differs from a solo game: its name, and where it leads.

import { _ } from "../lib/i18n.js";
import { LESSON_CODES, lessonAdvice } from "./lesson.js";

/** @param {string} label @param {string} to @returns {Action} */
function link(label, to) {
  return { label, intent: { do: "go", to } };
}

/** @param {Scene} scene @param {number} step Of the lesson, or 0. @returns {Scene} */
export function asPractice(scene, step) {
  const { practice, phase, you } = scene.state.view;
  if (!practice) return scene;
  const title = step ? _("Lesson %(step)s of %(steps)s", { step, steps: LESSON_CODES }) : _("Practice");
  if (!you) return { ...scene, title };
  const advice = scene.advice ?? (step && scene.round ? lessonAdvice(scene.round, step) : null);
  const ending = phase === "over" && (step ? lessonsEnd(scene, step) : retrysEnd(scene));
  return { ...scene, title, advice, ...ending };
}

/** @param {Scene} scene @param {number} step @returns {Partial<Scene>} */
function lessonsEnd({ state }, step) {
  const { origin } = state.kept;
  const onward = origin ? link(_("Back to the match"), `/m/${origin.match}/`) : link(_("Play a friend"), "/new/");
  if (step === LESSON_CODES) return { main: onward, tools: [link(_("Play alone"), "/solo/")], extras: [] };
  const main = { label: _("Next code"), intent: { do: "next-lesson" } };
  return { main, tools: [{ ...onward, label: _("Skip the rest") }], extras: [] };
}

/** @param {Scene} scene @returns {Partial<Scene>} */
function retrysEnd({ state, main, extras }) {
  const { match, round } = state.kept.origin ?? {};
  const back = round ? link(_("Back to the review"), `/m/${match}/rounds/${round}/review/`) : main;
  return { main: back, extras: extras.filter(({ intent }) => intent?.do !== "move-on") };
}
