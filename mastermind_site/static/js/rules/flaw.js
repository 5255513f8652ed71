// Why a set of rules is illegal. Only the rules form asks, so a match page doesn't load this.
// tests/js/legal.test.js checks that it agrees with `scoring`.

import { facts } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";

/** What makes these rules illegal, and the field to change. Numbers are taken to be in `facts.ranges`.
 * @param {Rules} rules @returns {{field: string, message: string} | null} */
export function rulesFlaw(rules) {
  if (rules.colours * rules.max_same < rules.pegs && !rules.blanks) {
    return { field: "colours", message: _("No code fits these rules. Add colours, or allow repeats or empty holes.") };
  }
  if (rules.scoring === "track" && rules.rows > facts.holesByRow.length) {
    return { field: "rows", message: _("The track scores at most 12 rows. Use fewer rows, or score by fewest rows.") };
  }
  const { pegs, colours } = rules.handicap ?? {};
  if ((colours ?? rules.colours) * rules.max_same < (pegs ?? rules.pegs) && !rules.blanks) {
    const message = _("No code fits the easier board. Give it more colours or fewer holes.");
    return { field: "easier_colours", message };
  }
  return null;
}
