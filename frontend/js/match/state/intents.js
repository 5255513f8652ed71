// What each intent does, whether it came from a tap, a drag or a key.

import { COVERED, OPEN, same } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { keysFor } from "../../rules/legal.js";
import { keysText, pegName, pegNames } from "../../rules/text.js";
import * as drafts from "./draft.js";
import { editOf } from "./edits.js";
import { letPlay, spareButton, spareState } from "./maker.js";
import { afterRecap } from "./recap.js";

/** A covered code shows only which holes are filled. @param {Editing} scene @param {Draft} draft */
export function shownPegs({ state }, { task, pegs }) {
  const covered = (task === "code" || task === "spare") && state.preferences.covered;
  return covered ? pegs.map((peg) => (peg === OPEN ? OPEN : COVERED)) : pegs;
}

/** @param {Editing} scene @param {Draft} draft @param {number} hole @param {Notes | null} [notes] */
export function holeText(scene, draft, hole, notes = scene.notes) {
  const { rules } = draft;
  const peg = shownPegs(scene, draft)[hole];
  const parts = [_("Hole %(hole)s: %(peg)s", { hole: hole + 1, peg: pegName(peg, rules) })];
  if (peg !== OPEN && notes?.pins[hole] === peg) parts.push(_("pinned"));
  if (notes?.holes[hole].length)
    parts.push(_("ruled out here: %(pegs)s", { pegs: pegNames(notes.holes[hole], rules) }));
  return parts.join(", ");
}

/** @param {Peg} peg @param {Rules} rules @param {Notes | null} notes */
export function colourText(peg, rules, notes) {
  const mark = notes?.marks[String(peg)];
  const name = pegName(peg, rules);
  return mark ? `${name}, ${mark === "out" ? _("crossed out") : _("certain")}` : name;
}

/** @param {Scene} scene @param {Intent} intent @param {() => number} random From 0 to 1. @returns {Outcome} */
export function outcomeOf(scene, intent, random) {
  const { draft, notes, held } = scene;
  const coached = scene.state.coach?.intents[intent.do];
  if (coached) return coached(scene, intent);
  switch (intent.do) {
    case "coach":
      return { state: { coach: intent.coach } };
    case "attempt":
      return { state: { asAttempt: intent.asAttempt } };
    case "send":
      return sent(intent.command);
    case "submit":
      return submitted(scene, intent.command);
    case "look":
      if (scene.recap) return outcomeOf(scene, { do: "end-recap" }, random);
      return { state: { chosen: intent.round, noting: false, ...(scene.round?.ending && { watched: intent.round }) } };
    case "next-row":
      return computersRow(scene);
    case "move-on":
      return { keep: { "moved-on": scene.rounds.length }, state: { chosen: 0, noting: false } };
    case "end-recap":
      return scene.recap ? { keep: afterRecap(scene.view, scene.recap), state: { chosen: 0 } } : {};
    case "out-of-sight":
      return { state: { outOfSight: intent.hidden } };
    case "know-friend":
      return { state: { friendName: intent.name, nickname: intent.nickname ?? "" } };
    case "take-device":
      return { keep: { passed: scene.round?.number } };
    case "joining":
      return { state: { joining: intent.waiting } };
    case "skip":
      return held ? { keep: { paced: { round: held.number, rows: held.rules.rows } } } : {};
    default:
      if (!draft) return {};
      return (notes && noted(scene, draft, notes, intent)) ?? edited(scene, draft, intent, random);
  }
}

/** @param {Command | undefined} command @returns {Outcome} */
function sent(command) {
  if (!command) return {};
  // Giving up reveals the code, so switch to that board.
  return { send: [command], state: command.type === "give_up" ? { chosen: command.round } : {} };
}

/** A computer that waits for the maker plays one row, which is shown at once. @param {Scene} scene @returns {Outcome} */
function computersRow({ view, round }) {
  const command = round && letPlay(view, round, round.rows.length + 1);
  return command ? { send: [command], keep: { paced: { round: command.round, rows: command.row } } } : {};
}

/** @param {Scene} scene @param {Command | undefined} command @returns {Outcome} */
function submitted(scene, command) {
  const { draft, round, state } = scene;
  // The draft may have changed while a confirmation was open.
  if (!draft || !round || !command || !same(command, drafts.commandFor(draft))) return {};
  if (command.type === "keys" && round.code) {
    const keys = keysFor(round.code, round.rows[draft.row - 1].pegs);
    if (keys.black !== command.black || keys.white !== command.white) {
      const place = `${draft.round}.${draft.row}`;
      const times = (state.kept.miscounts?.place === place ? state.kept.miscounts.times : 0) + 1;
      const complain =
        times === 1
          ? _("Not quite. Count again, using each peg once.")
          : _("The marked pegs earn keys: %(keys)s.", { keys: keysText(keys.black, keys.white) });
      return { keep: { miscounts: { place, times } }, complain };
    }
  }
  if (scene.view.shared && draft.task === "code") return { send: [command], keep: { "draft-code": undefined } };
  const first = draft.task === "code" ? computersRow(scene) : {};
  // Saved again, to tie it to this row if it was built for an earlier one.
  return {
    keep: { ...saved(scene, draft).keep, ...first.keep },
    send: [...(first.send ?? []), command],
    state: { noting: false, ...(draft.task !== "guess" && { chosen: 0 }) },
  };
}

/** Stores the draft, and unpins any peg that has left its hole.
 * @param {Scene} scene @param {Draft} draft @returns {Outcome} */
export function saved({ notes }, { task, round, row, pegs, cursor }) {
  const keep = { [`draft-${task}`]: { round, row, pegs, cursor } };
  if (!notes) return { keep };
  const pins = notes.pins.map((peg, hole) => (pegs[hole] === peg ? peg : OPEN));
  return { keep: same(pins, notes.pins) ? keep : { ...keep, notes: { ...notes, round, pins } } };
}

/** @param {Scene} scene @param {Draft} draft @param {Intent} intent @param {() => number} random @returns {Outcome} */
function edited(scene, draft, intent, random) {
  const { round } = scene;
  // A colour that is chosen for a full spare which a row has killed starts a new one.
  const isDead = draft.task === "spare" && round && spareState(round, draft.pegs) === "dead";
  const edit = editOf(draft, intent, { rows: round?.rows ?? [], random, startsOver: Boolean(isDead) });
  if (!edit.draft) return edit.complain ? { complain: edit.complain } : {};
  const [next, command] = [edit.draft, drafts.commandFor(edit.draft)];
  // A spare that fits is kept at once. Not while arrows step through the colours, since a round allows only so many.
  const keeps = next.task === "spare" && intent.do !== "cycle" && round && spareButton(scene, round, next).intent;
  return { ...saved(scene, next), say: editText(scene, next, edit.hole), send: keeps ? [command] : [] };
}

/** For a screen reader. @param {Editing} scene @param {Draft} draft @param {number} [hole] By default, the whole row. */
export function editText(scene, draft, hole) {
  const command = drafts.commandFor(draft);
  if (command.type === "keys") return keysText(command.black, command.white);
  return hole === undefined ? pegNames(shownPegs(scene, draft), draft.rules) : holeText(scene, draft, hole);
}

/** Null if the intent isn't about notes. While they are being taken, taps mark instead of placing.
 * @param {Scene} scene @param {Draft} draft @param {Notes} notes @param {Intent} intent @returns {Outcome | null} */
function noted(scene, draft, notes, intent) {
  const { noting, state } = scene;
  const noteHole = noting ? state.noteHole : -1;
  /** @param {Notes} next @param {number} hole @param {Peg} [peg] @returns {Outcome} */
  const to = (next, hole, peg = OPEN) => ({
    keep: { ...saved(scene, draft).keep, notes: { ...next, round: draft.round } },
    say: hole < 0 ? colourText(peg, draft.rules, next) : holeText(scene, draft, hole, next),
  });
  if (intent.do === "notes") return { state: { noting: !noting, noteHole: -1 } };
  if (intent.do === "mark") return to(drafts.marked(notes, intent.peg), -1, intent.peg);
  if (intent.do === "pin") {
    // With no hole selected, pin the peg placed last.
    const hole = noteHole < 0 ? drafts.backspaced(draft).cursor : noteHole;
    if (draft.pegs[hole] === OPEN) return { complain: _("Place a peg first. Pinned, it carries into the next rows.") };
    return { ...to(drafts.pinned(notes, draft.pegs[hole], hole), hole), state: { noteHole: hole } };
  }
  if (!noting) return null;
  switch (intent.do) {
    case "choose":
      if (!draft.choices.includes(intent.peg)) return {};
      if (noteHole < 0) return to(drafts.marked(notes, intent.peg), -1, intent.peg);
      return to(drafts.ruledOut(notes, intent.peg, noteHole), noteHole);
    case "copy-peg": {
      const peg = scene.round?.rows[intent.row - 1].pegs[intent.from] ?? null;
      return draft.choices.includes(peg) ? to(drafts.ruledOut(notes, peg, intent.from), intent.from) : {};
    }
    case "select":
      return { state: { noteHole: intent.hole === noteHole ? -1 : intent.hole } };
    case "step":
      return { state: { noteHole: Math.max(-1, Math.min(noteHole + intent.by, draft.pegs.length - 1)) } };
    default:
      return null;
  }
}
