// Which rounds are in sight. That may lag behind the match: a finished round stays until the player
// moves on, and rows that were played unseen, by the computer or between visits, come out one by one.

import { COVERED, isComputer, isPuzzle } from "../../lib/facts.js";
import { pairEnd, recapIn } from "./recap.js";

/** @param {Round} round @returns {Seat | null} */
export function toMove(round) {
  if (round.phase === "over") return null;
  return round.phase === "guessing" && !round.paused ? round.breaker : round.maker;
}

/** @param {Round} round @param {Seat | null} you @returns {Task} */
export function taskIn(round, you) {
  if (round.phase === "over") return "end";
  if (you === round.breaker) return "guess";
  if (you === null) return "watch";
  const mayEscape = round.rules.escape && round.code && !round.escaped && !round.rewound;
  if (round.phase === "guessing") return mayEscape ? "spare" : "watch";
  return round.phase === "coding" ? "code" : "keys";
}

/** The round as it stood after so many rows. @param {Round} round @param {number} rows @returns {Round} */
export function rewound(round, rows) {
  if (rows >= round.rows.length) return round;
  const open = { phase: /** @type {const} */ ("guessing"), solved: false, ending: null, score: null, paused: false };
  const unescaped = rows < (round.escaped ?? 0) && { escaped: null, code: round.code && firstCode(round) };
  return { ...round, ...open, ...unescaped, rows: round.rows.slice(0, rows), rewound: true };
}

/** The code that the maker slipped away from, or null. @param {Round} round */
export function firstCode({ escaped, rows }) {
  return escaped ? rows[escaped - 1].pegs : null;
}

/** @param {View} view @param {State} state @returns {Round[]} */
export function roundsInSight(view, state) {
  if (view.challenge) return view.rounds; // its result is on the challenge's own page
  if (isPuzzle(view)) return view.rounds; // its board is its result
  const recap = recapIn(view, state);
  if (recap) {
    const pair = view.rounds.slice(pairEnd(recap) - 2, pairEnd(recap));
    return pair.map((round) => (round === recap ? rewound(round, rowsShown(round, state.kept)) : round));
  }
  const rounds = view.you ? playersRounds(view, state) : spectatorsRounds(view, state);
  return rounds.map((round) => paced(view, round, state));
}

/** The round, if any, some of whose rows aren't shown yet. @param {View} view @param {Round[]} inSight */
export function heldBack(view, inSight) {
  return inSight.find(({ number, rows }) => rows.length < view.rounds[number - 1].rows.length);
}

/** The board to show when the player hasn't chosen one.
 * @param {Round[]} rounds @param {Seat | null} you @param {boolean} breaksFirst */
export function mostPressing(rounds, you, breaksFirst) {
  const open = rounds.filter(({ phase }) => phase !== "over");
  if (!you) return open.find(({ phase }) => phase !== "coding") ?? rounds[0];
  const own = open.find((round) => round.breaker === you && toMove(round) === you);
  if (own && breaksFirst) return own;
  const owed = open.find((round) => round.maker === you && toMove(round) === you && !round.paused);
  const candidates = open.length ? open : rounds;
  return owed ?? candidates.find(({ breaker }) => breaker === you) ?? candidates[0];
}

/** @param {View} view @param {Round} round @param {State} state */
function paced(view, round, { kept }) {
  if (!isComputer(view, round.breaker)) return round;
  const rows = rowsShown(round, kept);
  const secret = rows < round.rows.length && view.you !== round.maker;
  return { ...rewound(round, rows), ...(secret && { code: null }) };
}

/** @param {Round} round @param {Kept} kept */
function rowsShown({ number }, { paced }) {
  return paced?.round === number ? paced.rows : 0;
}

/** @param {View} view @param {State} state */
function playersRounds({ phase, ending, rules, rounds, you }, { kept, openedFinished }) {
  if (phase === "over" && (openedFinished || ending !== "played")) return [];
  const size = rules.turns === "together" ? 2 : 1;
  const latest = rounds.slice(-size);
  const previous = rounds.slice(-2 * size, -size);
  const movedOn = kept["moved-on"] ?? 0;
  if (movedOn >= rounds.length) return [];
  /** @param {Round} round */
  const hasMoved = (round) => (you === round.maker ? round.phase !== "coding" : round.rows.length > 0 || round.ending);
  const lingering = previous.length && movedOn < previous[0].number && !latest.some(hasMoved);
  return lingering ? previous : latest;
}

/** @param {View} view @param {State} state */
function spectatorsRounds(view, state) {
  const { rounds } = view;
  const unshown = !state.openedFinished && rounds.slice(-2).some((round) => paced(view, round, state).phase !== "over");
  if (view.phase === "over" && !unshown) return [];
  // A finished pair stays, with its codes, until there is something new to watch.
  const waiting = rounds.length > 2 && rounds.slice(-2).every(({ phase }) => phase === "coding");
  return waiting ? rounds.slice(-4, -2) : rounds.slice(-2);
}

/** Pegs that a challenge withholds are drawn covered. @param {MatchView} view @returns {View} */
export function withCovers(view) {
  const rounds = view.rounds.map((round) => ({
    ...round,
    rows: round.rows.map((row) => ({ ...row, pegs: row.pegs ?? Array(round.rules.pegs).fill(COVERED) })),
  }));
  return { ...view, rounds };
}
