// Statements about the code, in words and as a picture.

import { _, listed, ngettext } from "../../lib/i18n.js";
import { choicesOf } from "../../rules/legal.js";
import { pegName } from "../../rules/text.js";

/** @param {Peg[]} pegs @param {Rules} rules */
export function namesOf(pegs, rules) {
  return listed(pegs.map((peg) => pegName(peg, rules)));
}

/** Words that can follow "So". Like statements share a clause. @param {Statement[]} statements @param {Rules} rules */
export function statementsText(statements, rules) {
  /** @type {Map<unknown, Statement[]>} */
  const groups = new Map();
  for (const each of statements) {
    const shared = { absent: "absent", present: "present", not_at: `not ${each.colour}` }[String(each.kind)];
    const key = (each.colour !== null && shared) || each;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  const clauses = [...groups.values()].map((group) =>
    group[0].colour === null ? ofEmpty(group[0]) : ofColours(group, rules),
  );
  // A list of lists reads wrongly.
  return groups.size < statements.length ? clauses.join("; ") : listed(clauses);
}

/** @param {Statement[]} group @param {Rules} rules */
function ofColours(group, rules) {
  const [{ kind, colour, hole = 0, times = 0 }, { length }] = [group[0], group];
  const pegs = group.map((each) => each.colour);
  const holes = group.map((each) => String(each.hole));
  const words = { colour: pegName(colour, rules), colours: namesOf(pegs, rules), hole, holes: listed(holes, "or") };
  switch (kind) {
    case "absent":
      return ngettext("%(colours)s isn’t in the code", "%(colours)s aren’t in the code", length, words);
    case "present":
      return ngettext("%(colours)s is in the code", "%(colours)s are in the code", length, words);
    case "at":
      return _("%(colour)s is in hole %(hole)s", words);
    case "not_at":
      return _("%(colour)s isn’t in hole %(holes)s", words);
    case "at_least":
      return ngettext("%(colour)s fills at least %(n)s hole", "%(colour)s fills at least %(n)s holes", times, words);
    default:
      return ngettext("%(colour)s fills at most %(n)s hole", "%(colour)s fills at most %(n)s holes", times, words);
  }
}

/** @param {Statement} statement */
function ofEmpty({ kind, hole = 0, times = 0 }) {
  return {
    absent: _("the code has no empty hole"),
    present: _("the code has an empty hole"),
    at: _("hole %(hole)s is empty", { hole }),
    not_at: _("hole %(hole)s isn’t empty", { hole }),
    at_least: ngettext("at least %(n)s hole is empty", "at least %(n)s holes are empty", times),
    at_most: ngettext("at most %(n)s hole is empty", "at most %(n)s holes are empty", times),
  }[kind];
}

/** What each hole can hold, by these statements alone. @param {Statement[]} statements @param {Rules} rules */
export function possibleBy(statements, rules) {
  /** @param {Statement} statement @param {Peg} peg @param {number} here */
  const rulesOut = ({ kind, colour, hole }, peg, here) => {
    if (colour !== peg) return kind === "at" && hole === here;
    if (kind === "at") return hole !== here && peg !== null && rules.max_same === 1;
    return kind === "absent" || (kind === "not_at" && hole === here);
  };
  return Array.from({ length: rules.pegs }, (_hole, index) =>
    choicesOf(rules).filter((peg) => !statements.some((each) => rulesOut(each, peg, index + 1))),
  );
}
