// A page for each step, and one for the end: its words, and what the board shows meanwhile.

import { same } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { possibleBy, statementsText } from "./claims.js";
import { stepText } from "./words.js";

/** @typedef {Position & {steps: Step[], end: string}} Reasoning */

/** @param {Reasoning} reasoning */
export function pagesOf({ rules, rows, steps, end }) {
  /** What was found outside any supposition, and under each open one. @type {Statement[][]} */
  const found = [[]];
  const pages = steps.map((step) => {
    const supposed = found.slice(1).map(([first]) => first);
    const facts = statementsText(supposed, rules);
    if (step.rule === "suppose") found.push([]);
    if (!step.refutes) found[step.depth].push(...step.finds);
    // A clash is shown as it stands, and its outcome on the next page.
    const possible = possibleBy(found.flat(), rules);
    if (step.refutes) found.splice(-2, 2, [...found[step.depth - 1], ...step.finds]);
    const heading = facts ? _("Supposing that %(facts)s", { facts }) : "";
    // The heading names what is supposed, which is not known.
    const given = step.given.filter((each) => !supposed.some((other) => same(each, other)));
    return {
      ...stepText({ ...step, given }, { rules, rows }),
      heading,
      possible,
      rows: step.rows,
      supposes: step.depth > 0,
    };
  });
  const possible = possibleBy(found[0], rules);
  return [...pages, { reason: "", conclusion: end, heading: "", possible, rows: [], supposes: false }];
}
