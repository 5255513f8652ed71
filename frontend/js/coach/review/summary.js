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
export function scoresOf({ rows, rules, ending }, review) {
  const experts = review?.expert_rows ?? [];
  /** @param {Score} score @param {string} label @param {number | null | undefined} value */
  const tile = (score, label, value, unsolved = false) => {
    const known = typeof value === "number";
    return { score, label, figure: known ? String(value) : UNKNOWN, unsolved: known && unsolved, known };
  };
  return [
    tile("rows", _("Rows"), rows.length, !solves(rows, rules)),
    // As in a result, a round that the match's end cut short counts for nothing.
    tile("skill", _("Skill"), ending === "closed" ? null : review?.skill),
    tile("luck", _("Luck"), review?.luck),
    tile("expert", _("Expert"), experts.length || null, !solves(experts, rules)),
  ];
}

/** @param {Score} score @param {View} view @param {Round} round @param {RoundReview} review @returns {Explanation} */
export function explainScore(score, view, round, review) {
  if (score === "skill") return explainSkill(round, review);
  if (score === "luck") return explainLuck(review.luck ?? 50);
  if (score === "expert") return explainExpert(view, round, review);
  return { title: outcome(view, round), lines: [[certainty(round, review)]] };
}

/** @param {Round} round @param {RoundReview} review */
function certainty({ solved }, { rows, certain_after: certain }) {
  if (!rows.length) return _("There is no row to review.");
  if (solved && certain === rows.length) return _("The winning guess came before the code was certain.");
  return certain ? _("The code was certain after row %(row)s.", { row: certain }) : _("The code was never certain.");
}

/** @param {Round} round @param {RoundReview} review @returns {Explanation} */
function explainSkill(round, { skill, rows, rows_lost: lost }) {
  const title = _("Skill: %(skill)s of 100", { skill: skill ?? 0 });
  const sum = rows.length > 1 ? `${rows.map((row) => averageText(row.lost)).join(" + ")} = ` : "";
  const costs = [_("What each guess costs beside the expert’s, in rows: %(sum)s", { sum: sum + averageText(lost) })];
  if (isUnfinished(round)) return { title, lines: [[_("A round given up or out of time counts as skill 0.")], costs] };
  const unaided = rows.filter((_row, index) => !round.hinted.includes(index + 1)).length;
  const helped = unaided < rows.length;
  const rule = helped
    ? _("Skill halves for every row lost, and only rows without a hint earn any:")
    : _("Skill halves for every row lost:");
  const share = helped ? ` × ${unaided}/${rows.length}` : "";
  return { title, lines: [costs, [rule], ["100 ÷ 2", { power: averageText(lost) }, `${share} = ${skill}`]] };
}

/** @param {number} luck @returns {Explanation} */
function explainLuck(luck) {
  let verdict = _("The keys fell much as usual.");
  if (luck > 50 + USUAL_LUCK) verdict = _("The keys were kind.");
  if (luck < 50 - USUAL_LUCK) verdict = _("The keys were unkind.");
  let meaning = _("Luckier than %(luck)s of 100 games with such guesses. Ordinary luck is 50.", { luck });
  if (luck === 100) meaning = _("Hardly any game with such guesses is luckier. Ordinary luck is 50.");
  if (luck === 0) meaning = _("Nearly every game with such guesses is luckier. Ordinary luck is 50.");
  return { title: _("Luck: %(luck)s of 100", { luck }), lines: [[verdict], [meaning]] };
}

/** @param {View} view @param {Round} round */
export function isByExpert({ computers }, { breaker }) {
  return computers[breaker] === "expert";
}

/** @param {View} view @param {Round} round @param {RoundReview} review @returns {Explanation} */
function explainExpert(view, round, { expert_rows: experts }) {
  const { rows, rules, solved, escaped, hints } = round;
  const story = solves(experts, rules)
    ? _("Against the same code, the expert won in row %(row)s.", { row: experts.length })
    : _("Against the same code, the expert ran out of rows.");
  const beaten = solved && (rows.length < experts.length || !solves(experts, rules));
  let aside = _("The expert sometimes plays a row that can’t win, to learn more.");
  if (beaten) aside = withHints(_("This round beat the expert!"), hints);
  if (isByExpert(view, round)) aside = _("The expert varies its guesses, so its games against one code differ.");
  if (escaped) aside = _("The expert played against the spare, and met no escape.");
  const title = isByExpert(view, round) ? _("Another game by the expert") : _("The expert’s game");
  return { title, lines: [[story], [aside]] };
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
