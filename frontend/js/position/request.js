// Asking the solver about a position.

import { replyTo } from "../lib/requests.js";
import { GAME } from "./address.js";

/** As the server takes it. @param {Position} position */
export function asJson({ rules, rows }) {
  const game = Object.fromEntries(GAME.map((field) => [field, rules[field]]));
  const keyed = rows.map(({ pegs, black, white }) => ({ pegs, black, white }));
  return JSON.stringify({ rules: { ...game, scoring: "fewest" }, rows: keyed });
}

/** @param {Position} position @returns {Promise<Reply<Analysis>>} */
export function askAnalysis(position) {
  return replyTo("/api/v1/analysis", asJson(position));
}
