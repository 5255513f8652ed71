// The sentences that say how a round or a match ended, and the names in them.

import { facts, isAlone, isComputer, isYou, other, SEATS } from "../../lib/facts.js";
import { _, ngettext } from "../../lib/i18n.js";
import { verbatim } from "../../lib/verbatim.js";

/** Letters of a name in the status line. */
export const LONGEST_NAME = 14;

/** @param {Seat} seat */
function colourName(seat) {
  return seat === "blue" ? _("Blue") : _("Red");
}

/** @param {View} view @param {Seat} seat */
function ownName(view, seat) {
  const name = view.players[seat]?.name;
  const nickname = name && view.you === other(seat) && view.nickname; // so it is in nothing that is shared
  return facts.opponents[view.computers[seat] ?? ""] || nickname || name || colourName(seat);
}

/** A player's name, to stand in a sentence. @param {View} view @param {Seat | null} seat @param {number} [longest] */
export function nameOf(view, seat, longest = 30) {
  if (seat === null) return "";
  const whole = ownName(view, seat);
  const letters = [...whole];
  const cut = letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : whole;
  const name = view.players[seat]?.name && !isComputer(view, seat) ? verbatim(cut) : whole;
  // Equal names get their seat's colour, but not for a player who sees their own as "you".
  const twins =
    (!view.you || view.shared) &&
    view.players[other(seat)] &&
    whole.toLowerCase() === ownName(view, other(seat)).toLowerCase();
  return twins ? `${name} (${colourName(seat)})` : name;
}

/** A guest who is only invited reads the rules as the free seat. @param {View} view @returns {Sides} */
export function sidesOf(view) {
  const seated = SEATS.filter((seat) => view.players[seat]);
  const free = view.phase === "lobby" && seated.length === 1 ? other(view.host) : null;
  return {
    you: view.shared ? null : (view.you ?? free),
    names: Object.fromEntries(seated.map((seat) => [seat, nameOf(view, seat)])),
    computer: SEATS.some((seat) => isComputer(view, seat)),
  };
}

/** @param {View} view @param {Round} round @param {number} [longestName] */
export function outcome(view, round, longestName) {
  if (round.ending === "closed") return _("This round wasn’t finished.");
  const who = { name: nameOf(view, round.breaker, longestName), row: round.rows.length };
  const mine = isYou(view, round.breaker);
  let story = mine ? _("You ran out of rows.") : _("%(name)s ran out of rows.", who);
  if (round.ending === "gave_up") story = mine ? _("You gave up.") : _("%(name)s gave up.", who);
  if (round.ending === "out_of_time") story = mine ? _("You ran out of time.") : _("%(name)s ran out of time.", who);
  if (round.solved) {
    story = mine ? _("You broke the code in row %(row)s!", who) : _("%(name)s broke the code in row %(row)s.", who);
  }
  return round.maker === null || round.score === null ? story : `${story} ${earnings(round)}`.trim();
}

/** @param {Round} round */
function earnings({ rules, score, solved }) {
  if (rules.scoring === "fewest") {
    return solved ? "" : ngettext("That counts as %(n)s row.", "That counts as %(n)s rows.", score ?? 0);
  }
  return score ? ngettext("Forward %(n)s hole.", "Forward %(n)s holes.", score) : _("The peg stays put.");
}

/** @param {View} view */
export function verdict(view) {
  const { winner } = view;
  if (view.ending === "cancelled") return view.reserved ? _("No match this time") : _("The invitation was cancelled");
  if (view.ending === "lapsed") return _("The match has lapsed");
  if (view.ending === "called_off") return isAlone(view) ? _("Game dropped") : _("The match was called off");
  if (winner === "draw") return _("It’s a draw");
  if (winner === "nobody" || winner === null) return _("Not this time");
  return isYou(view, winner) ? _("You win!") : _("%(name)s wins", { name: nameOf(view, winner, 16) });
}

/** Why the match ended, or by how much it was won. @param {View} view */
export function verdictDetail(view) {
  const { winner, rules } = view;
  const loser = winner === "blue" || winner === "red" ? other(winner) : null;
  const [lost, who] = [isYou(view, loser), { name: nameOf(view, loser) }];
  if (view.ending === "resigned" && loser) return lost ? _("You resigned.") : _("%(name)s resigned.", who);
  if (view.ending === "abandoned")
    return lost ? _("You took too long to move.") : _("%(name)s took too long to move.", who);
  if (view.ending === "lapsed") return _("A move was owed for a week. Nobody wins, and it isn’t counted.");
  if (view.ending === "cancelled" && view.players.blue && view.players.red) {
    const guest = { name: nameOf(view, other(view.host)) };
    const declined = view.reserved && view.proposal === 1 && view.you === view.host;
    return declined ? _("%(name)s can’t play just now.", guest) : _("A player left before the start.");
  }
  if (view.ending !== "played" || isAlone(view)) return "";
  const onTrack = rules.scoring === "track";
  const capped = onTrack && SEATS.every((seat) => scoreOf(view, view.rounds, seat) < facts.trackLength);
  const margin = loser ? marginText(view) : "";
  return capped ? `${margin} ${_("A match ends after 30 rounds.")}`.trim() : margin;
}

/** By how much the winner won, in the first measure that isn't level. @param {View} view */
function marginText(view) {
  const { rounds, rules } = view;
  const gap = (/** @type {(seat: Seat) => number} */ figure) => Math.abs(figure("blue") - figure("red"));
  const holes = rules.scoring === "track" ? gap((seat) => scoreOf(view, rounds, seat)) : 0;
  if (holes) return ngettext("By %(n)s hole.", "By %(n)s holes.", holes);
  const rows = gap((seat) => chargedTo(rounds, seat));
  if (rows && rules.scoring === "fewest") return ngettext("By %(n)s row.", "By %(n)s rows.", rows);
  if (rows)
    return ngettext(
      "Level on the track, and ahead by %(n)s row.",
      "Level on the track, and ahead by %(n)s rows.",
      rows,
    );
  const seconds = Math.round(gap((seat) => timeUsedBy(rounds, seat)));
  if (!seconds) return _("Level on rows, and quicker by less than a second.");
  return ngettext(
    "Level on rows, and quicker by %(n)s second.",
    "Level on rows, and quicker by %(n)s seconds.",
    seconds,
  );
}

/** @param {Round[]} rounds @param {Seat} seat */
function timeUsedBy(rounds, seat) {
  const own = rounds.filter(({ breaker }) => breaker === seat);
  return own.reduce((sum, { rules, time_left: left }) => sum + rules.clock - (left ?? 0), 0);
}

/** @param {Round[]} rounds @param {Seat} seat */
function chargedTo(rounds, seat) {
  const own = rounds.filter(({ breaker }) => breaker === seat);
  return own.reduce((sum, { solved, rows, rules }) => sum + (solved ? rows.length : rules.rows + 1), 0);
}

/** @param {View} view @param {Round[]} rounds As far as they have been shown. @param {Seat} seat */
export function scoreOf({ rules: { handicap } }, rounds, seat) {
  const start = handicap?.seat === seat ? handicap.head_start : 0;
  return rounds.reduce((sum, round) => sum + (round.breaker === seat ? (round.score ?? 0) : 0), start);
}

/** @param {View} view @param {Round[]} rounds As far as they have been shown. */
export function standings(view, rounds) {
  /** @param {number} n */
  const amount = (n) =>
    view.rules.scoring === "track" ? ngettext("%(n)s hole", "%(n)s holes", n) : ngettext("%(n)s row", "%(n)s rows", n);
  const who = (/** @type {Seat} */ seat) => (isYou(view, seat) ? _("You") : nameOf(view, seat));
  return SEATS.map((seat) => `${who(seat)}: ${amount(scoreOf(view, rounds, seat))}.`).join(" ");
}
