// The analysis board's state, and what each intent does to it. It has no DOM.
// A row is entered in two stages: its pegs, and then its keys.

import { BLACK, OPEN, secureRandom, WHITE } from "../lib/facts.js";
import { _, ngettext } from "../lib/i18n.js";
import { closed, draftWith } from "../match/state/draft.js";
import { editOf } from "../match/state/edits.js";
import { mostRows } from "../position/address.js";
import { count, guessFlaw, keysFlaw } from "../rules/legal.js";

/** @typedef {{stage: "guess" | "keys", guess: Draft, keys: Draft}} Entry */
/** `fresh` is the next row, which waits while a played one is `changing`.
 * @typedef {Position & {fresh: Entry, changing: (Entry & {row: number}) | null}} Bench */

/** @param {Rules} rules @param {Row} [row] @returns {Entry} */
function entryOf(rules, row) {
  const keys = row ? [...Array(row.black).fill(BLACK), ...Array(row.white).fill(WHITE)] : [];
  return { stage: "guess", guess: draftWith("guess", rules, row?.pegs), keys: draftWith("keys", rules, keys) };
}

/** @param {Position} position @returns {Bench} */
export function benchOf({ rules, rows }) {
  return { rules, rows, fresh: entryOf(rules), changing: null };
}

/** The row in hand: its number, and what is being placed in it. Null if the board is full. @param {Bench} bench */
export function inHand({ rows, fresh, changing }) {
  const entry = changing ?? { ...fresh, row: rows.length + 1 };
  const played = {
    pegs: closed(entry.guess.pegs),
    black: count(entry.keys.pegs, BLACK),
    white: count(entry.keys.pegs, WHITE),
  };
  return entry.row > mostRows() ? null : { row: entry.row, draft: entry[entry.stage], played };
}

/** @param {Bench} bench @param {Partial<Entry>} changes @returns {Bench} */
function withEntry(bench, changes) {
  const { fresh, changing } = bench;
  return changing ? { ...bench, changing: { ...changing, ...changes } } : { ...bench, fresh: { ...fresh, ...changes } };
}

/** @param {Bench} bench @param {Intent} intent @returns {import("../match/state/edits.js").Edit & {bench: Bench}} */
export function after(bench, intent) {
  const [{ rules, rows, changing }, hand] = [bench, inHand(bench)];
  switch (intent.do) {
    case "change-row":
    case "change-keys": {
      const stage = intent.do === "change-row" ? "guess" : "keys";
      if (intent.row === hand?.row) return { bench: stage === "guess" ? withEntry(bench, { stage }) : bench };
      return { bench: { ...bench, changing: { ...entryOf(rules, rows[intent.row - 1]), stage, row: intent.row } } };
    }
    case "stage":
      return { bench: withEntry(bench, { stage: intent.stage }) };
    case "save":
      if (!hand) return { bench };
      if (!changing) return { bench: benchOf({ rules, rows: [...rows, hand.played] }) };
      return { bench: { ...bench, changing: null, rows: replaced(rows, hand.row, hand.played) } };
    case "remove-row":
      return { bench: changing ? { ...bench, changing: null, rows: replaced(rows, changing.row) } : bench };
    case "empty":
      return { bench: benchOf({ rules, rows: [] }) };
    case "cancel":
      return { bench: { ...bench, changing: null } };
    case "correct": {
      const { row, black, white } = intent.keys;
      return { bench: { ...bench, changing: null, rows: replaced(rows, row, { ...rows[row - 1], black, white }) } };
    }
    case "use-code": {
      const fresh = entryOf(rules, { pegs: intent.pegs, black: 0, white: 0 });
      return { bench: { ...bench, fresh, changing: null }, draft: fresh.guess };
    }
    default: {
      const edit = hand ? editOf(hand.draft, intent, { rows, random: secureRandom }) : {};
      return { ...edit, bench: edit.draft ? withEntry(bench, { [edit.draft.task]: edit.draft }) : bench };
    }
  }
}

/** @param {Row[]} rows @param {number} row @param {Row[]} others */
function replaced(rows, row, ...others) {
  return [...rows.slice(0, row - 1), ...others, ...rows.slice(row)];
}

/** The dock's buttons. @param {Bench} bench @returns {Pick<Prompt, "main" | "tools">} */
export function buttonsOf(bench) {
  const [{ rules, changing }, hand] = [bench, inHand(bench)];
  if (!hand) return { main: { label: _("The board is full"), intent: null }, tools: [] };
  const { row, draft, played } = hand;
  const clear = { label: _("Clear"), intent: { do: "clear" } };
  const remove = { label: _("Remove"), intent: { do: "remove-row" } };
  const cancel = { label: _("Cancel"), intent: { do: "cancel" } };
  if (draft.task === "guess") return { main: onToKeys(draft), tools: changing ? [remove, cancel] : [clear] };
  const why = keysFlaw(rules, played);
  const label = changing ? _("Save row %(row)s", { row }) : _("Add row %(row)s", { row });
  const none = played.black + played.white ? {} : { note: _("No keys"), quiet: true };
  return {
    main: why ? { label: _("Count again"), intent: null, why } : { label, intent: { do: "save" }, ...none },
    tools: [clear, changing ? cancel : { label: _("Back"), intent: { do: "stage", stage: "guess" } }],
  };
}

/** @param {Draft} draft @returns {Action} */
function onToKeys({ rules, pegs }) {
  const [open, flaw] = [count(pegs, OPEN), guessFlaw(rules, closed(pegs), 0)];
  if (open && !rules.partial_rows) {
    const why = ngettext("Fill %(n)s more hole.", "Fill %(n)s more holes.", open);
    return { label: ngettext("%(n)s hole to fill", "%(n)s holes to fill", open), intent: null, why };
  }
  if (flaw) return { label: _("Place a peg"), intent: null, why: flaw };
  return { label: _("Now the keys"), intent: { do: "stage", stage: "keys" } };
}
