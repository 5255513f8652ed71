// What the coach adds to a scene. Like the scene, it has no DOM.

import { isPuzzle, same } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { HINT_INTENTS, hintAdvice, hintIn, isCoached } from "./hints.js";
import { asPractice } from "./practice.js";
import { warningIn } from "./warning.js";

/** @param {import("./practice.js").Origin} origin @returns {Coach} */
export function coach(origin) {
  return { advise: (scene) => asPractice(isCoached(scene) ? advised(scene) : scene, origin), intents: HINT_INTENTS };
}

/** @param {Scene} scene @returns {Scene} */
function advised(scene) {
  // In a puzzle, a warning would check the answer before it is given.
  const warning = isPuzzle(scene.view) ? null : warningIn(scene);
  if (!warning) return { ...scene, advice: hintAdvice(scene) };
  // A hint that was asked for since the row last changed goes before the warning.
  const advice = same(hintIn(scene)?.pegs, scene.draft?.pegs) ? hintAdvice(scene) : warning;
  const note = _("Row %(row)s rules it out", { row: warning.rows?.[0] ?? 0 });
  return { ...scene, advice, main: scene.main.intent?.do === "submit" ? { note, ...scene.main } : scene.main };
}
