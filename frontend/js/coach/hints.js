// A hint in steps, each asked for: the rows to look at, the fact that they show, a code that fits.

import { isPuzzle, OPEN, same } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { filled, notesOf, placed } from "../match/state/draft.js";
import { saved } from "../match/state/intents.js";
import { factText, fitText, rowsBehind, whatToTest, whereToLook, withItsLike } from "./hint-words.js";
import { holds, knownIn, withFact } from "./known.js";
import { stepText } from "./steps/words.js";

const [ROWS, FACT, CODE] = [1, 2, 3];
/** With more steps, a fact gives way to one that is easier to see. */
const FEW_STEPS = 5;

/** @param {Scene} scene */
export function isCoached({ view, round, task }) {
  return task === "guess" && round !== null && view.coached.includes(round.breaker);
}

/** The step that was asked for in the row being filled, with its hint once that has come. @param {Scene} scene */
export function hintIn({ state, draft, round }) {
  /** @param {{round: number, row: number} | null | undefined} place */
  const isHere = (place) => draft?.task === "guess" && place?.round === draft.round && place.row === draft.row;
  if (!state.asked || !isHere(state.asked) || round?.phase !== "guessing") return null;
  const hint = (isHere(state.hint) && state.hint) || null;
  // With no fact, there are no rows to look at first.
  return { ...state.asked, hint, step: Math.max(state.asked.step, hint && !factIn(hint) ? FACT : ROWS) };
}

/** A wrong note comes first, since the player builds on it. @param {Hint} hint @returns {Fact | undefined} */
function factIn({ facts, against_notes: against }) {
  const easiest = [...facts].sort((a, b) => a.steps.length - b.steps.length)[0];
  return against ?? facts.find(({ steps }) => steps.length <= FEW_STEPS) ?? easiest;
}

/** @param {Scene} scene @returns {Advice | null} */
export function hintAdvice(scene) {
  const { draft, notes, round, state } = scene;
  const { hint, step } = hintIn(scene) ?? {};
  if (!step || !draft || !notes || !round) return null;
  if (!hint && state.link !== "open") return { kind: "hint", words: [_("The coach needs the connection back.")] };
  if (!hint) return { kind: "waiting", words: [_("Thinking…")], more: _("Tap Hint to ask again.") };
  if (step === CODE) {
    const action = same(draft.pegs, hint.fits) ? undefined : { label: _("Use it"), intent: { do: "use-code" } };
    return { kind: "hint", words: [fitText(hint)], pegs: hint.fits, action };
  }
  const fact = factIn(hint);
  const more = _("Tap Hint again for a code that fits.");
  if (!fact) return { kind: "hint", words: [whatToTest(hint, draft.rules)], more };
  const rows = rowsBehind(fact);
  const wrong = hint.against_notes && !holds(notes, fact) ? [`${_("A note of yours is wrong.")} `] : [];
  if (step === ROWS)
    return { kind: "hint", words: [...wrong, whereToLook(fact)], rows, more: _("Tap Hint again for the answer.") };
  const end = factText(fact, draft.rules);
  const reasoning = { rules: round.rules, rows: round.rows, steps: fact.steps, end };
  const why = { label: _("Why?"), intent: { do: "steps", reasoning } };
  const pegs = withItsLike(fact).length > 1 ? undefined : [fact.colour];
  /** @type {Advice} */
  const told = { kind: "hint", words: [...wrong, end], rows, pegs, why };
  if (holds(notes, fact))
    return {
      ...told,
      more: isPuzzle(scene.view) ? "" : more,
      action: { label: _("Next fact"), intent: { do: "new-hint" } },
    };
  const reason = fact.steps.length === 1 ? stepText(fact.steps[0], round).reason : "";
  return {
    ...told,
    more: reason,
    action: { label: wrong.length ? _("Mend it") : _("Note it"), intent: { do: "note-fact" } },
  };
}

/** @param {Scene} scene @returns {Outcome} */
function ask(scene) {
  const { state, round, draft, notes } = scene;
  if (!isCoached(scene) || !round || !draft || !notes) return {};
  if (round.phase === "coding") return { complain: _("The coach starts once the code is hidden.") };
  if (round.phase === "keying") return { complain: _("The coach waits for the last row’s keys.") };
  // Sent later, it would be counted without ever being read.
  if (state.link !== "open") return { complain: _("The coach needs the connection back.") };
  const place = { round: draft.round, row: draft.row };
  const asking = { hint: null, asked: { ...place, step: ROWS, pegs: draft.pegs } };
  if (state.pending.some(({ type }) => type === "hint")) return { state: asking };
  return { state: asking, send: [{ type: "hint", ...place, known: knownIn(notes, draft.choices) }] };
}

/** @param {Scene} scene @returns {Outcome} */
function nextStep(scene) {
  const { hint, ...asked } = hintIn(scene) ?? {};
  if (!hint || !scene.draft || !("step" in asked)) return ask(scene);
  const { pegs } = scene.draft;
  // A warning has taken the hint's place since, so bring that step back first.
  if (scene.advice?.kind === "warning") return { state: { asked: { ...asked, pegs } } };
  // The one code that fits would spoil a puzzle, so its hints go from fact to fact.
  if (asked.step === FACT && factIn(hint) && isPuzzle(scene.view)) return noteAndAsk(scene);
  return asked.step === CODE ? ask(scene) : { state: { asked: { ...asked, step: asked.step + 1, pegs } } };
}

/** @param {Scene} scene @returns {Outcome} */
function noteFact(scene) {
  const { draft, notes, state } = scene;
  const hint = hintIn(scene)?.hint;
  const fact = hint && factIn(hint);
  if (!fact || !draft || !notes || !state.asked) return {};
  const facts = withItsLike(fact);
  const cleared = draft.pegs.map((peg, hole) => {
    const ruledOut = fact.kind === "absent" || (fact.kind === "not_at" && fact.hole === hole + 1);
    return ruledOut && facts.some(({ colour }) => colour === peg) ? OPEN : peg;
  });
  // A pin holds only while its peg is in its hole.
  const row = fact.kind === "at" && fact.hole ? placed(draft, fact.colour, fact.hole - 1) : filled(draft, cleared);
  return {
    keep: { ...saved(scene, row).keep, notes: { ...facts.reduce(withFact, notes), round: draft.round } },
    state: { asked: { ...state.asked, pegs: row.pegs } },
    say: _("Noted."),
  };
}

/** @param {Scene} scene @returns {Outcome} */
function noteAndAsk(scene) {
  const { keep } = noteFact(scene);
  const notes = scene.round && keep ? notesOf(scene.round, keep) : scene.notes;
  return { ...ask({ ...scene, notes }), keep };
}

/** @param {Scene} scene @returns {Outcome} */
function useCode(scene) {
  const fits = hintIn(scene)?.hint?.fits;
  return fits && scene.draft ? { ...saved(scene, filled(scene.draft, fits)), state: { noting: false } } : {};
}

/** @type {Coach["intents"]} */
export const HINT_INTENTS = {
  hint: nextStep,
  "new-hint": ask,
  "note-fact": noteFact,
  "use-code": useCode,
  "close-hint": () => ({ state: { asked: undefined } }),
};
