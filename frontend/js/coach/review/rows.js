// What the review says of each row, and which row it opens on.

import { same } from "../../lib/facts.js";
import { _, language, ngettext, number } from "../../lib/i18n.js";
import { slot, withPieces } from "../slots.js";
import { objectionText } from "../warning.js";

/** Always with decimals, which take one form of "rows" in every language. @param {number} rows */
export function averageText(rows) {
  return rows.toLocaleString(language, {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
  });
}

/** The earliest of those that cost most. @param {RoundReview} review */
export function costliestRow({ rows }) {
  return rows.reduce((worst, { lost }, index) => (lost > rows[worst].lost ? index : worst), 0) + 1;
}

/** @param {RoundReview | null} review @param {number} row */
export function hadOneCode(review, row) {
  return review?.rows[row - 2]?.left === 1;
}

/** Such a position makes a puzzle. @param {Round} round @param {RoundReview | null} review @param {number} row */
export function missedOnlyCode({ rows, rules }, review, row) {
  return hadOneCode(review, row) && row <= rows.length && rows[row - 1].black !== rules.pegs;
}

/** @param {Round} round @param {RoundReview} review @param {number} row A keyed one. */
function situationOf({ rows, rules, escaped }, review, row) {
  const { pegs, black } = rows[row - 1];
  return {
    row,
    finding: review.rows[row - 1],
    before: review.rows[row - 2]?.left ?? review.codes,
    solves: black === rules.pegs,
    escaped: row === escaped,
    // Its keys as a code would mean nothing, since its empty holes would earn some.
    isPartial: pegs.includes(null) && !rules.blanks,
    isLast: row === rules.rows,
    repeats: rows.slice(0, row - 1).findIndex((earlier) => same(earlier.pegs, pegs)) + 1,
  };
}

/** @typedef {ReturnType<typeof situationOf>} Situation */

/** @param {ReviewedRow["grade"]} grade */
export function gradeName(grade) {
  return { best: _("Expert"), good: _("Good"), fair: _("Fair"), weak: _("Weak") }[grade];
}

/** @param {Situation} situation */
function labelOf({ finding, solves, escaped, repeats, isPartial }) {
  if (escaped) return _("Escape");
  if (solves) return _("Solved");
  if (finding.suggested) return _("Hint");
  if (repeats) return _("Repeat");
  if (finding.probe) return _("Probe");
  return finding.contradicts.length && !isPartial ? _("Ruled out") : gradeName(finding.grade);
}

/** @param {Round} round @param {RoundReview} review @param {boolean} [withCosts] @returns {Mark[]} */
export function marksOf(round, review, withCosts = false) {
  return review.rows.map(({ grade, left, lost }, index) => {
    const situation = situationOf(round, review, index + 1);
    const codes = situation.solves ? "" : ngettext("%(n)s left", "%(n)s left", left);
    return { label: labelOf(situation), grade, left: withCosts ? averageText(lost) : codes };
  });
}

/** @param {Round} round @param {RoundReview} review @param {number} row
 * @param {boolean} [byExpert] Whether the expert played this round too. @returns {Explanation} */
export function explainRow(round, review, row, byExpert = false) {
  if (!review.rows[row - 1]) {
    return { title: _("Row %(row)s", { row }), lines: [[_("The round ended before this row had its keys.")]] };
  }
  const situation = situationOf(round, review, row);
  const { finding } = situation;
  const story = storyOf(situation, round);
  const hint = round.hinted.includes(row) ? [_("This row had a hint, so it earns no skill.")] : [];
  const lines = [...story.lines, expertsChoice(situation, byExpert), codesLeft(situation), hint];
  return {
    ...story,
    lines: lines.filter((line) => line.length),
    grade: finding.suggested ? undefined : finding.grade,
    cost: _("cost %(lost)s rows", { lost: averageText(finding.lost) }),
  };
}

/** @param {Situation} situation @param {Round} round @returns {Explanation} */
function storyOf(situation, round) {
  const { row, finding, before, solves, repeats, isLast } = situation;
  if (solves) {
    const line = before === 1 ? _("No other code was left.") : chanceText(before);
    const risky = finding.grade === "best" ? [] : [_("The guess worked, but another does better on average.")];
    return { title: _("Row %(row)s broke the code", { row }), lines: [[line], risky] };
  }
  if (situation.escaped && round.code) {
    const codes = [{ codes: [round.rows[row - 1].pegs] }, { codes: [round.code] }];
    const slip = _("The code slipped from %(first)s to %(spare)s", { first: slot(0), spare: slot(1) });
    const lines = [withPieces(slip, ...codes), [chanceText(before)]];
    return { title: _("Row %(row)s was the code, until the escape", { row }), lines };
  }
  if (repeats) {
    const title = _("Row %(row)s repeats row %(earlier)s", { row, earlier: repeats });
    const lines =
      before === 1 ? [[_("Only one code was left.")], onlyCode(finding)] : [[_("A repeat tells nothing new.")]];
    return { title, lines, cites: repeats };
  }
  if (finding.could_win) return possibleGuess(situation);
  const reason = reasonAgainst(situation, round);
  if (before === 1)
    return { ...reason, title: _("Only one code was left"), lines: [onlyCode(finding), ...reason.lines] };
  if (finding.probe) {
    const praise = _("This guess couldn’t win, but asked a good question.");
    return { ...reason, title: _("Row %(row)s was a useful probe", { row }), lines: [[praise], ...reason.lines] };
  }
  const lines = isLast ? [...reason.lines, [_("In the last row, only a chance to win counts.")]] : reason.lines;
  return { ...reason, title: _("Row %(row)s couldn’t be the code", { row }), lines };
}

/** @param {number} codes */
function chanceText(codes) {
  return _("This guess had a chance of 1 in %(codes)s.", { codes: number(codes) });
}

/** @param {Situation} situation @returns {Explanation} */
function possibleGuess({ row, finding, before, isLast }) {
  if (isLast) return { title: _("Row %(row)s could have won", { row }), lines: [[chanceText(before)]] };
  const titles = {
    best: _("Row %(row)s was at the expert’s level", { row }),
    good: _("Row %(row)s was a good guess", { row }),
    fair: _("Row %(row)s could have told more", { row }),
    weak: _("Row %(row)s asked too little", { row }),
  };
  const line = _("This guess could have been the code. Its keys left %(left)s of %(before)s codes.", {
    left: number(finding.left),
    before: number(before),
  });
  if (finding.suggested) return { title: _("Row %(row)s was the coach’s suggestion", { row }), lines: [[line]] };
  // A grade is for the guess, and not for its keys. So where those did as well as the expert's, that is said.
  if (["fair", "weak"].includes(finding.grade) && finding.left <= Math.max(1, finding.best_expected_left)) {
    const aside = _("On average, another guess does better.");
    return { title: _("Row %(row)s had lucky keys", { row }), lines: [[line], [aside]] };
  }
  return { title: titles[finding.grade], lines: [[line]] };
}

/** One reason is enough: that of the row whose keys would differ most plainly.
 * @param {Situation} situation @param {Round} round @returns {Omit<Explanation, "title">} */
function reasonAgainst({ finding, isPartial }, { rows }) {
  if (isPartial) return { lines: [[_("The code has no empty holes.")]] };
  const clashes = finding.would_have.map(({ row, ...would }) => {
    const did = { black: rows[row - 1].black ?? 0, white: rows[row - 1].white ?? 0 };
    return { row, would, did, gap: Math.abs(would.black + would.white - did.black - did.white) };
  });
  if (!clashes.length) return { lines: [[_("The code can’t repeat a colour that often.")]] };
  const { row, would, did } = clashes.reduce((plainest, each) => (each.gap > plainest.gap ? each : plainest));
  return { lines: [withPieces(objectionText(row), { keys: would }, { keys: did })], cites: row };
}

/** With one code left, that is the expert's choice. @param {ReviewedRow} finding */
function onlyCode({ best }) {
  return withPieces(_("The code had to be %(pegs)s", { pegs: slot(0) }), { codes: [best] });
}

/** @param {Situation} situation @param {boolean} byExpert @returns {Phrase[]} */
function expertsChoice({ finding, before }, byExpert) {
  if (finding.grade === "best" || before === 1) return [];
  const pegs = { pegs: slot(0) };
  const text = byExpert
    ? _("On a second look, the expert prefers %(pegs)s", pegs)
    : _("The expert plays %(pegs)s", pegs);
  return withPieces(text, { codes: [finding.best] });
}

/** @param {Situation} situation @returns {Phrase[]} */
function codesLeft({ row, finding: { candidates, left }, before, solves }) {
  if (solves || !candidates.length || left === before) return [];
  return withPieces(_("Left after row %(row)s: %(pegs)s", { row, pegs: slot(0) }), { codes: candidates });
}
