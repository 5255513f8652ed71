// The dock's small buttons during a round.

import { isAlone, OPEN } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { sameRules } from "../../rules/legal.js";
import { letPlay } from "./maker.js";
import { resultPrompt } from "./match-prompt.js";
import { isFinale } from "./onward.js";
import { isVisitOver } from "./recap.js";
import { taskIn } from "./sight.js";

/** @param {Sight} sight */
export function isPinned({ notes, state }) {
  return state.noteHole >= 0 && notes?.pins[state.noteHole] !== OPEN;
}

/** The small buttons beside the main one. @param {Sight} sight @param {Round} round @returns {Action[]} */
export function toolsFor(sight, round) {
  const { view, task, draft, notes, noting, rounds } = sight;
  /** @type {Action} */
  const clear = { label: _("Clear"), intent: { do: "clear" } };
  if (task === "code") return [clear, { label: _("Random"), intent: { do: "random" } }];
  if (draft && notes) {
    const note = { label: _("Notes"), intent: { do: "notes" }, pressed: noting };
    const first = noting ? { label: _("Pin"), intent: { do: "pin" }, pressed: isPinned(sight) } : clear;
    const hint = view.coached.includes(round.breaker) ? [{ label: _("Hint"), intent: { do: "hint" } }] : [];
    return [first, note, ...(hint.length ? hint : wayToSpare(sight))];
  }
  /** @type {Action[]} */
  const tools = task === "keys" || task === "spare" ? [clear] : [];
  const rest = round.paused && view.you === round.maker && letPlay(view, round, round.rules.rows);
  if (rest) return [clear, { label: _("Skip ahead"), intent: { do: "send", command: rest } }];
  if (isFinale(sight)) return earlyRematch(sight);
  const knowsCode = round.phase === "coding" || round.code !== null;
  if (view.you === round.maker && knowsCode && !round.ending && !round.sealed && round.rules.keys === "by_hand") {
    /** @type {Command} */
    const command = { type: round.auto_keys ? "hand_keys" : "auto_keys", round: round.number };
    return [
      ...tools,
      { label: round.auto_keys ? _("I’ll count again") : _("Count for me"), intent: { do: "send", command } },
    ];
  }
  if (round.ending && round.code && round.rows.length && !round.unconfirmed) {
    tools.push({ label: _("Review"), intent: { do: "review", round: round.number } });
  }
  if (!isAlone(view) && rounds.some(({ score }) => score !== null)) {
    tools.push({ label: _("Rounds"), intent: { do: "open", dialog: "rounds" } });
  }
  if (isVisitOver(sight) && tools.length < 2) tools.push({ label: _("Nudge"), intent: { do: "nudge" } });
  return tools.length ? tools : [{ label: _("Rules"), intent: { do: "open", dialog: "match-rules" } }];
}

/** A rematch needn't wait for the result. It isn't the main button, which players press by habit after a round.
 * @param {Sight} sight @returns {Action[]} */
function earlyRematch(sight) {
  const { view, offer } = sight;
  const { intent } = resultPrompt(sight).main;
  return offer && !sameRules(offer.rules, view.rules) ? [] : [{ label: _("Rematch"), intent }];
}

/** In a race, the spare is kept on the other board. @param {Sight} sight @returns {Action[]} */
function wayToSpare({ view, second }) {
  if (!second || taskIn(second, view.you) !== "spare") return [];
  return [{ label: _("Spare"), intent: { do: "look", round: second.number } }];
}

/** Buttons in the palette's place at a round's end. With a friend, the reactions are there instead.
 * @param {Sight} sight @param {Round} round @returns {Action[]} */
export function extrasFor({ view, offer }, round) {
  if (!round.ending || round.unconfirmed || !view.you || view.kind.apart) return [];
  const replay = [{ label: _("Replay"), intent: { do: "replay", round: round.number } }];
  const grid = round.rows.length ? [{ label: _("Copy grid"), intent: { do: "copy-grid", round: round.number } }] : [];
  if (!isAlone(view) || offer) return [...replay, ...grid];
  return view.kind.in_solo_record ? [...grid, { label: _("Your record"), intent: { do: "move-on" } }] : grid;
}
