// What the review says of the whole round: the four figures on top, and what stands in while there is no row to explain.

import { _, number } from "../../lib/i18n.js";
import { outcome } from "../../match/state/wording.js";
import { withHints } from "../hint-marks.js";
import { isUnfinished } from "../match-figures.js";
import { averageText } from "./rows.js";

const UNKNOWN = "–";
/** Luck this near to 50 is nothing to speak of. */
const USUAL_LUCK = 15;

/** @param {{black: number | null}[]} rows @param {Rules} rules */
function solves(rows, rules) {
  return rows.at(-1)?.black === rules.pegs;
}

/** @param {Round} round @param {RoundReview | null} review
 * @returns {{score: Score, label: string, figure: string, unsolved: boolean, known: boolean}[]} */
export function scoresOf({ rows, rules }, review) {
  const experts = review?.expert_rows ?? [];
  /** @param {Score} score @param {string} label @param {number | null | undefined} value */
  const tile = (score, label, value, unsolved = false) => {
    const known = typeof value === "number";
    return { score, label, figure: known ? String(value) : UNKNOWN, unsolved: known && unsolved, known };
  };
  return [
    tile("rows", _("Rows"), rows.length, !solves(rows, rules)),
    tile("skill", _("Skill"), review?.skill),
    tile("luck", _("Luck"), review?.luck),
    tile("expert", _("Expert"), experts.length || null, !solves(experts, rules)),
  ];
}

/** @param {Score} score @param {View} view @param {Round} round @param {RoundReview} review @returns {Explanation} */
export function explainScore(score, view, round, review) {
  if (score === "skill") return explainSkill(view, round, review);
  if (score === "luck") return explainLuck(review.luck ?? 50);
  if (score === "expert") return explainExpert(round, review);
  return { title: outcome(view, round), lines: [[certainty(round, review)]] };
}

/** @param {Round} round @param {RoundReview} review */
function certainty({ solved }, { rows, certain_after: certain }) {
  if (!rows.length) return _("There is no row to review.");
  if (solved && certain === rows.length) return _("The code wasn’t certain yet when it was played.");
  return certain ? _("The code was certain after row %(row)s.", { row: certain }) : _("The code was never certain.");
}

/** @param {View} view @param {Round} round @param {RoundReview} review @returns {Explanation} */
function explainSkill(view, round, { skill, rows_lost: lost }) {
  const cost = lost
    ? _("Compared with the expert’s, they cost %(lost)s rows in all. Each row lost halves the skill.", {
        lost: averageText(lost),
      })
    : _("None of them was worse than the expert’s.");
  const meaning = _("How good the guesses were, whatever keys they got.");
  const title = _("Skill: %(skill)s of 100", { skill: skill ?? 0 });
  const lines = [[meaning], [withHints(cost, round.hints)]];
  if (!view.practice && isUnfinished(round)) lines.push([_("Results and records count an unfinished round as 0.")]);
  return { title, lines };
}

/** @param {number} luck @returns {Explanation} */
function explainLuck(luck) {
  let verdict = _("The keys fell much as usual.");
  if (luck > 50 + USUAL_LUCK) verdict = _("The keys were kind.");
  if (luck < 50 - USUAL_LUCK) verdict = _("The keys were unkind.");
  const meaning = _("Luckier than %(luck)s of 100 games with such guesses. Ordinary luck is 50.", { luck });
  return { title: _("Luck: %(luck)s of 100", { luck }), lines: [[verdict], [meaning]] };
}

/** @param {Round} round @param {RoundReview} review @returns {Explanation} */
function explainExpert({ rows, rules, solved, escaped }, { expert_rows: experts }) {
  const story = solves(experts, rules)
    ? _("Against the same code, it won in row %(row)s.", { row: experts.length })
    : _("Against the same code, it ran out of rows.");
  const beaten = solved && (rows.length < experts.length || !solves(experts, rules));
  const aside = beaten
    ? _("This round beat the expert!")
    : _("It sometimes plays a row that can’t win, to learn more.");
  return {
    title: _("The expert’s game"),
    lines: [[story], [escaped ? _("It played against the spare, and met no escape.") : aside]],
  };
}

/** @param {import("../fetch-review.js").ReviewWait} state @param {number} ahead */
export function waitingText(state, ahead) {
  return {
    working: _("Counting the codes…"),
    waiting: _("Waiting for its turn. Reviews ahead of yours: %(ahead)s.", { ahead: number(ahead) }),
    restarting: _("The solver is being restarted. Your review will follow."),
    busy: _("The server is busy. Trying again…"),
    unreachable: _("The server can’t be reached. Trying again…"),
  }[state];
}
