// A hint in plain words.

import { _, listed, ngettext, number } from "../lib/i18n.js";
import { pegName } from "../rules/text.js";
import { statementsText } from "./steps/claims.js";

/** A longer list is harder to read than the rows lit up on the board. */
const MOST_LISTED = 4;

/** The rows that its steps use, which may be others than the fewest that prove it. @param {Fact} fact */
export function rowsBehind({ steps }) {
  return [...new Set(steps.flatMap(({ rows }) => rows))].sort((a, b) => a - b);
}

/** A colour that is in or out is told with the others of its last step. @param {Fact} fact @returns {Statement[]} */
export function withItsLike(fact) {
  const found = fact.hole ? [] : (fact.steps.at(-1)?.finds ?? []);
  const like = found.filter(({ kind }) => kind === fact.kind);
  return like.some(({ colour }) => colour === fact.colour) ? like : [fact];
}

/** @param {Fact} fact */
function usesNotes({ steps }) {
  return steps.some(({ rule }) => rule === "noted");
}

/** @param {Fact} fact */
export function whereToLook(fact) {
  const rows = rowsBehind(fact);
  if (!rows.length) return _("Look at your notes. What follows from them?");
  let text = _("Compare rows %(rows)s. What do they tell you?", { rows: listed(rows.map(String)) });
  if (rows.length === 1) text = _("Look at row %(row)s. What do its keys tell you?", { row: rows[0] });
  if (rows.length > MOST_LISTED) text = _("Compare the marked rows. What do they tell you?");
  return usesNotes(fact) ? `${text} ${_("Use your notes too.")}` : text;
}

/** @param {Fact} fact @param {Rules} rules */
export function factText(fact, rules) {
  const rows = rowsBehind(fact);
  const words = { fact: statementsText(withItsLike(fact), rules), row: rows[0], rows: listed(rows.map(String)) };
  if (usesNotes(fact) || !rows.length) return _("With your notes, it follows that %(fact)s.", words);
  if (rows.length === 1) return _("Row %(row)s shows that %(fact)s.", words);
  if (rows.length > MOST_LISTED) return _("The marked rows show that %(fact)s.", words);
  return _("Rows %(rows)s show that %(fact)s.", words);
}

/** For when no new fact follows. @param {Hint} hint @param {Rules} rules */
export function whatToTest({ row, left, worth_testing: question }, rules) {
  if (!question) return _("Only one code is left, and your notes have it.");
  const codes = ngettext("%(n)s code is possible.", "%(n)s codes are possible.", left);
  if (row === rules.rows) return `${codes} ${_("This is the last row, so play one of them.")}`;
  if (row === 1) return `${codes} ${_("Start with several colours, to learn which are in.")}`;
  const { kind, colour, hole = 0 } = question;
  const words = { colour: pegName(colour, rules), hole, codes: number(question.codes) };
  let test = _("Test %(colour)s: it is in %(codes)s of them.", words);
  if (colour === null) test = _("Test an empty hole: %(codes)s of them have one.", words);
  if (kind === "at") test = _("Test %(colour)s in hole %(hole)s: it is there in %(codes)s of them.", words);
  if (kind === "at" && colour === null) test = _("Leave hole %(hole)s empty: it is empty in %(codes)s of them.", words);
  return `${codes} ${test}`;
}

/** @param {Hint} hint */
export function fitText({ left }) {
  return left === 1 ? _("Only this code fits:") : _("One of the %(codes)s codes that fit:", { codes: number(left) });
}
