// The view as it will be once the server has answered this player's commands.
// The page draws this view, so it never offers a move that an unanswered command has made or ruled out.

import { isWithPerson, other, same } from "../../lib/facts.js";
import { contradicting, keysFor, presetOf } from "../../rules/legal.js";

/** Commands that are no moves. @type {Command["type"][]} */
const ASIDE = ["chat", "forget", "hint", "spare"];

/** @param {Pending[]} pending */
export function movesAmong(pending) {
  return pending.filter(({ type }) => !ASIDE.includes(type));
}

/** @param {View} view @param {Pending[]} pending @returns {View} */
export function expectedView(view, pending) {
  const { you } = view;
  // The server refuses a command whose `version` is two or more behind.
  const current = pending.filter(({ version }) => !isWithPerson(view) || view.version <= (version ?? Infinity) + 1);
  return you ? current.reduce((/** @type {View} */ before, command) => after(before, command, you), view) : view;
}

/** @param {View} view @param {Command} command @param {Seat} you @returns {View} */
function after(view, command, you) {
  if ("request" in command) return view.returning?.id === command.request ? { ...view, returning: null } : view;
  if (!("round" in command)) return { ...view, ...changeOfMatch(view, command, you) };
  const round = view.rounds[command.round - 1];
  if (command.type === "spare") return withSpare(view, round, command.code);
  const change = round && round.phase !== "over" && changeOfRound(round, command, you);
  if (!change) return view;
  if (view.shared) change.code = null;
  const rounds = view.rounds.map((each) => (each === round ? { ...round, ...change, unconfirmed: true } : each));
  return { ...view, rounds, calling_off: null };
}

/** A spare is no move, so it holds up nothing else. @param {View} view @param {Round | undefined} round @param {Peg[]} code */
function withSpare(view, round, code) {
  if (!round || round.ending || round.escaped) return view;
  const contradicts = contradicting(round.rows, code);
  const spare = { code, fits: !contradicts.length, contradicts, unconfirmed: true };
  return { ...view, rounds: view.rounds.map((each) => (each === round ? { ...round, spare } : each)) };
}

/** Null if the view has the move already, or the server will refuse it.
 * @param {Round} round @param {Command} command @param {Seat} you @returns {Partial<Round> | null} */
function changeOfRound(round, command, you) {
  const { phase, rows } = round;
  switch (command.type) {
    case "set_code":
      return phase === "coding" ? { phase: "guessing", code: command.code } : null;
    case "guess": {
      const row = { pegs: command.pegs, black: null, white: null, unconfirmed: true };
      return phase === "guessing" && command.row === rows.length + 1 ? { phase: "keying", rows: [...rows, row] } : null;
    }
    case "keys": {
      const change = command.row === rows.length ? keyed(round) : null;
      const row = change?.rows?.at(-1);
      return row && same([row.black, row.white], [command.black, command.white]) ? change : null;
    }
    case "auto_keys":
      return round.auto_keys ? null : { auto_keys: true, waited: null, ...(you === round.maker && keyed(round)) };
    case "hand_keys":
      return round.auto_keys ? { auto_keys: false } : null;
    case "let_play":
      return round.paused && command.row > rows.length ? { paused: false } : null;
    case "give_up":
      return { phase: "over", ending: "gave_up", waited: null };
    default:
      return null;
  }
}

/** @param {Round} round @returns {Partial<Round> | null} */
function keyed({ phase, code, rows }) {
  if (phase !== "keying" || !code) return null;
  const { pegs } = rows[rows.length - 1];
  return { phase: "guessing", waited: null, rows: [...rows.slice(0, -1), { pegs, ...keysFor(code, pegs) }] };
}

/** @param {View} view @param {Command} command @param {Seat} you @returns {Partial<View> | null} */
function changeOfMatch(view, command, you) {
  if (view.phase === "over") return view.rematch ? null : changeOfOffers(view, command, you);
  const openProposal = view.phase === "lobby" && view.proposal;
  switch (command.type) {
    case "agree":
      return command.proposal === openProposal ? { players: agreeing(view, [you, other(you)]) } : null;
    case "propose": {
      const rules = rulesIn(command, view.rules);
      const proposed = { proposal: view.proposal + 1, rules, preset: presetOf(rules), replaced_rules: view.rules };
      return command.proposal === openProposal ? { ...proposed, players: agreeing(view, [you]) } : null;
    }
    case "cancel":
    case "leave":
      return view.phase === "lobby" ? ended(view, "nobody", "cancelled") : null;
    case "resign":
      return ended(view, other(command.seat ?? you), "resigned");
    case "claim":
      return ended(view, you, "abandoned");
    case "lapse":
      return view.may_lapse ? ended(view, "nobody", "lapsed") : null;
    case "call_off":
      if (!isWithPerson(view) || view.calling_off === other(you)) return ended(view, "nobody", "called_off");
      return { calling_off: you };
    case "play_on":
      return { calling_off: null };
    default:
      return null;
  }
}

/** @param {View} view @param {Command} command @param {Seat} you @returns {Partial<View> | null} */
function changeOfOffers({ rematch_offers: offers, rules }, command, you) {
  if (command.type === "no_rematch") return { rematch_offers: {} };
  if (command.type !== "rematch") return null;
  const { [you]: _earlier, ...theirs } = offers;
  return { rematch_offers: { ...theirs, [you]: rulesIn(command, rules) } };
}

/** The protocol lets a command name only some rules, or none. @param {ProposeCommand | RematchCommand} command
 * @param {Rules} rules The match's. @returns {Rules} */
function rulesIn(command, rules) {
  return /** @type {Rules} */ ({ ...rules, ...command.rules });
}

/** @param {View} view @param {Seat[]} seats */
function agreeing({ players: { blue, red } }, seats) {
  return {
    blue: blue && { ...blue, agreed: seats.includes("blue") },
    red: red && { ...red, agreed: seats.includes("red") },
  };
}

/** @param {View} view @param {View["winner"]} winner @param {View["ending"]} ending @returns {Partial<View>} */
function ended(view, winner, ending) {
  /** @type {Round[]} */
  const rounds = view.rounds.map((round) => (round.ending ? round : { ...round, phase: "over", ending: "closed" }));
  return { phase: "over", winner, ending, calling_off: null, rounds };
}
