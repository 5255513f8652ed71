// What a board shows of a round.

import { COVERED, facts, isAlone, isYou, same } from "../../lib/facts.js";
import { _, ngettext } from "../../lib/i18n.js";
import { matches, openRow } from "../../rules/legal.js";
import { holeText, shownPegs } from "./intents.js";
import { clashesOf, codesLeft, escapeText, hasJustEscaped, isAboutToBreak, ponderedIn, spareState } from "./maker.js";
import { firstCode } from "./sight.js";
import { holeInReach, lineIn, stakesText } from "./stakes.js";
import { nameOf, scoreOf, standings } from "./wording.js";

const MISCOUNTS_BEFORE_HELP = 2;
const ROOM_FOR_ADVICE = 96;

/** @param {View} view @param {Round} round */
export function boardName(view, round) {
  const whose = isYou(view, round.breaker)
    ? _("Your board")
    : _("%(name)s’s board", { name: nameOf(view, round.breaker) });
  return round.maker ? `${whose}, ${_("Round %(round)s", { round: round.number })}` : whose;
}

/** A round's board without the editor, notes or track. @param {Scene} scene @param {Round} round @returns {Picture} */
export function plainPicture(scene, round) {
  const { view, state } = scene;
  const { rules } = round;
  const secret = round.maker === view.you && (!round.ending || round.unconfirmed) && state.preferences.covered;
  const waiting = round.phase === "keying" && round.breaker !== view.you;
  const current = round.ending || round.phase === "coding" ? 0 : round.rows.length + (waiting ? 0 : 1);
  return {
    rules,
    rows: round.rows,
    length: rules.rows,
    label: boardName(view, round),
    code: secret ? null : round.code,
    current,
    hinted: round.hinted,
    pondered: waiting ? null : ponderedIn(scene, round),
    threat: isAboutToBreak(scene, round),
    escaped: round.escaped,
    meter: codesLeft(scene, round),
    spare: leftBehind(round),
  };
}

/** Under a code that is in sight, the one that its maker slipped away from. @param {Round} round @returns {Picture["spare"]} */
export function leftBehind(round) {
  const pegs = round.code && firstCode(round);
  return pegs ? { pegs, state: "left" } : null;
}

/** The line under the code. It makes way while keys are counted. @param {Scene} scene @param {Round} round @returns {Picture["spare"]} */
function spareIn({ view, task, draft }, round) {
  if (task === "keys" || !round.rules.escape) return null;
  if (draft?.task === "spare") return { pegs: draft.pegs, state: spareState(round, draft.pegs) };
  const waits = round.maker === view.you && !round.ending && (task === "code" || round.code);
  return leftBehind(round) ?? (waits ? { pegs: openRow(round.rules), state: "later" } : null);
}

/** In a race, the keys of the other board. @param {Scene} scene @returns {Picture["rival"]} */
function rivalIn({ view, second }) {
  if (!second || view.rules.turns !== "together") return null;
  const name = isYou(view, second.breaker) ? _("You") : nameOf(view, second.breaker);
  const keys = second.rows.map(({ black, white }) => ({ black, white }));
  const spare = second.spare && spareState(second, second.spare.code);
  return { seat: second.breaker, name, holes: second.rules.pegs, keys, spare };
}

/** The large board, with all that this player does on it. @param {Scene} scene @param {Round} round @returns {Picture} */
export function pictureInPlay(scene, round) {
  const { view, state, draft, notes, rounds } = scene;
  /** @type {Picture} */
  const picture = {
    ...plainPicture(scene, round),
    notes,
    copyable: draft?.task === "guess" || draft?.task === "spare",
    card: scene.advice ? null : cardFor(scene, round),
    lit: scene.advice?.rows,
    kept: scene.guided ? ROOM_FOR_ADVICE : 0,
    line: isAlone(view) ? undefined : lineIn(scene, round),
    stakes: stakesText(scene, round),
    spare: spareIn(scene, round),
    rival: rivalIn(scene),
  };
  const { explained } = state;
  if (
    explained?.round === round.number &&
    explained.row === round.rows.length &&
    !round.ending &&
    scene.task !== "keys"
  ) {
    picture.explained = explained.row;
  }
  if (view.rules.scoring === "track" && round.maker) {
    /** @param {Seat} seat */
    const runner = (seat) => {
      const gained = round.breaker === seat ? (round.score ?? 0) : 0;
      const hole = scoreOf(view, rounds, seat);
      return { hole, from: hole - gained, ghost: round.breaker === seat ? holeInReach(scene, round) : null };
    };
    picture.runners = { blue: runner("blue"), red: runner("red") };
    picture.standings = standings(view, rounds);
  }
  if (!draft) return picture;
  if (draft.task === "spare") picture.clashes = clashesOf(round, draft.pegs);
  else picture.current = draft.row;
  picture.editor = {
    task: draft.task,
    pegs: shownPegs(scene, draft),
    cursor: scene.noting ? state.noteHole : draft.cursor,
    labels: draft.pegs.map((_peg, hole) => holeText(scene, draft, hole)),
    name: { code: _("Your code"), spare: _("Your spare"), guess: _("Your row"), keys: _("Your row") }[draft.task],
  };
  if (draft.task !== "keys" || !round.code) return picture;
  const { miscounts } = state.kept;
  if (miscounts?.place === `${round.number}.${draft.row}` && miscounts.times >= MISCOUNTS_BEFORE_HELP) {
    picture.matches = matches(round.code, round.rows[draft.row - 1].pegs);
  }
  return { ...picture, code: picture.code ?? round.code.map(() => COVERED) };
}

/** The coin toss, an escape, or how the round ended. @param {Scene} scene @param {Round} round @returns {Picture["card"]} */
function cardFor({ view, rounds, draft }, round) {
  const { maker, breaker, score, solved } = round;
  const { rules } = view;
  if (round.ending === "closed") return null;
  if (round.ending && !round.unconfirmed) {
    let title = round.ending === "gave_up" ? _("Given up") : _("Out of rows");
    if (round.ending === "out_of_time") title = _("Out of time");
    if (solved) title = _("Broken in row %(row)s", { row: round.rows.length });
    if (!maker || rules.scoring !== "track") return { seat: breaker, big: solved ? "★" : "✕", title, detail: "" };
    const left = facts.trackLength - scoreOf(view, rounds, breaker);
    const detail =
      left > 0 ? ngettext("%(n)s hole to go", "%(n)s holes to go", left) : overTheLine(view, rounds, round);
    return { seat: breaker, big: `+${score}`, title, detail };
  }
  const filling = draft?.task === "guess" && !same(draft.pegs, draft.start);
  if (maker && hasJustEscaped(round) && !filling) {
    const detail = _("A spare is the code now. Every key is true of it.");
    return { seat: maker, big: _("Escape!"), title: escapeText(view, round), detail };
  }
  const begun = round.rows.length > 0 || filling;
  const hidden = (maker === view.you || view.shared) && round.phase !== "coding";
  if (!maker || round.number > 1 || round.ending || begun || hidden || !view.tossed || rules.turns === "together")
    return null;
  const name = nameOf(view, maker, 14);
  const title = isYou(view, maker) ? _("You hide the first code") : _("%(name)s hides the first code", { name });
  return { seat: maker, big: "", title, detail: _("Coin toss") };
}

/** With equal turns the match goes on, if the other player has had one fewer.
 * @param {View} view @param {Round[]} rounds As far as they have been shown. @param {Round} round */
function overTheLine(view, rounds, { breaker }) {
  const shown = rounds.filter(({ ending }) => ending).map((round) => round.number);
  const owed = view.rounds.find((round) => round.breaker !== breaker && !shown.includes(round.number));
  if (!owed) return _("Over the line!");
  return isYou(view, owed.breaker)
    ? _("Over the line! But turns are equal: you get yours.")
    : _("Over the line! But turns are equal: %(name)s gets one more.", { name: nameOf(view, owed.breaker, 14) });
}
