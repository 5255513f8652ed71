// What this player sees and can do, as a pure function of the state and the time.

import { facts, isAlone, isComputer, isWithPerson, other, SEATS, same } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { sameRules } from "../../rules/legal.js";
import { claimIntent, claimsIn, lapseIntent, withClaims } from "./claims.js";
import { draftOf, notesOf } from "./draft.js";
import { expectedView, movesAmong } from "./expected.js";
import { cancelIntent, lobbyPrompt, resultPrompt } from "./match-prompt.js";
import { breaksFirst, recapIn, restingBoard } from "./recap.js";
import { roundPrompt } from "./round-prompt.js";
import { seatNotice } from "./seat-back.js";
import { heldBack, mostPressing, roundsInSight, taskIn, toMove } from "./sight.js";
import { tieBreakIn } from "./stakes.js";
import { nameOf } from "./wording.js";

/** A friend who has been away for less may only be reloading, so keys don't turn automatic yet. */
const RELOAD_MS = 2000;
const MINUTE_MS = 60_000;
/** The computer normally moves within a second. */
const LATE_MS = 5000;

/** @param {State} state @param {number} now @returns {Scene} */
export function sceneOf(state, now) {
  const sight = sightOf(state, now);
  const prompts = { lobby: lobbyPrompt, play: roundPrompt, result: resultPrompt };
  const prompt = withClaims(sight, prompts[sight.screen](sight));
  const plain = {
    ...sight,
    ...prompt,
    exits: exitsOf(sight),
    notice: noticeOf(sight),
    resting: now < state.restsUntil,
  };
  const scene = state.asAttempt?.(plain) ?? state.coach?.advise(plain) ?? plain;
  const { complaint } = state;
  return complaint?.about === subjectOf(scene) ? { ...scene, status: complaint.text, tone: "urgent" } : scene;
}

/** A complaint shows for as long as this stays the same. @param {Scene} scene */
export function subjectOf({ draft, main }) {
  return JSON.stringify([draft, main.label]);
}

/** Whether the scene has a button for this. @param {Scene} scene @param {Intent} intent */
export function offers({ main, tools, notice, exits }, intent) {
  const buttons = [main, ...tools, notice?.action].map((action) => action?.intent);
  return [...buttons, ...Object.values(exits)].some((offered) => same(offered, intent));
}

/** @param {State} state @param {number} now @returns {Sight} */
function sightOf(state, now) {
  const expected = state.link === "removed" ? emptied(state.view) : expectedView(state.view, state.pending);
  const view = state.nickname ? { ...expected, nickname: state.nickname } : expected;
  const { you } = view;
  const inSight = roundsInSight(view, state);
  const recap = recapIn(view, state);
  const chosen = inSight.find(({ number }) => number === (recap?.number ?? state.chosen));
  const round = chosen ?? restingBoard(state, inSight) ?? mostPressing(inSight, you, breaksFirst(state)) ?? null;
  const task = round ? taskIn(round, you) : "watch";
  const curtain = view.shared && task === "guess" && !round?.rows.length && state.kept.passed !== round?.number;
  const edits = round && !curtain && task !== "watch" && task !== "end";
  const draft = edits ? draftOf(task, round, state.kept) : null;
  const rounds = round ? [...view.rounds.slice(0, inSight[0].number - 1), ...inSight] : view.rounds;
  const held = heldBack(view, inSight) ?? null;
  const offer = offerIn(view);
  const online = state.link === "open" ? state.online : null;
  const away =
    online && !view.shared ? SEATS.filter((seat) => !online.includes(seat) || state.hidden.includes(seat)) : [];
  return {
    state,
    view,
    screen: round ? "play" : view.phase === "lobby" ? "lobby" : "result",
    rounds,
    inSight,
    round,
    second: inSight.find((each) => each !== round) ?? null,
    held,
    recap,
    task,
    // After the last row there is no next one to fill.
    draft: draft && draft.row <= draft.rules.rows ? draft : null,
    notes: round && task === "guess" ? notesOf(round, state.kept) : null,
    noting: state.noting && task === "guess",
    offer,
    // While rows are being revealed, a call from a later round would give their result away.
    calls: callsFor(view, held ? rounds : view.rounds, offer),
    away,
    absence: you && view.kind.apart && away.includes(other(you)) ? absenceOf(state, other(you), now) : null,
    lateIn: online && round && !held && isComputer(view, toMove(round)) ? state.viewAt + LATE_MS - now : Infinity,
    keysDue: keysDue(state, view, online, now),
    claims: claimsIn(state, view, now),
    tieBreak: tieBreakIn(state, view, round, now),
    curtain,
  };
}

/** What is left of a match that the server has removed. @param {View} view @returns {View} */
function emptied(view) {
  const unanswered = { rematch: null, rematch_offers: {}, calling_off: null, returning: null };
  const { blue, red } = view.players;
  const nameless = { ...view, players: { blue: blue && { ...blue, name: "" }, red: red && { ...red, name: "" } } };
  return { ...nameless, ...unanswered, you: null, phase: "over", winner: "nobody", ending: "cancelled", rounds: [] };
}

/** @param {State} state @param {Seat} friend @param {number} now @returns {Absence} */
function absenceOf({ lastSeen, onlineAt, viewAt }, friend, now) {
  const seconds = lastSeen[friend];
  const ms = seconds === undefined ? null : 1000 * seconds + now - onlineAt;
  const settlesIn = Math.max(onlineAt, viewAt) + RELOAD_MS - now;
  const nextMinute = ms === null ? Infinity : MINUTE_MS - (ms % MINUTE_MS);
  return {
    minutes: Math.floor((ms ?? 0) / MINUTE_MS),
    settled: settlesIn <= 0,
    changesIn: settlesIn > 0 ? settlesIn : nextMinute,
  };
}

/** Whether a nudge makes sense: the friend owes something, and this player doesn't. @param {Sight} sight */
export function awaitsFriend({ view, calls }) {
  const { you, kind, phase, players } = view;
  return Boolean(you && kind.apart && phase !== "over" && players.blue && players.red && !calls.length);
}

/** Whether to offer notifications: the player can only wait, for a friend who isn't there.
 * @param {Sight} sight */
export function awaitsAbsentFriend({ view, absence, calls, offer, round, draft }) {
  if (!absence || calls.length) return false;
  if (view.phase === "lobby") return true;
  if (!round) return absence.settled && offer?.by === view.you;
  // With the palette in the dock, the offer stands on the board, and must cover no row, nor the spare.
  return absence.settled && view.phase === "playing" && !(draft && (round.rows.length || draft.task === "spare"));
}

/** The rematch offer to show: the later one, if both players have made one.
 * @param {View} view @returns {Offer | null} */
function offerIn(view) {
  const { rematch, rematch_offers: asked } = view;
  const [by, rules] = Object.entries(asked).at(-1) ?? [];
  if (!rules || rematch) return null;
  const seat = /** @type {Seat} */ (by);
  const theirs = asked[other(seat)];
  return { by: seat, rules, agreed: !isWithPerson(view) || Boolean(theirs && sameRules(theirs, rules)) };
}

/** An id for each thing that waits for this player.
 * @param {View} view @param {Round[]} rounds @param {Offer | null} offer */
function callsFor({ you, phase, players, proposal, calling_off: asking }, rounds, offer) {
  if (!you) return [];
  if (offer) return offer.by === you || offer.agreed ? [] : [JSON.stringify(offer)];
  if (phase === "lobby") return players[you]?.agreed ? [] : [`proposal ${proposal}`];
  const owed = rounds.filter((round) => toMove(round) === you).map(({ number, rows }) => `${number}.${rows.length}`);
  return asking === other(you) ? [...owed, "call-off"] : owed;
}

/** When the breaker may have the server count a waiting row's keys. If `automatic`, the page asks by itself.
 * @param {State} state @param {View} view @param {Seat[] | null} online @param {number} now */
function keysDue({ viewAt, onlineAt }, { you, rounds, calling_off: asking }, online, now) {
  const round = rounds.find(({ breaker, phase, waited }) => breaker === you && phase === "keying" && waited !== null);
  if (!round?.maker || !online) return null;
  const sentAt = viewAt - 1000 * (round.waited ?? 0);
  // Taking the keys is a move, and would withdraw a request to call off that nobody has answered.
  const automatic = !online.includes(round.maker) && !asking;
  const at = automatic
    ? Math.max(sentAt + 1000 * facts.patienceWhenAway, onlineAt + RELOAD_MS)
    : sentAt + 1000 * facts.patience;
  return { round: round.number, automatic, inMs: at - now };
}

/** The ways out of a round or a match that are open now. @param {Sight} sight @returns {Scene["exits"]} */
function exitsOf(sight) {
  const { view, inSight } = sight;
  const { you, phase } = view;
  if (you && phase === "lobby" && !view.players[other(you)]) {
    return { editRules: { do: "edit-rules" }, cancel: cancelIntent(view) };
  }
  if (!you || phase !== "playing") return {};
  const attempt = inSight.find(
    ({ breaker, phase, rows, rules }) =>
      breaker === you && ["guessing", "keying"].includes(phase) && rows.length < rules.rows,
  );
  /** @type {Scene["exits"]} */
  const exits = {};
  if (attempt) {
    const ask = {
      question: `${_("Give up this round and see the code?")} ${costOfGivingUp(view, attempt)}`,
      yes: _("Give up"),
    };
    exits.giveUp = { do: "send", command: { type: "give_up", round: attempt.number }, ask };
  }
  /** @type {Command} */
  const command = { type: "call_off" };
  if (isAlone(view)) {
    const ask = { question: _("Drop this game? It won’t count as a loss."), yes: _("Drop the game") };
    return { ...exits, drop: { do: "send", command, ask } };
  }
  const ask = { question: _("Resign, and lose the whole match?"), yes: _("Resign") };
  if (view.shared) for (const seat of SEATS) exits[seat] = { do: "send", command: { type: "resign", seat }, ask };
  else exits.resign = { do: "send", command: { type: "resign" }, ask };
  if (sight.claims.yours === 0) exits.claim = claimIntent(sight);
  if (view.may_lapse) exits.lapse = lapseIntent();
  if (!isWithPerson(view)) {
    exits.callOff = {
      do: "send",
      command,
      ask: { question: _("Call the match off? Nobody wins."), yes: _("Call it off") },
    };
  } else if (!view.calling_off) {
    exits.askToCallOff = { do: "send", command };
  }
  return exits;
}

/** @param {View} view @param {Round} round */
function costOfGivingUp(view, { rules }) {
  if (isAlone(view)) return view.practice ? "" : _("It counts as a loss.");
  if (rules.scoring === "track") return _("Your peg won’t move this round.");
  return _("It counts as all your rows and one more: %(rows)s.", { rows: rules.rows + 1 });
}

/** The banner under the top bar: connection trouble, a command that didn't count, or a question to answer.
 * @param {Sight} sight @returns {Scene["notice"]} */
function noticeOf({ state, view, round }) {
  const { link, trouble } = state;
  if (link === "removed") return null;
  if (trouble) return { text: trouble };
  if (link === "blocked") return { text: _("The server answers, but a proxy or this network blocks its WebSocket.") };
  if (link === "lost") {
    // The status line already reports an unsent move on the large board.
    const unsent = movesAmong(state.pending).length > 0 && !round?.unconfirmed;
    if (view.rules.clock && view.phase !== "over") return { text: _("Reconnecting… The clock may be running.") };
    return { text: unsent ? _("Reconnecting… Your move will be sent then.") : _("Reconnecting… Your match is safe.") };
  }
  if (state.kept.undone) return { text: state.kept.undone, action: { label: _("OK"), intent: { do: "dismiss" } } };
  const { you, calling_off: asking } = view;
  if (!you || !asking) return seatNotice({ state, view });
  /** @type {Intent} */
  const playOn = { do: "send", command: { type: "play_on" } };
  if (asking === you) {
    return { text: _("You asked to call the match off."), action: { label: _("Withdraw"), intent: playOn } };
  }
  const text = _("%(name)s asks to call the match off.", { name: nameOf(view, asking, 12) });
  const ask = {
    question: `${text} ${_("Nobody would win.")}`,
    yes: _("Call it off"),
    no: _("Play on"),
    otherwise: playOn,
  };
  return { text, action: { label: _("Answer"), intent: { do: "send", command: { type: "call_off" }, ask } } };
}
