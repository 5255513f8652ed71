// What the maker follows while their code is being broken: the meter, the row being filled, and their spare.

import { isComputer, isYou, OPEN, same } from "../../lib/facts.js";
import { _, ngettext } from "../../lib/i18n.js";
import { codeFlaw, contradicting, count } from "../../rules/legal.js";
import { commandFor } from "./draft.js";
import { LONGEST_NAME, nameOf } from "./wording.js";

/** How many codes the breaker has left. Null until it is known, and for all but the maker.
 * @param {Sight} sight @param {Round} round */
export function codesLeft({ state, view }, { number, maker, rows, ending }) {
  const left = ending || maker !== view.you ? undefined : state.meters[number];
  return left?.[Math.min(rows.length, left.length - 1)] ?? null;
}

/** The breaker's unsent pegs. @param {Sight} sight @param {Round} round */
export function ponderedIn({ state: { friendsDraft: draft }, away }, { number, rows, breaker }) {
  return draft?.round === number && draft.row === rows.length + 1 && !away.includes(breaker) ? draft.pegs : null;
}

/** Not while the code is covered, since the breaker may be looking on. @param {Sight} sight @param {Round} round */
export function isAboutToBreak(sight, round) {
  const { code, phase } = round;
  return (
    phase === "guessing" && !sight.state.preferences.covered && code !== null && same(code, ponderedIn(sight, round))
  );
}

/** The rows that a full spare contradicts. @param {Round} round @param {Peg[]} pegs */
export function clashesOf(round, pegs) {
  return pegs.includes(OPEN) ? [] : contradicting(round.rows, pegs);
}

/** How these pegs stand as the round's spare. @param {Round} round @param {Peg[]} pegs @returns {SpareState} */
export function spareState(round, pegs) {
  const clashes = clashesOf(round, pegs).length > 0;
  if (!same(pegs, round.spare?.code)) return clashes ? "unfit" : "unsent";
  return clashes ? "dead" : round.spare?.unconfirmed ? "unsent" : "held";
}

/** "" unless the kept spare is dead. @param {Round} round */
export function deathOfSpare({ spare }) {
  return spare && !spare.fits ? _("Row %(row)s killed your spare", { row: spare.contradicts[0] }) : "";
}

/** The main button for a spare: it keeps one that fits, or says what is wrong.
 * @param {Sight} sight @param {Round} round @param {Draft} draft
 * @returns {Action & {aside?: string}} `aside` says the same under another button. */
export function spareButton(sight, round, draft) {
  const { pegs, rules } = draft;
  const [open, [row], isKept] = [count(pegs, OPEN), clashesOf(round, pegs), same(pegs, round.spare?.code)];
  /** @param {string} label @param {string} [why] */
  const idle = (label, why) => ({ label, intent: null, why });
  if (codesLeft(sight, round) === 1) return idle(_("No spare can fit now"));
  const flaw = codeFlaw(rules, pegs);
  if (flaw) return idle(_("That can’t be a code"), flaw);
  const how = _("Fill in another code that would have earned the same keys.");
  if (open === pegs.length) {
    if (round.spare?.fits) return idle(_("Your last spare still holds"), how);
    return { ...idle(_("Fill in a spare code"), how), aside: _("or fill in a spare") };
  }
  if (open) return idle(ngettext("%(n)s hole to fill", "%(n)s holes to fill", open), how);
  if (same(pegs, round.code)) return idle(_("That is your code"), how);
  if (row && isKept) return idle(deathOfSpare(round), how);
  if (row) return idle(_("Your spare doesn’t fit row %(row)s", { row }), how);
  if (isKept) return idle(round.spare?.unconfirmed ? _("Sending…") : _("Your spare is ready"));
  return { label: _("Keep this spare"), intent: { do: "submit", command: commandFor(draft) } };
}

/** The command that lets a computer play up to that row. It would otherwise leave no time for a spare.
 * @param {View} view @param {Round} round @param {number} row @returns {LetPlayCommand | null} */
export function letPlay(view, { number, rules, breaker }, row) {
  return rules.escape && isComputer(view, breaker) ? { type: "let_play", round: number, row } : null;
}

/** @param {View} view @param {Round} round One with an escape. */
export function escapeText(view, { maker, breaker }) {
  const name = nameOf(view, breaker, LONGEST_NAME);
  if (isYou(view, breaker)) return _("You had it, but it slipped away!");
  if (isYou(view, maker)) return _("%(name)s had it, but you slipped away!", { name });
  return _("%(name)s had it, but it slipped away!", { name });
}

/** @param {Round} round */
export function hasJustEscaped({ escaped, rows }) {
  return escaped === rows.length;
}
