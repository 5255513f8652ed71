// The status line and the buttons before a match's first round, and after its last.

import { isWithPerson, isYou, other } from "../../lib/facts.js";
import { _ } from "../../lib/i18n.js";
import { verbatim } from "../../lib/verbatim.js";
import { nameOf } from "./wording.js";

/** @param {string} status @param {Action} main @param {Action[]} tools @param {Sight} sight @returns {Prompt} */
function prompt(status, main, tools, { calls }) {
  return { status, tone: calls.length ? "calling" : "", main, tools, extras: [] };
}

/** The main button of someone who has no seat here. @returns {Action} */
export function ownMatch() {
  return { label: _("Start a match"), intent: { do: "go", to: "/new/" } };
}

/** For a spectator who may have taken a seat in another browser, and has no friend there to ask. @param {View} view @returns {Action} */
function seatBack({ id }) {
  return { label: _("Get your seat back"), intent: { do: "go", to: `/m/${id}/yours/` } };
}

/** Whether this browser may take the free seat. @param {Pick<Sight, "view" | "state">} sight */
export function mayJoin({ view, state }) {
  return !view.you && !view.players[other(view.host)] && (!view.reserved || state.friendName !== "");
}

/** @param {View} view @returns {Intent} */
export function cancelIntent({ reserved }) {
  const question = reserved ? _("Cancel this invitation?") : _("Cancel this invitation? Its link will stop working.");
  return { do: "send", command: { type: "leave" }, ask: { question, yes: _("Cancel it") } };
}

/** @param {Sight} sight @returns {Prompt} */
export function lobbyPrompt(sight) {
  const { view } = sight;
  const { you, players, host, proposal } = view;
  const seatFree = !players[other(host)];
  /** @param {string} label @returns {Action} */
  const edit = (label) => ({ label, intent: { do: "edit-rules" } });
  const { friendName } = sight.state;
  if (!you) {
    if (!seatFree) return prompt(_("The players are agreeing on the rules."), ownMatch(), [], sight);
    if (!mayJoin(sight)) {
      const status = _("This invitation is for one friend. If that is you, open it in the browser that you played in.");
      return prompt(status, ownMatch(), [], sight);
    }
    if (sight.state.joining) return prompt("", { label: _("Starting…"), intent: null }, [], sight);
    return prompt(
      "",
      { label: _("Accept and play"), intent: { do: "join", command: { type: "agree", proposal } } },
      [
        edit(_("Suggest other rules")),
        ...(view.reserved ? [{ label: _("No, thanks"), intent: { do: "decline" } }] : []),
      ],
      sight,
    );
  }
  if (seatFree) {
    const status = view.rules.clock ? _("Stay here: once they accept, you can lose by being away.") : "";
    if (!view.reserved) return prompt(status, { label: _("Send the link"), intent: { do: "invite" } }, [], sight);
    const sent =
      friendName && _("%(name)s finds it on their home page. No link is needed.", { name: verbatim(friendName) });
    const tools = [edit(_("Change the rules")), { label: _("Cancel it"), intent: cancelIntent(view) }];
    return prompt(
      `${sent} ${status}`.trim(),
      { label: _("Home"), intent: { do: "go", to: "/" }, quiet: true },
      tools,
      sight,
    );
  }
  const ask = { question: _("Leave, and cancel this match?"), yes: _("Cancel it") };
  /** @type {Action} */
  const leave = { label: _("Leave"), intent: { do: "send", command: { type: "leave" }, ask } };
  const friend = { name: nameOf(view, other(you)) };
  if (!players[you]?.agreed) {
    /** @type {Action} */
    const accept = { label: _("Accept and play"), intent: { do: "send", command: { type: "agree", proposal } } };
    return prompt(_("%(name)s proposes these rules.", friend), accept, [edit(_("Suggest other rules")), leave], sight);
  }
  if (players[other(you)]?.agreed) return prompt("", { label: _("Starting…"), intent: null }, [], sight);
  const status = sight.away.includes(other(you))
    ? _("%(name)s is away, and hasn’t answered your proposal.", friend)
    : _("%(name)s is looking at your proposal…", friend);
  return prompt(status, waitingFor(sight, other(you)), [edit(_("Change the rules")), leave], sight);
}

/** @param {Sight} sight @param {Seat} seat @returns {Action} */
function waitingFor({ view, away }, seat) {
  const friend = { name: nameOf(view, seat, 14) };
  return away.includes(seat)
    ? { label: _("Nudge %(name)s", friend), intent: { do: "nudge" } }
    : { label: _("Waiting for %(name)s", friend), intent: null };
}

/** @param {Sight} sight @returns {Prompt} */
export function resultPrompt(sight) {
  const { view, offer, state } = sight;
  const { you, rules, rematch } = view;
  /** @type {Action} */
  const home = { label: _("Home"), intent: { do: "go", to: "/" } };
  if (rematch)
    return prompt("", { label: _("Go to the rematch"), intent: { do: "go", to: `/m/${rematch}/` } }, [home], sight);
  if (state.link === "removed") return prompt("", ownMatch(), [home], sight);
  if (state.view.phase !== "over") return prompt("", { label: _("Sending…"), intent: null }, [], sight);
  if (view.ending === "cancelled" && view.reserved) return prompt("", home, [], sight);
  if (view.ending === "cancelled") return prompt("", ownMatch(), [home], sight);
  if (!you) return prompt("", ownMatch(), isWithPerson(view) ? [home] : [seatBack(view), home], sight);
  if (offer?.agreed) return prompt("", { label: _("Starting…"), intent: null }, [], sight);
  /** @type {Action} */
  const edit = { label: _("Other rules"), intent: { do: "edit-rules" } };
  /** @type {Intent} */
  const ask = { do: "send", command: { type: "rematch", rules: offer?.rules ?? rules } };
  const played = view.rounds.some(({ maker, score }) => maker && score !== null);
  const share = played ? [{ label: _("Share"), intent: { do: "share" } }] : [];
  if (!offer)
    return prompt(state.rematchNews, { label: rematchLabel(view), intent: ask }, [...share, edit, home], sight);
  /** @type {Intent} */
  const refuse = { do: "send", command: { type: "no_rematch" } };
  const friend = { name: nameOf(view, other(you)) };
  if (offer.by !== you) {
    const accept = { label: _("Accept the rematch"), intent: ask };
    return prompt(
      _("%(name)s offers a rematch.", friend),
      accept,
      [...share, edit, { label: _("No, thanks"), intent: refuse }],
      sight,
    );
  }
  const status = _("You offered a rematch. It starts when your friend accepts.");
  return prompt(
    status,
    waitingFor(sight, other(you)),
    [...share, edit, { label: _("Withdraw"), intent: refuse }],
    sight,
  );
}

/** Whoever broke second breaks first next time. @param {View} view */
function rematchLabel(view) {
  if (!isWithPerson(view) && !view.shared) return _("Play again");
  const first = view.rules.turns === "together" ? null : view.rounds[0]?.maker;
  if (!first) return _("Rematch");
  return isYou(view, first)
    ? _("Rematch: you break first")
    : _("Rematch: %(name)s breaks first", { name: nameOf(view, first, 14) });
}
