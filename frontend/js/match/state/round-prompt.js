// The status line and the main button during a round. They are always decided together,
// so that they can't disagree about whose move it is.

import { facts, isAlone, OPEN, SEATS, same } from "../../lib/facts.js";
import { _, ago, ngettext } from "../../lib/i18n.js";
import { codeFlaw, count, guessFlaw } from "../../rules/legal.js";
import { lapseIntent } from "./claims.js";
import { closed, commandFor } from "./draft.js";
import { escapeText, hasJustEscaped, isAboutToBreak, spareButton } from "./maker.js";
import { ownMatch } from "./match-prompt.js";
import { breaksFirst, isVisitOver } from "./recap.js";
import { extrasFor, isPinned, toolsFor } from "./round-tools.js";
import { toMove } from "./sight.js";
import { LONGEST_NAME, nameOf, outcome, scoreOf, verdict } from "./wording.js";

const LONGEST_NAME_ON_BUTTON = 9;

/** @typedef {Pick<Prompt, "status" | "tone" | "main">} Call */

/** @param {View} view @param {Seat | null} seat */
function named(view, seat) {
  return { name: nameOf(view, seat, LONGEST_NAME) };
}

/** A main button that can't be pressed, and says why. @param {string} label @param {string} [why] @returns {Action} */
function idle(label, why) {
  return { label, intent: null, why };
}

/** @param {Sight} sight @returns {Prompt} */
export function roundPrompt(sight) {
  const { view, rounds, noting } = sight;
  const round = /** @type {Round} */ (sight.round);
  const tools = toolsFor(sight, round);
  if (sight.curtain) {
    const main = { label: _("I’m %(name)s", named(view, view.you)), intent: { do: "take-device" } };
    return {
      status: _("Pass to %(name)s", { name: nameOf(view, view.you) }),
      tone: "calling",
      main,
      tools,
      extras: [],
    };
  }
  if (sight.recap) return { ...recapCall(sight, round), tools: [], extras: [] };
  const plain = callFor(sight, round);
  const call = sight.draft?.task === "spare" ? withSpare(plain, spareButton(sight, round, sight.draft)) : plain;
  const finishing =
    view.rules.scoring === "track" && SEATS.some((seat) => scoreOf(view, rounds, seat) >= facts.trackLength);
  let status = finishing && round.phase !== "over" ? `${_("Last round!")} ${call.status}` : call.status;
  const isNews = hasJustEscaped(round) && !isAboutToBreak(sight, round) && !sight.away.includes(round.breaker);
  // Beside the switch between two boards there is less room.
  if (isNews) status = `${sight.second ? _("Escape!") : escapeText(view, round)} ${status}`;
  if (noting && call.main.intent?.do !== "look") {
    status = call.tone ? `${_("Your move")} · ${notesHint(sight)}` : notesHint(sight);
  }
  return { ...call, status, tools, extras: extrasFor(sight, round) };
}

/** @param {Sight} sight @param {Round} round @returns {Call} */
function recapCall({ view, held, calls }, round) {
  const who = named(view, round.breaker);
  if (held) {
    const main = { label: _("Skip ahead"), intent: { do: "skip" } };
    return { status: _("Replay: how %(name)s did on your code", who), tone: "", main };
  }
  const main = { label: _("Continue"), intent: { do: "end-recap" }, ...(calls.length && { note: _("Your move") }) };
  return { status: outcome(view, round, LONGEST_NAME), tone: calls.length ? "calling" : "", main };
}

/** Keeping a spare comes first. Any other thing to press keeps its place, and says how the spare stands.
 * @param {Call} call @param {ReturnType<typeof spareButton>} spare @returns {Call} */
function withSpare(call, spare) {
  return {
    ...call,
    main: spare.intent || !call.main.intent ? spare : { ...call.main, note: spare.aside ?? spare.label },
  };
}

/** @param {Sight} sight */
function notesHint(sight) {
  const hole = sight.state.noteHole + 1;
  if (!hole) return _("Tap a colour for ✕, again for ✓. Or tap a hole.");
  if (isPinned(sight)) return _("Pinned: this peg carries into the next rows.");
  return _("Tap colours that can’t be in hole %(hole)s, or pin its peg.", { hole });
}

/** @param {Sight} sight @param {Round} round @returns {Call} */
function callFor(sight, round) {
  const { view, second, draft } = sight;
  const { you } = view;
  const here = you !== null && toMove(round) === you;
  // A computer doesn't mind waiting until the player has broken their own code.
  const there = you !== null && second && toMove(second) === you && !(here && second.paused) ? second : null;
  // Until the player starts a guess, lead them to the other board, where the friend is waiting.
  const untouched = draft?.task === "guess" && same(draft.pegs, draft.start) && !sight.noting;
  const yields = untouched && !breaksFirst(sight.state);
  if (there && (!here || yields)) {
    const story = round.ending && !round.unconfirmed ? `${outcome(view, round, LONGEST_NAME)} ` : "";
    /** @type {Action} */
    const main = { label: errandTo(view, there), intent: { do: "look", round: there.number } };
    const move = there.breaker === you ? _("Your move, on your own board") : yourMove(view, there);
    return { status: story + move, tone: "calling", main };
  }
  if (here && round.paused) {
    return {
      status: yourMove(view, round),
      tone: "calling",
      main: { label: _("Next row"), intent: { do: "next-row" } },
    };
  }
  if (here && draft) {
    const keepsWaiting = there?.maker === you && !breaksFirst(sight.state);
    const also = keepsWaiting ? ` · ${_("%(name)s is waiting", named(view, there.breaker))}` : "";
    return { status: yourMove(view, round) + also, tone: "calling", main: sendButton(round, draft) };
  }
  return round.ending ? endOfRound(sight, round) : waitingIn(sight, round);
}

/** @param {View} view @param {Round} round */
function yourMove(view, { phase, rows, maker, breaker, rules, paused }) {
  if (paused) return _("Your move: let %(name)s play row %(row)s", { ...named(view, breaker), row: rows.length + 1 });
  if (phase === "coding" && view.shared) {
    return _("%(name)s hides a code. %(other)s looks away!", {
      ...named(view, maker),
      other: named(view, breaker).name,
    });
  }
  if (phase === "coding") return _("Your move: hide a code");
  if (phase === "keying")
    return _("Your move: answer %(name)s’s row %(row)s", { ...named(view, breaker), row: rows.length });
  const at = { row: rows.length + 1, rows: rules.rows };
  return at.row === at.rows ? _("Your move: the last row!") : _("Your move: row %(row)s of %(rows)s", at);
}

/** @param {View} view @param {Round} round */
function errandTo(view, { phase, breaker, paused }) {
  if (paused) return _("Go to the other board");
  if (phase === "coding") return _("Hide your code");
  return phase === "keying" ? _("Answer %(name)s", named(view, breaker)) : _("Go to your row");
}

/** @param {Round} round @param {Draft} draft @returns {Action} */
function sendButton(round, draft) {
  const { task, pegs, row, rules } = draft;
  const open = count(pegs, OPEN);
  /** @type {Intent} */
  const intent = { do: "submit", command: commandFor(draft) };
  // An empty tray is the answer only rarely, and must not look like the next thing to press.
  if (task === "keys" && open === pegs.length) return { label: _("Send: no keys"), intent, quiet: true };
  if (task === "keys") return { label: _("Send keys"), intent };
  const sent = closed(pegs);
  const flaw = task === "code" ? codeFlaw(rules, pegs) : guessFlaw(rules, sent, row);
  const partial = task === "guess" && rules.partial_rows && !flaw;
  if (task === "code" && flaw && count(pegs, null) < pegs.length) {
    return idle(rules.max_same === 1 ? _("A colour repeats") : _("Too many of one colour"), flaw);
  }
  if (open && !partial) {
    const label = ngettext("%(n)s hole to fill", "%(n)s holes to fill", open);
    if (task === "code" || !rules.partial_rows)
      return idle(label, ngettext("Fill %(n)s more hole.", "Fill %(n)s more holes.", open));
    return idle(row < rules.rows ? _("Place a peg") : label, flaw);
  }
  if (flaw) return idle(_("Place a peg"), flaw);
  if (task === "code") return { label: _("Hide the code"), intent };
  const earlier = round.rows.findIndex((played) => same(played.pegs, sent)) + 1;
  if (earlier) {
    const question = _("You played this in row %(row)s already. Send it again?", { row: earlier });
    intent.ask = { question, yes: _("Send it again") };
  }
  const label = open ? ngettext("Send with %(n)s empty hole", "Send with %(n)s empty holes", open) : _("Send row");
  return { label, intent };
}

/** @param {Sight} sight @returns {Call} */
function sending({ state }) {
  const status = state.link === "open" ? _("Sending…") : _("Your move will be sent when the connection is back.");
  return { status, tone: "", main: idle(_("Sending…")) };
}

/** @param {Sight} sight @param {Round} round @returns {Call} */
function waitingIn(sight, round) {
  const { view, keysDue, held } = sight;
  if (round.unconfirmed) return sending(sight);
  const mover = /** @type {Seat} */ (toMove(round));
  const who = { ...named(view, mover), row: round.rows.length + 1, rows: round.rules.rows };
  const briefly = { name: nameOf(view, mover, LONGEST_NAME_ON_BUTTON) };
  const away = sight.away.includes(mover);
  let status = _("%(name)s is working on row %(row)s of %(rows)s…", who);
  if (round.phase === "coding") status = _("%(name)s is hiding a code…", who);
  if (round.phase === "coding" && sight.notes) status = _("%(name)s is hiding a code. Fill your first row!", who);
  if (round.phase === "keying") status = _("%(name)s is placing the keys…", who);
  if (round.paused) status = _("%(name)s is thinking of a spare code…", who);
  if (sight.lateIn <= 0) status = _("The computer is taking longer than usual.");
  if (away) status = _("Waiting for %(name)s, who is away. The match will keep.", who);
  if (away && view.rules.clock) status = _("Waiting for %(name)s, who is away.", who);
  if (away && sight.absence?.minutes) {
    status = _("Waiting for %(name)s, last seen %(ago)s.", { ...who, ago: ago(sight.absence.minutes, "long") });
  }
  if (isVisitOver(sight)) status = _("That’s all for now. %(name)s is next.", who);
  if (keysDue?.round === round.number && keysDue.automatic)
    status = _("%(name)s is away, so your keys will be counted for you.", who);
  let main = view.you ? idle(_("Waiting for %(name)s", briefly)) : ownMatch();
  if (held === round) main = { label: _("Skip ahead"), intent: { do: "skip" } };
  else if (keysDue?.round === round.number) main = keysButton(keysDue);
  else if (view.may_lapse && !sight.calls.length) main = { label: _("Let it lapse"), intent: lapseIntent() };
  else if (isVisitOver(sight)) main = { label: _("Home"), intent: { do: "go", to: "/" } };
  else if (away && view.you && !sight.calls.length)
    main = { label: _("Nudge %(name)s", briefly), intent: { do: "nudge" } };
  else if (sight.notes && round.phase === "coding") main.why = _("%(name)s hasn’t hidden the code yet.", who);
  if (!isAboutToBreak(sight, round)) return { status, tone: "", main };
  if (round.spare?.fits && !round.spare.unconfirmed)
    return { status: _("%(name)s has it, but your spare is ready…", who), tone: "", main };
  return { status: _("%(name)s is about to break it…", who), tone: "urgent", main };
}

/** @param {NonNullable<Sight["keysDue"]>} due @returns {Action} */
function keysButton({ round, automatic, inMs }) {
  if (inMs <= 0 && !automatic) {
    return { label: _("Get the keys now"), intent: { do: "send", command: { type: "auto_keys", round } } };
  }
  const time = { seconds: Math.max(1, Math.ceil(inMs / 1000)) };
  const note = automatic ? _("The keys come in %(seconds)s s", time) : _("Get automatic keys in %(seconds)s s", time);
  return { ...idle(_("Waiting for keys"), _("The last row is still waiting for its keys.")), note };
}

/** @param {Sight} sight @param {Round} round @returns {Call} */
function endOfRound(sight, round) {
  const { view, second, rounds, offer, calls } = sight;
  const status = outcome(view, round, LONGEST_NAME);
  if (round.unconfirmed) return { ...sending(sight), status: `${status} ${sending(sight).status}` };
  const tone = calls.length || (round.solved && round.breaker === view.you) ? "calling" : "";
  if (second && (!second.ending || second.unconfirmed)) {
    return { status, tone, main: { label: _("Go to the other board"), intent: { do: "look", round: second.number } } };
  }
  if (!view.you) return { status, tone, main: ownMatch() };
  if (isAlone(view)) {
    /** @type {Action} */
    const again = { label: _("Play again"), intent: { do: "send", command: { type: "rematch", rules: view.rules } } };
    if (view.rematch) again.intent = { do: "go", to: `/m/${view.rematch}/` };
    return { status, tone, main: offer ? idle(_("Starting…")) : again };
  }
  /** @type {Action} */
  const main = { label: _("Next round"), intent: { do: "move-on" } };
  const owed = view.rounds.slice(rounds.length).find((next) => toMove(next) === view.you);
  if (owed) Object.assign(main, { note: _("Your move") }, owed.phase === "coding" && { label: _("Hide your code") });
  if (view.phase === "over" && rounds.length === view.rounds.length) {
    Object.assign(main, { label: _("See the result"), note: verdict(view) });
  }
  if (offer && calls.length) main.note = _("%(name)s offers a rematch.", named(view, offer.by));
  return { status, tone, main };
}
