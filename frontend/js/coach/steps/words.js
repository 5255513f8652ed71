// The solver's steps in words: what is known, what the rows say, and what follows.

import { _, listed, ngettext } from "../../lib/i18n.js";
import { choicesOf, count } from "../../rules/legal.js";
import { pegName } from "../../rules/text.js";
import { namesOf, statementsText } from "./claims.js";

/** @typedef {{row: number, pegs: Peg[], black: number, white: number, keys: number}} Cited */

/** @param {Step} step @param {Position} position @returns {{reason: string, conclusion: string}} */
export function stepText(step, position) {
  const facts = { facts: statementsText(step.finds, position.rules) };
  const alone = {
    noted: _("Your notes are right that %(facts)s.", facts),
    suppose: _("Suppose that %(facts)s.", facts),
    tried: _("No short argument shows it, but trying every code does: %(facts)s.", facts),
  }[String(step.rule)];
  if (alone) return { reason: "", conclusion: alone };
  // The board shows which colours have left a hole, and the list would be long.
  const given = step.rule === "last_colour" ? "" : statementsText(step.given, position.rules);
  const known = given && _("We know that %(facts)s.", { facts: given });
  return {
    reason: [known, ...argumentOf(step, position), outcomeOf(step)].filter(Boolean).join(" "),
    conclusion: step.refutes ? _("That can’t be, so %(facts)s.", facts) : _("So %(facts)s.", facts),
  };
}

/** @param {Step} step @param {Position} position @returns {string[]} */
function argumentOf({ rule, rows: numbers, colour = null, hole = 0, finds, refutes }, { rules, rows }) {
  const [first, second] = numbers.map((row) => {
    const [{ pegs }, black, white] = [rows[row - 1], rows[row - 1].black ?? 0, rows[row - 1].white ?? 0];
    return { row, pegs, black, white, keys: black + white };
  });
  if (second) return ofTwoRows(rule, first, second, rules);
  if (first) return ofOneRow(rule, first, rules);
  switch (rule) {
    case "few_holes":
      return [ngettext("The code has only %(n)s hole.", "The code has only %(n)s holes.", rules.pegs)];
    case "many_holes":
      return [ngettext("The code has %(n)s hole to fill.", "The code has %(n)s holes to fill.", rules.pegs)];
    case "last_colour":
      if (refutes) return [_("No colour is left for hole %(hole)s.", { hole })];
      return [_("The other colours are ruled out for hole %(hole)s.", { hole })];
    case "last_hole":
      if (refutes || finds.some(({ kind }) => kind === "at_most")) return [_("Each peg needs a hole of its own.")];
      if (colour === null) return [_("No other hole can be empty.")];
      return [_("No other hole is left for %(colour)s.", { colour: pegName(colour, rules) })];
    default:
      return [];
  }
}

/** @param {Step["rule"]} rule @param {Cited} cited @param {Rules} rules */
function ofOneRow(rule, { row, black, white, keys }, rules) {
  const at = { row };
  const noKeys = _("Row %(row)s has no keys.", at);
  switch (rule) {
    case "few_keys":
      return [
        keys ? ngettext("Row %(row)s has only %(n)s key.", "Row %(row)s has only %(n)s keys.", keys, at) : noKeys,
      ];
    case "many_keys":
      return [
        ngettext("Row %(row)s has %(n)s key to account for.", "Row %(row)s has %(n)s keys to account for.", keys, at),
      ];
    case "few_blacks":
      if (!black) return [_("Row %(row)s has no black key.", at)];
      return [ngettext("Row %(row)s has only %(n)s black key.", "Row %(row)s has only %(n)s black keys.", black, at)];
    case "many_blacks":
      return [
        ngettext(
          "Row %(row)s has %(n)s black key to account for.",
          "Row %(row)s has %(n)s black keys to account for.",
          black,
          at,
        ),
      ];
    case "few_whites":
      if (!white) return [_("Row %(row)s has no white key.", at)];
      return [ngettext("Row %(row)s has only %(n)s white key.", "Row %(row)s has only %(n)s white keys.", white, at)];
    default:
      if (keys === rules.pegs) return [_("Row %(row)s has a key for every peg of the code.", at)];
      return [
        keys ? ngettext("Row %(row)s has %(n)s key.", "Row %(row)s has %(n)s keys.", keys, at) : noKeys,
        ngettext(
          "That leaves exactly %(n)s peg of the code that the row lacks.",
          "That leaves exactly %(n)s pegs of the code that the row lacks.",
          rules.pegs - keys,
        ),
      ];
  }
}

/** @param {Step["rule"]} rule @param {Cited} a @param {Cited} b @param {Rules} rules */
function ofTwoRows(rule, a, b, rules) {
  const pair = { first: a.row, second: b.row };
  if (rule === "compare_blacks") {
    const holes = a.pegs.flatMap((peg, hole) => (peg === b.pegs[hole] ? [] : [String(hole + 1)]));
    const [more, at] = [Math.abs(a.black - b.black), { row: a.black > b.black ? a.row : b.row }];
    return [
      ngettext(
        "Rows %(first)s and %(second)s differ only in hole %(holes)s.",
        "Rows %(first)s and %(second)s differ only in holes %(holes)s.",
        holes.length,
        { ...pair, holes: listed(holes) },
      ),
      more
        ? ngettext(
            "There, row %(row)s earns %(n)s black key more.",
            "There, row %(row)s earns %(n)s black keys more.",
            more,
            at,
          )
        : _("There, both rows must earn the same number of black keys."),
    ];
  }
  if (rule === "compare_keys") {
    const swap = {
      ...pair,
      old: namesOf(without(a.pegs, b.pegs), rules),
      new: namesOf(without(b.pegs, a.pegs), rules),
    };
    const [more, at] = [Math.abs(a.keys - b.keys), { row: a.keys > b.keys ? a.row : b.row }];
    return [
      _("Row %(second)s has %(new)s instead of row %(first)s’s %(old)s.", swap),
      more
        ? ngettext("Row %(row)s has %(n)s key more.", "Row %(row)s has %(n)s keys more.", more, at)
        : _("Both rows have the same number of keys."),
    ];
  }
  return ofKeysTogether(a, b, rules);
}

/** @param {Cited} a @param {Cited} b @param {Rules} rules */
function ofKeysTogether(a, b, rules) {
  const both = without(a.pegs, without(a.pegs, b.pegs)).filter((peg) => choicesOf(rules).includes(peg));
  const neither = without(choicesOf(rules), [...a.pegs, ...b.pegs]);
  const lines = [
    ngettext(
      "Rows %(first)s and %(second)s have %(n)s key together.",
      "Rows %(first)s and %(second)s have %(n)s keys together.",
      a.keys + b.keys,
      { first: a.row, second: b.row },
    ),
    both.length
      ? _("A peg that both rows have earns two of those: %(colours)s.", { colours: namesOf(both, rules) })
      : "",
    neither.length ? _("A peg that neither has earns none: %(colours)s.", { colours: namesOf(neither, rules) }) : "",
    rules.max_same > 1 || rules.blanks ? _("One more of a colour than either row has earns none.") : "",
    _("Any other peg of the code earns one."),
  ];
  return lines.filter(Boolean);
}

/** How the count comes out, for a rule that counts one way. @param {Step} step */
function outcomeOf({ rule, refutes }) {
  if (rule === "many_keys" || rule === "many_blacks") {
    return refutes ? _("Too few of its pegs can still earn one.") : _("Just enough of its pegs can still earn one.");
  }
  if (rule === "many_missed" || rule === "many_holes") {
    return refutes ? _("Too few colours are left for that.") : _("Just enough colours are left for that.");
  }
  if (!refutes || !rule.startsWith("few")) return "";
  return rule === "few_missed" || rule === "few_holes" ? _("The code would have more.") : _("The row would earn more.");
}

/** Each of the `others` takes away one like peg. @param {Peg[]} pegs @param {Peg[]} others */
function without(pegs, others) {
  return pegs.filter((peg, at) => count(pegs.slice(0, at + 1), peg) > count(others, peg));
}
