// The sentences that say how the match stands.

import { facts, isComputer, other, SEATS } from "../lib/facts.js";
import { _, ngettext } from "../lib/i18n.js";

/** @param {View} view @param {Seat | null} seat */
export function nameOf(view, seat) {
  if (seat === null) return "";
  // Isolated, so that a right-to-left name doesn't reorder the sentence around it.
  const name = plainNameOf(view, seat);
  return /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
}

/** @param {View} view @param {Seat} seat */
export function plainNameOf(view, seat) {
  if (isComputer(view, seat)) return facts.opponents[view.opponent];
  return view.players[seat]?.name || (seat === "blue" ? _("Blue") : _("Red"));
}

/** Whose move it is and what to do. @param {View} view @param {Round} round */
export function roundStatus(view, round) {
  if (round.phase === "over") return outcome(view, round);
  const maker = { name: nameOf(view, round.maker) };
  const sending = round.rows.at(-1)?.unconfirmed && round.auto_keys;
  if (round.phase === "coding") {
    if (view.you !== round.maker) return _("%(name)s is hiding a code…", maker);
    return _("Your move: hide a code. %(name)s will break it.", { name: nameOf(view, round.breaker) });
  }
  if (round.phase === "keying" && !sending) {
    if (view.you !== round.maker) return _("%(name)s is placing the keys…", maker);
    return _("Your move: place the keys for row %(row)s.", { row: round.rows.length });
  }
  const at = { row: round.rows.length + (sending ? 0 : 1), rows: view.rules.rows };
  if (view.you !== round.breaker) {
    return _("%(name)s is working on row %(row)s of %(rows)s…", { ...at, name: nameOf(view, round.breaker) });
  }
  return at.row === at.rows ? _("Your move: the last row!") : _("Your move: fill row %(row)s of %(rows)s.", at);
}

/** What the other board waits for. @param {View} view @param {Round} round @param {number} [longestName] */
export function callFor(view, round, longestName = Infinity) {
  if (round.phase === "coding") return _("Hide your code");
  const letters = [...nameOf(view, round.breaker)];
  const name = letters.length > longestName ? `${letters.slice(0, longestName - 1).join("")}…` : letters.join("");
  return _("%(name)s waits for your keys", { name });
}

/** @param {View} view @param {Round} round */
export function outcome(view, round) {
  if (round.ending === "closed") return _("This round wasn’t finished.");
  const who = { name: nameOf(view, round.breaker), row: round.rows.length };
  const mine = view.you === round.breaker;
  let story = mine ? _("You ran out of rows.") : _("%(name)s ran out of rows.", who);
  if (round.ending === "gave_up") story = mine ? _("You gave up.") : _("%(name)s gave up.", who);
  if (round.solved) story = mine ? _("You broke the code in row %(row)s!", who) : _("%(name)s broke the code in row %(row)s.", who);
  return round.maker === null ? story : `${story} ${earnings(view.rules, round)}`.trim();
}

/** @param {Rules} rules @param {Round} round */
function earnings(rules, { score, solved }) {
  if (rules.scoring === "fewest") return solved ? "" : ngettext("That counts as %(n)s row.", "That counts as %(n)s rows.", score ?? 0);
  return score ? ngettext("Forward %(n)s hole.", "Forward %(n)s holes.", score) : _("The peg stays put.");
}

/** @param {View} view */
export function verdict(view) {
  const { winner, you } = view;
  if (view.ending === "cancelled") return _("The invitation was cancelled");
  if (view.ending === "called_off") return _("The match was called off");
  if (winner === "draw") return _("It’s a draw");
  if (winner === "nobody" || winner === null) return _("Not this time");
  return winner === you ? _("You win!") : _("%(name)s wins", { name: nameOf(view, winner) });
}

/** @param {View} view */
export function verdictDetail(view) {
  const { winner, rules } = view;
  if (view.ending === "resigned" && (winner === "blue" || winner === "red")) {
    return other(winner) === view.you ? _("You resigned.") : _("%(name)s resigned.", { name: nameOf(view, other(winner)) });
  }
  if (view.ending !== "played" || view.opponent === "solo") return "";
  const scores = SEATS.map((seat) => view.players[seat]?.score ?? 0);
  const totals = standings(view, scores);
  if (rules.scoring === "fewest") return totals;
  if (scores[0] === scores[1] && winner !== "draw") return `${totals} ${_("Fewer rows decided it.")}`;
  return Math.max(...scores) < facts.trackLength ? `${totals} ${_("A match ends after 30 rounds.")}` : totals;
}

/** @param {View} view @param {number[]} scores Blue's, then red's. */
export function standings(view, scores) {
  /** @param {number} n */
  const amount = (n) => (view.rules.scoring === "track" ? ngettext("%(n)s hole", "%(n)s holes", n) : ngettext("%(n)s row", "%(n)s rows", n));
  return SEATS.map((seat, index) => `${nameOf(view, seat)}: ${amount(scores[index])}.`).join(" ");
}
