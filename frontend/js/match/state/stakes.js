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

/** Milliseconds in which the row being filled still wins on time, if it would tie with the other's only code.
 * @param {State} state @param {View} view @param {Round | null} round @param {number} now */
export function tieBreakIn({ timeAt, timeKnown }, view, round, now) {
  if (!round?.rows.length || round.phase !== "guessing" || !timeKnown || isComputer(view, round.breaker)) return null;
  const { rules, rounds } = view;
  const theirs = rounds.find(({ breaker }) => breaker !== round.breaker);
  const ties =
    rules.scoring === "fewest" && rules.pairs === 1 && theirs?.solved && theirs.rows.length === nextRow(round);
  if (!ties || round.time_left === null || theirs.time_left === null) return null;
  return 1000 * (round.time_left - theirs.time_left) + timeAt - now;
}

/** The hole that solving the next row would reach. @param {Sight} sight @param {Round} round */
export function holeInReach({ view, rounds }, round) {
  const [{ rules, breaker, ending }, next] = [round, nextRow(round)];
  if (rules.scoring !== "track" || isAlone(view) || ending || next > rules.rows) return null;
  return scoreOf(view, rounds, breaker) + facts.holesByRow[next - 1];
}

/** @param {Sight} sight @param {Round} round @returns {BoardLine | null} */
export function lineIn(sight, round) {
  const { view, held, tieBreak } = sight;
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
  if (losesAfter !== null && losesAfter >= next && (tieBreak ?? 1) > 0) {
    const at = { row: losesAfter, name };
    const spoken = own ? _("You must solve it by row %(row)s", at) : _("%(name)s must solve it by row %(row)s", at);
    const time = tieBreak && minutesText(Math.ceil(tieBreak / 1000));
    const text = time ? _("This row wins if solved within %(time)s", { time }) : spoken;
    return { kind: "last-chance", row: losesAfter, text, spoken };
  }
  if (losesAfter !== null) {
    const text = own ? _("Too late to win. Break it for pride!") : _("Too late for %(name)s to win", { name });
    return { kind: "passed", row: next, text };
  }
  if (!round.missed_line) return null;
  const hole = holeInReach(sight, round);
  const text = hole ? _("Still to play for: a run to hole %(hole)s", { hole }) : _("Still open: every row counts");
  return { kind: "passed", row: next, text };
}

/** The line and the ghost, for a screen reader. @param {Sight} sight @param {Round} round */
export function stakesText(sight, round) {
  const [line, hole] = [lineIn(sight, round), holeInReach(sight, round)];
  const ghost = hole && line?.kind !== "passed" && _("Solving this row reaches hole %(hole)s.", { hole });
  return [ghost, line?.spoken ?? line?.text].filter(Boolean).join(" ");
}
