// One true good thing about a player's match. The sentences name nobody, so they suit any reader.

import { other, SEATS } from "../lib/facts.js";
import { _, ngettext, number } from "../lib/i18n.js";

/** A row that leaves no more than this share of the codes is worth praising. */
const GOOD_SHARE = 0.5;

/** Whose best moment the result tells: this player's, or on a shared device the loser's. @param {View} view */
export function praisedIn({ you, shared, winner, rounds }) {
  if (!you || !rounds[0]?.maker) return null;
  return shared ? (SEATS.find((seat) => other(seat) === winner) ?? null) : you;
}

/** "" if nothing was played, and null while it depends on reviews that haven't come.
 * @param {View} view @param {Seat} seat @param {Record<number, RoundReview> | null} reviews By the round's number. */
export function bestMoment({ rounds }, seat, reviews) {
  const broken = rounds.filter(({ breaker }) => breaker === seat);
  const made = rounds.filter(({ maker }) => maker === seat);
  const plain = quickest(broken, made) || slippedAway(made) || unbroken(made);
  if (plain) return plain;
  return reviews && (sharpestRow(broken, reviews) || solved(broken) || held(made) || mostKeys(broken));
}

/** Infinity if none was solved. @param {Round[]} rounds */
function fewestRows(rounds) {
  return Math.min(...rounds.filter((round) => round.solved).map(({ rows }) => rows.length));
}

/** @param {Round[]} broken @param {Round[]} made */
function quickest(broken, made) {
  const row = fewestRows(broken);
  return row < fewestRows(made) ? _("The quickest break of the match, in row %(row)s.", { row }) : "";
}

/** @param {Round[]} made */
function slippedAway(made) {
  const round = made.find(({ escaped }) => escaped);
  return round?.escaped ? _("An escape just in time, in row %(row)s.", { row: round.escaped }) : "";
}

/** @param {Round[]} made */
function unbroken(made) {
  return made.some(({ ending }) => ending === "out_of_rows") ? _("A code that was never broken.") : "";
}

/** @param {Round[]} broken @param {Record<number, RoundReview>} reviews */
function sharpestRow(broken, reviews) {
  const cuts = broken.flatMap(({ number: round, solved }) => {
    const { codes, rows } = reviews[round] ?? { codes: 0, rows: [] };
    const asking = solved ? rows.slice(0, -1) : rows;
    return asking.map(({ left }, index) => ({ round, row: index + 1, left, before: rows[index - 1]?.left ?? codes }));
  });
  const [best] = cuts.sort((a, b) => a.left / a.before - b.left / b.before);
  if (!best || best.left > best.before * GOOD_SHARE) return "";
  const figures = { ...best, left: number(best.left), before: number(best.before) };
  return broken.length > 1
    ? _("Row %(row)s of round %(round)s cut the codes from %(before)s to %(left)s.", figures)
    : _("Row %(row)s cut the codes from %(before)s to %(left)s.", figures);
}

/** @param {Round[]} broken */
function solved(broken) {
  const row = fewestRows(broken);
  return row < Infinity ? _("A code broken in row %(row)s.", { row }) : "";
}

/** @param {Round[]} made */
function held(made) {
  const most = Math.max(0, ...made.map((round) => round.rows.length - Number(round.solved)));
  return most ? ngettext("A code that stood up to %(n)s row.", "A code that stood up to %(n)s rows.", most) : "";
}

/** @param {Round[]} broken */
function mostKeys(broken) {
  const most = Math.max(
    0,
    ...broken.flatMap(({ rows }) => rows.map(({ black, white }) => (black ?? 0) + (white ?? 0))),
  );
  return most ? ngettext("A row that earned %(n)s key.", "A row that earned %(n)s keys.", most) : "";
}
