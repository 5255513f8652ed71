// What the round on the board can do to the match. The server works out the rows that decide it.

import { facts, isAlone, isComputer, isYou } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { minutesText } from "../../rules/text.js";
import { nameOf, scoreOf } from "./wording.js";

const LONGEST_NAME_ON_LINE = 10;

/** A row that the server hasn't answered may yet solve the round. @param {Round} round */
function nextRow({ rows }) {
  return rows.length + Number(!rows.at(-1)?.unconfirmed);
}

/** The clock that the other player was left with, if that row would tie with them and time would decide.
 * @param {View} view @param {Round} round @param {number} row */
function timeToBeat(view, { breaker }, row) {
  const theirs = view.rounds.find((round) => round.breaker !== breaker);
  const oneEach = view.rules.scoring === "fewest" && view.rules.pairs === 1;
  if (!oneEach || !theirs?.solved || theirs.rows.length !== row || isComputer(view, theirs.breaker)) return "";
  return theirs.time_left && row > 1 ? minutesText(Math.ceil(theirs.time_left)) : "";
}

/** The hole that solving the next row would reach. @param {Sight} sight @param {Round} round */
export function holeInReach({ view, rounds }, round) {
  const [{ rules, breaker, ending }, next] = [round, nextRow(round)];
  if (rules.scoring !== "track" || isAlone(view) || ending || next > rules.rows) return null;
  return scoreOf(view, rounds, breaker) + facts.holesByRow[next - 1];
}

/** @param {Sight} sight @param {Round} round @returns {BoardLine | null} */
export function lineIn(sight, round) {
  const { view, held } = sight;
  // The server's lines go by rows of the computer's that aren't shown yet.
  if (isAlone(view) || round.ending || held) return null;
  const { wins_by: winsBy, loses_after: losesAfter, rules } = round;
  const [own, name] = [isYou(view, round.breaker), nameOf(view, round.breaker, LONGEST_NAME_ON_LINE)];
  const next = Math.min(nextRow(round), rules.rows);
  if (winsBy) {
    const at = { row: winsBy, name };
    const text = own ? _("Solve by row %(row)s to win the match", at) : _("%(name)s wins if solved by row %(row)s", at);
    return { kind: "finish", row: winsBy, text };
  }
  if (losesAfter !== null && losesAfter >= next) {
    const at = { row: losesAfter, name, time: timeToBeat(view, round, losesAfter) };
    let text = own ? _("You must solve it by row %(row)s", at) : _("%(name)s must solve it by row %(row)s", at);
    if (at.time) text = _("Row %(row)s wins with over %(time)s left", at);
    return { kind: "last-chance", row: losesAfter, text };
  }
  if (losesAfter !== null) {
    const text = own ? _("Too late to win. Break it for pride!") : _("Too late for %(name)s to win", { name });
    return { kind: "passed", row: next, text };
  }
  if (!round.missed_line) return null;
  const hole = holeInReach(sight, round);
  const text = hole ? _("Still to play for: hole %(hole)s", { hole }) : _("Still open: every row counts");
  return { kind: "passed", row: next, text };
}

/** The line and the ghost, for a screen reader. @param {Sight} sight @param {Round} round */
export function stakesText(sight, round) {
  const [line, hole] = [lineIn(sight, round), holeInReach(sight, round)];
  const ghost = hole && line?.kind !== "passed" && _("Solving this row reaches hole %(hole)s.", { hole });
  return [ghost, line?.text].filter(Boolean).join(" ");
}
