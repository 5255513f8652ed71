// A finished match for somebody who wasn't there: what the shared picture shows, and the same as a text.

import { facts, SEATS } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { unmarked } from "../../lib/verbatim.js";
import { wayOf } from "../../rules/legal.js";
import { gameTitle } from "../../rules/text.js";
import { nameOf, scoreOf, verdict, verdictDetail } from "./wording.js";

const SIGNS = { blue: "🔵", red: "🔴" };

/** @param {View} own */
export function summaryOf(own) {
  const view = { ...own, you: null };
  const { rules, preset } = view;
  const way = view.kind.apart && facts.ways[wayOf(rules) ?? ""]?.title;
  const rounds = view.rounds.filter(({ score }) => score !== null);
  return {
    game: ["Mastermind", gameTitle(preset), way, rules.escape && _("Escape")].filter(Boolean).join(" · "),
    verdict: unmarked(verdict(view)),
    detail: unmarked(verdictDetail(view)),
    onTrack: rules.scoring === "track",
    lanes: SEATS.map((seat) => ({
      seat,
      name: unmarked(nameOf(view, seat)),
      score: scoreOf(view, rounds, seat),
      rounds: rounds.filter(({ breaker }) => breaker === seat),
    })),
  };
}

/** @typedef {ReturnType<typeof summaryOf>} Summary */

/** @param {Round} round */
export function rowsTaken({ solved, rows }) {
  return solved ? String(rows.length) : "✕";
}

/** @param {Summary} summary */
export function summaryText({ game, verdict, detail, onTrack, lanes }) {
  const lines = lanes.map(({ seat, name, score, rounds }) => {
    const rows = `${_("Rows")}: ${rounds.map(rowsTaken).join(", ") || "–"}`;
    return [`${SIGNS[seat]} ${name}`, onTrack && `🏁 ${score}`, rows].filter(Boolean).join(" · ");
  });
  return [game, verdict, detail, ...lines].filter(Boolean).join("\n");
}
