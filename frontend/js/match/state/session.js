// One page's state of a match: the server's view, the commands that it hasn't answered, and what
// the player is in the middle of. It sets no timer: its owner calls `tick` once `dueAt` has come.

import { same } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { sameRules } from "../../rules/legal.js";
import { unreadLines } from "./chat.js";
import { isHalfFilled } from "./draft.js";
import { DraftSharing } from "./draft-sharing.js";
import { movesAmong } from "./expected.js";
import { outcomeOf } from "./intents.js";
import { Keeper } from "./keeper.js";
import { newsOfOtherBoard, newsSince, seenIn } from "./news.js";
import { onwardFrom } from "./onward.js";
import { Outbox } from "./outbox.js";
import { recapRowMs, seenLive } from "./recap.js";
import { sceneOf, subjectOf } from "./scene.js";
import { withCovers } from "./sight.js";
import { ENDINGS, ownMoves, reasonFor, undoneText } from "./undone.js";

const RESEND_MS = 1500;
const COMPUTERS_ROW_MS = 1200;
const GATHER_DRAFT_MS = 80;
const REST_MS = 450;
const PALETTE_REST_MS = 900;
/** @type {ErrorReply["code"][]} */
const PASSING = ["unavailable", "rate_limited"];

/**
 * @typedef {object} Surroundings
 * @property {Store} storage
 * @property {(command: Pending) => void} transmit
 * @property {(event: Happening) => void} emit
 * @property {() => number} now
 * @property {() => number} random From 0 to 1.
 */

export class Session {
  #keeper;
  #outbox;
  #due = {
    resend: Infinity,
    row: Infinity,
    draft: Infinity,
    clock: Infinity,
    rest: Infinity,
    late: Infinity,
    away: Infinity,
    claim: Infinity,
    onward: Infinity,
    tie: Infinity,
  };
  #sharing = new DraftSharing();
  #mayTakeKeysAt = 0;
  #paletteRestsUntil = 0;
  /** @type {Seen | null} */
  #seen = null;

  /** @param {MatchView} view @param {Preferences} preferences @param {Surroundings} surroundings */
  constructor(view, preferences, surroundings) {
    this.surroundings = surroundings;
    this.#keeper = new Keeper(surroundings.storage, () => this.state.view);
    this.#outbox = new Outbox(this.#keeper, (pending) => this.#set({ pending }));
    /** @type {State} */
    this.state = {
      view: withCovers(view),
      viewAt: surroundings.now(),
      timeAt: surroundings.now(),
      timeKnown: true,
      online: null,
      onlineAt: 0,
      hidden: [],
      lastSeen: {},
      link: "connecting",
      trouble: "",
      pending: [],
      kept: {},
      preferences,
      openedFinished: false,
      earlierRules: null,
      joining: false,
      friendName: "",
      nickname: "",
      outOfSight: false,
      chosen: 0,
      watched: 0,
      noting: false,
      noteHole: -1,
      explained: null,
      complaint: null,
      restsUntil: 0,
      rematchNews: "",
      meters: {},
      friendsDraft: null,
      chat: [],
      earlierChat: [],
      earlierRead: {},
      newRelease: "",
      ownRequest: null,
      newcomers: [],
    };
    this.#load();
    // Someone who opens a finished match wants its result, unless they were following it here.
    const followed = view.rematch === null && this.state.kept["moved-on"] !== undefined;
    this.state.openedFinished = view.phase === "over" && !followed;
    this.#seen = this.state.kept.seen ?? null;
    /** @type {Scene} */
    this.scene = sceneOf(this.state, surroundings.now());
    this.#settle(false);
  }

  get dueAt() {
    return Math.min(...Object.values(this.#due));
  }

  /** Another tab, or this one's settings, changed what is stored. @param {Preferences} preferences */
  reload(preferences) {
    this.#set({ preferences });
    this.#load();
    this.#settle(true);
  }

  /** @param {Link} link */
  linked(link) {
    if (link === this.state.link) return;
    this.#set({ link, online: link === "open" ? this.state.online : null });
    if (link !== "open" && link !== "connecting") this.#set({ timeKnown: false });
    this.#outbox.countAllAsUnsent();
    this.#sharing.forget();
    if (link === "open") this.#transmitPending();
    this.#settle(false);
  }

  /** The server is slow to answer, and may have stopped, as its clocks then do. */
  doubtTime() {
    this.#set({ timeKnown: false });
    this.#settle(false);
  }

  /** @param {ServerMessage} message */
  receive(message) {
    const { state } = this;
    const { type } = message;
    let ownDoing = false;
    if (type === "state") this.#see(withCovers(message));
    else if (type === "clocks") this.#setClocks(message);
    else if (type === "presence") this.#count(message);
    else if (type === "ok" || type === "error") ownDoing = this.#answered(message);
    else if (type === "draft") this.#set({ friendsDraft: message });
    else if (type === "hint") this.#set({ hint: message });
    else if (type === "own_request") this.#set({ ownRequest: message });
    else if (type === "newcomers") this.#set({ newcomers: message.ids });
    else if (type === "draft_wanted") this.#sharing.forget();
    else if (type === "chat_log") this.#set({ chat: message.messages });
    else if (type === "chat") this.#hear(message);
    else if (type === "earlier_chat") this.#hearEarlier(message);
    else if (type === "new_release") this.#set({ newRelease: message.id });
    else if (type === "meter" && message.left.length >= (state.meters[message.round]?.length ?? 0)) {
      this.#set({ meters: { ...state.meters, [message.round]: message.left } });
    }
    this.#settle(ownDoing);
  }

  /** What a press of the main button means.
   * @param {number} [at] When the finger came down, which a busy phone tells late. @returns {Intent | null} */
  press(at = this.surroundings.now()) {
    if (at < this.state.restsUntil) return null;
    const { intent, why } = this.scene.main;
    if (!intent && why) this.#complain(why);
    return intent;
  }

  /** @param {Intent} intent */
  act(intent) {
    if (intent.do === "dismiss") return this.keep({ undone: "" });
    if (intent.do === "read-chat") return this.#readChat();
    if (intent.do === "carry-message") return this.#carryMessage();
    if (intent.do === "choose" && this.surroundings.now() < this.#paletteRestsUntil) return;
    const { say, complain, ...changes } = outcomeOf(this.scene, intent, this.surroundings.random);
    this.#apply(changes);
    this.#settle(true);
    if (say) this.surroundings.emit({ type: "say", text: say });
    if (complain) this.#complain(complain);
  }

  /** @param {Outcome} outcome */
  #apply({ state, keep, send = [] }) {
    this.#set({ ...state, complaint: null, restsUntil: 0 });
    this.#keep(keep ?? {});
    for (const command of send) this.#send(command);
  }

  /** @param {Partial<Kept>} values */
  keep(values) {
    this.#keep(values);
    this.#settle(true);
  }

  /** @param {Partial<Kept>} values */
  #keep(values) {
    this.#set({ kept: { ...this.state.kept, ...values } });
    for (const [name, value] of Object.entries(values)) this.#keeper.remember(name, value);
  }

  tick() {
    const now = this.surroundings.now();
    const { held, keysDue } = sceneOf(this.state, now);
    const ripe = (/** @type {"resend" | "row" | "draft" | "clock" | "onward"} */ name) => {
      if (now < this.#due[name]) return false;
      this.#due[name] = Infinity;
      return true;
    };
    if (ripe("resend")) this.#transmitPending();
    if (ripe("row") && held) this.#keep({ paced: { round: held.number, rows: held.rows.length + 1 } });
    if (ripe("draft")) this.#sharing.send(this.scene, this.surroundings.transmit);
    const onward = ripe("onward") && onwardFrom(this.scene);
    if (onward) this.#apply(outcomeOf(this.scene, onward.intent, this.surroundings.random));
    if (ripe("clock") && keysDue?.automatic && keysDue.inMs <= 0 && now >= this.#mayTakeKeysAt) {
      this.#send({ type: "auto_keys", round: keysDue.round });
    }
    this.#settle(false);
  }

  /** @param {Partial<State>} changes */
  #set(changes) {
    this.state = { ...this.state, ...changes };
  }

  #load() {
    this.#set({ kept: { ...this.state.kept, ...this.#keeper.recallAll() } });
    this.#outbox.load();
  }

  /** @param {View} view */
  #see(view) {
    const old = this.state.view;
    // While joining, the old spectator's socket may show the seat as taken before the join's reply arrives.
    if (this.state.joining && !view.you) return;
    const now = this.surroundings.now();
    this.#set({ view, viewAt: now, timeAt: now, timeKnown: true, trouble: "" });
    if (!sameRules(view.rules, old.rules)) this.#set({ earlierRules: old.rules });
    if (view.you !== old.you) this.#load();
    this.#keep(seenLive(old, this.state));
  }

  /** @param {Clocks} clocks */
  #setClocks({ version, rounds: times }) {
    const { view } = this.state;
    const rounds = view.rounds.map((round) => ({ ...round, ...times.find(({ number }) => number === round.number) }));
    if (version !== view.version) return;
    this.#set({ view: { ...view, rounds }, timeAt: this.surroundings.now(), timeKnown: true });
  }

  /** @param {Presence} presence */
  #count({ online, hidden = [], last_seen: lastSeen = {} }) {
    this.#set({ online, hidden, lastSeen, onlineAt: this.surroundings.now() });
  }

  /** @param {ChatLine} line */
  #hear(line) {
    const { chat } = this.state;
    if (chat.some(({ number }) => number === line.number)) return;
    this.#set({ chat: [...chat, line].sort((a, b) => a.number - b.number) });
    this.surroundings.emit({ type: "heard", line });
  }

  /** @param {EarlierChat} earlier */
  #hearEarlier({ messages }) {
    const marks = messages.map(({ match }) => [match, this.#keeper.recall("read", match)]);
    this.#set({ earlierChat: messages, earlierRead: Object.fromEntries(marks) });
  }

  #readChat() {
    const latest = Object.fromEntries(unreadLines(this.state).map(({ match, number }) => [match, number]));
    const { [this.state.view.id]: read = this.state.kept.read, ...earlier } = latest;
    for (const [match, number] of Object.entries(earlier)) this.#keeper.remember("read", number, match);
    this.#set({ earlierRead: { ...this.state.earlierRead, ...earlier } });
    this.keep({ read });
  }

  /** A half-typed message goes along to the rematch. */
  #carryMessage() {
    const { view, kept } = this.state;
    if (!view.rematch || !kept.message) return;
    this.#keeper.remember("message", kept.message, view.rematch);
    this.keep({ message: null });
  }

  /** @param {string} text */
  #complain(text) {
    this.#set({ complaint: { about: subjectOf(this.scene), text } });
    this.#settle(true);
    this.surroundings.emit({ type: "complaint", text });
  }

  /** @param {Command} command */
  #send(command) {
    if (this.state.kept.undone) this.#keep({ undone: "" });
    if (ENDINGS.includes(command.type)) this.#keep({ "ended-after": ownMoves(this.scene.view) });
    const ref = this.surroundings.random().toString(36).slice(2);
    this.#outbox.add({ ...command, ref });
    this.#transmitPending();
  }

  #transmitPending() {
    this.#due.resend = Infinity;
    if (this.state.link !== "open") return;
    this.#dropOvertakenEndings();
    this.#outbox.flush(this.state.view.version, this.surroundings.transmit);
  }

  /** A resignation that waited here must not end a match that the player has gone on with on another device. */
  #dropOvertakenEndings() {
    const { view, pending, kept } = this.state;
    if (view.phase !== "playing" || ownMoves(view) <= (kept["ended-after"] ?? Infinity)) return;
    const ending = pending.filter(({ type }) => ENDINGS.includes(type)).pop();
    if (!ending) return;
    this.#outbox.remove(({ type }) => ENDINGS.includes(type));
    this.#keep({ undone: undoneText(ending, _("You have played on since.")) });
  }

  /** Returns whether the reply removed a pending command. @param {OkReply | ErrorReply} reply */
  #answered(reply) {
    const { pending, link, view } = this.state;
    const error = reply.type === "error" ? reply : null;
    const passing = error && PASSING.includes(error.code);
    const command = pending.find(({ ref }) => ref === reply.ref);
    if (passing || link !== "open") this.#set({ trouble: error?.message ?? "" });
    else if (command || !pending.length) this.#set({ trouble: "" });
    if (error?.code === "unavailable") this.#set({ timeKnown: false });
    this.#outbox.countAsUnsent(reply.ref);
    if (!command || passing) return false;
    this.#outbox.remove(({ ref }) => ref === command.ref);
    if (!error) return true;
    const askedForKeys = command.type === "auto_keys" && view.rounds[command.round - 1]?.breaker === view.you;
    const undone = undoneText(command, reasonFor(command, error, view));
    // The server may disagree on the time or on who is away, so retry later and show no error.
    if (askedForKeys) this.#mayTakeKeysAt = this.surroundings.now() + RESEND_MS;
    else {
      if (undone) this.#keep({ undone });
      this.surroundings.emit({ type: "refused", command, text: undone ? "" : error.message });
    }
    return true;
  }

  /** Work out the scene after any event, and all that follows from it. @param {boolean} ownDoing */
  #settle(ownDoing) {
    const now = this.surroundings.now();
    const before = this.scene;
    const scene = sceneOf(this.state, now);
    const { view, round, main } = scene;
    if (view.you && view.phase !== "over" && this.state.kept["moved-on"] === undefined) this.#keep({ "moved-on": 0 });
    // Keep showing this board, so that the other player's move can't switch boards in mid-tap.
    if (view.you && round) this.#set({ chosen: round.number });
    // Deselect the hole for notes, since another round may have fewer holes.
    if (round?.number !== before.round?.number) this.#set({ noteHole: -1 });
    // If the main button changed by itself, ignore presses briefly: they were meant for the old action.
    if (!ownDoing && before.main.intent && main.intent && !same(before.main.intent, main.intent)) {
      this.#set({ restsUntil: now + REST_MS });
    }
    // Likewise when the keys take the place of the colours, under a finger that was filling a spare.
    const filling = before.draft?.task === "spare" && isHalfFilled(before.draft);
    if (filling && scene.task === "keys") this.#paletteRestsUntil = now + PALETTE_REST_MS;
    this.#explainKeys(scene);
    this.#tell(before, scene, ownDoing);
    this.scene = sceneOf(this.state, now);
    this.#plan(now);
  }

  /** Explains the keys in words, the first time that this browser shows any. @param {Scene} scene */
  #explainKeys({ view, round, task }) {
    if (this.state.preferences.knowsKeys || !round?.rows.length || task === "keys") return;
    this.#set({ explained: { round: round.number, row: round.rows.length } });
    if (round.rows.at(-1)?.black === null) return;
    this.#set({ preferences: { ...this.state.preferences, knowsKeys: true } });
    // Not stored for spectators: a page opened by a `#seat=` link is one briefly, and its player would miss it.
    if (view.you) this.surroundings.emit({ type: "prefer", changes: { knowsKeys: true } });
  }

  /** @param {Scene} before @param {Scene} scene @param {boolean} ownDoing */
  #tell(before, scene, ownDoing) {
    const { emit } = this.surroundings;
    const seen = seenIn(scene);
    const news = this.#seen ? newsSince(this.#seen, scene, ownDoing) : "";
    if (this.#seen?.offering && !seen.offering) this.#set({ rematchNews: news });
    if (news && (scene.screen !== "result" || scene.offer)) emit({ type: "news", text: news });
    if (scene.view.you && !same(seen, this.#seen)) this.#keep({ seen });
    this.#seen = seen;
    const beside = newsOfOtherBoard(before, scene);
    if (beside) emit({ type: "other-board", text: beside, ended: Boolean(scene.second?.ending) });
    if (!ownDoing && scene.calls.some((call) => !before.calls.includes(call))) {
      // While a move is pending, this view may be its result (views precede replies), so don't alert.
      if (!movesAmong(this.state.pending).length) emit({ type: "called" });
    }
  }

  /** @param {number} now */
  #plan(now) {
    const { held, recap, keysDue, lateIn, absence, claims, tieBreak, state } = this.scene;
    const due = this.#due;
    const open = state.link === "open";
    const unsent = open && this.#outbox.unsent.length > 0;
    due.resend = unsent ? Math.min(due.resend, now + RESEND_MS) : Infinity;
    due.rest = this.scene.resting ? state.restsUntil : Infinity;
    due.late = lateIn > 0 ? now + lateIn : Infinity;
    due.away = now + (absence?.changesIn ?? Infinity);
    due.claim = now + claims.changesIn;
    due.tie = tieBreak && tieBreak > 0 ? now + (tieBreak % 1000 || 1000) : Infinity;
    const onward = onwardFrom(this.scene);
    due.onward = onward ? Math.min(due.onward, now + onward.afterMs) : Infinity;
    const rowMs = recap ? recapRowMs(recap) : COMPUTERS_ROW_MS;
    due.row = held && !(recap && state.outOfSight) ? Math.min(due.row, now + rowMs) : Infinity;
    due.draft = open && this.#sharing.isBehind(this.scene) ? Math.min(due.draft, now + GATHER_DRAFT_MS) : Infinity;
    if (keysDue && keysDue.inMs > 0) due.clock = now + (keysDue.inMs % 1000 || 1000);
    else due.clock = keysDue?.automatic ? Math.max(now, this.#mayTakeKeysAt) : Infinity;
  }
}
