// The sentence on what decided a match. What the scores prove comes first. Skill and luck are
// compared as they are shown, so that the sentence can't argue with the figures above it.

import { isYou, other, SEATS } from "../lib/facts.js";
import { _ } from "../lib/i18n.js";
import { LONGEST_NAME, nameOf, scoreOf } from "../match/state/wording.js";
import { hintsOf, isUnfinished, mean, scoredRounds } from "./match-figures.js";

/** A smaller gap between two figures counts as level. */
const CLEAR = 5;
/** Of two clear gaps, one that is so many times the other is named alone. */
const DWARFS = 3;

/** @typedef {Record<Seat, import("./match-figures.js").Figures>} BothFigures */
/** @typedef {{skill: number, luck: number}} Lead One player's over the other; 0 where they are level. */

/** @param {View} view Of a finished match between two. @param {BothFigures} figures */
export function whatDecided(view, figures) {
  if (SEATS.some((seat) => figures[seat].skill === null)) return _("Too little was played to compare.");
  const { winner } = view;
  if (winner === "draw") return whyDrawn(view, figures);
  // `verdictDetail` says what decided a match that was stopped, or won on a tie-break.
  if (view.ending !== "played" || (winner !== "blue" && winner !== "red") || !marginOf(view, winner)) {
    return whoGuessedBetter(view, figures);
  }
  return byUnfinishedRounds(view, winner) || byStart(view, winner) || byFigures(view, winner, leadOf(winner, figures));
}

/** @param {Seat} seat @param {BothFigures} figures @returns {Lead} */
function leadOf(seat, figures) {
  /** @param {"skill" | "luck"} figure */
  const gap = (figure) => {
    const [own, theirs] = [figures[seat][figure], figures[other(seat)][figure]];
    return own === null || theirs === null || Math.abs(own - theirs) < CLEAR ? 0 : own - theirs;
  };
  return { skill: gap("skill"), luck: gap("luck") };
}

/** In holes, or in rows. @param {View} view @param {Seat} winner */
function marginOf(view, winner) {
  return Math.abs(scoreOf(view, view.rounds, winner) - scoreOf(view, view.rounds, other(winner)));
}

/** @param {Round[]} rounds */
function meanScore(rounds) {
  return mean(rounds.map(({ score }) => score ?? 0));
}

/** @param {View} view @param {BothFigures} figures */
function whoGuessedBetter(view, figures) {
  const better = SEATS.find((seat) => leadOf(seat, figures).skill > 0);
  if (!better) return _("In skill there was little to choose.");
  return isYou(view, better)
    ? _("You showed more skill.")
    : _("%(name)s showed more skill.", { name: nameOf(view, better, LONGEST_NAME) });
}

/** @param {View} view @param {BothFigures} figures */
function whyDrawn(view, figures) {
  const helped = view.rules.handicap?.seat;
  const { skill, luck } = leadOf(helped ?? "blue", figures);
  if (helped && skill < 0 && luck <= 0) return _("The handicap made up for the gap in skill.");
  if (!helped && skill * luck < 0) return _("Luck made up for the gap in skill.");
  return whoGuessedBetter(view, figures);
}

/** If the loser's unfinished rounds, at an ordinary score, would have closed the gap.
 * @param {View} view @param {Seat} winner */
function byUnfinishedRounds(view, winner) {
  const [won, lost] = [scoredRounds(view, winner), scoredRounds(view, other(winner))];
  const unfinished = lost.filter(isUnfinished);
  const more = unfinished.length - won.filter(isUnfinished).length;
  const [own, winners] = [lost, won].map((rounds) => meanScore(rounds.filter((round) => !isUnfinished(round))));
  const cost = more * Math.abs((own ?? winners ?? 0) - (meanScore(unfinished) ?? 0));
  // One who finished nothing has no figures worth comparing, whatever the gap.
  if (more <= 0 || (own !== null && cost < marginOf(view, winner))) return "";
  if (unfinished.every(({ ending }) => ending === "gave_up")) return _("Giving up decided it.");
  if (unfinished.every(({ ending }) => ending === "out_of_time")) return _("The clock decided it.");
  return _("Giving up and the clock decided it.");
}

/** What the turn that the loser never got is worth, at their usual score. @param {View} view @param {Seat} winner */
function extraTurn(view, winner) {
  const lost = scoredRounds(view, other(winner));
  return scoredRounds(view, winner).length > lost.length ? (meanScore(lost) ?? 0) : 0;
}

/** If the head start, or the turn that the loser never got, is worth the whole gap.
 * @param {View} view @param {Seat} winner */
function byStart(view, winner) {
  const [margin, headStart, turn] = [marginOf(view, winner), scoreOf(view, [], winner), extraTurn(view, winner)];
  if (headStart >= margin) return _("The head start decided it.");
  if (turn >= margin) return _("Going first decided it: that gave one more turn.");
  return headStart + turn >= margin ? _("The head start and one more turn decided it.") : "";
}

/** @param {View} view @param {Seat} winner @param {Lead} lead The winner's. */
function byFigures(view, winner, { skill, luck }) {
  const loser = other(winner);
  const [bySkill, byLuck] = [skill > 0 && skill * DWARFS > luck, luck > 0 && luck * DWARFS > skill];
  if (hadEasierBoard(view, winner)) {
    if (skill + luck <= 0) return _("The easier board decided it.");
    return skill >= luck
      ? _("Skill counted, and so did the easier board.")
      : _("Luck counted, and so did the easier board.");
  }
  if (2 * extraTurn(view, winner) >= marginOf(view, winner)) {
    if (!bySkill && !byLuck) return _("Going first decided it: that gave one more turn.");
    return skill >= luck
      ? _("Going first and skill decided it together.")
      : _("Going first and luck decided it together.");
  }
  if (hintsOf(view, winner) > hintsOf(view, loser)) {
    if (!bySkill) return byLuck ? _("Luck and hints decided it together.") : _("Hints helped to decide it.");
    return byLuck ? _("Skill, luck and hints decided it together.") : _("Skill decided it, with the help of hints.");
  }
  if (bySkill && byLuck) return _("Skill and luck decided it together.");
  if (bySkill) return -luck * DWARFS > skill ? _("Skill decided it, in spite of worse luck.") : _("Skill decided it.");
  if (!byLuck) return _("Neither skill nor luck clearly decided it.");
  if (skill >= 0) return _("Luck decided it.");
  return isYou(view, loser)
    ? _("Luck decided it: you showed more skill.")
    : _("Luck decided it: %(name)s showed more skill.", { name: nameOf(view, loser, LONGEST_NAME) });
}

/** Skill and luck are each measured on the player's own board, so neither shows this.
 * @param {View} view @param {Seat} seat */
function hadEasierBoard(view, seat) {
  const { pegs, colours } = scoredRounds(view, seat)[0].rules;
  return pegs < view.rules.pegs || colours < view.rules.colours;
}
