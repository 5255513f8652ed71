// Rules, pegs and keys in words.

import { COVERED, facts } from "../lib/facts.js";
import { _, ngettext } from "../lib/i18n.js";

/** @param {Peg} peg @param {Rules} rules */
export function colourOf(peg, rules) {
  if (peg === null) return "empty";
  if (peg === COVERED) return "covered";
  return facts.palettes[rules.palette][peg] ?? "open";
}

/** @param {Peg} peg @param {Rules} rules */
export function pegName(peg, rules) {
  if (peg === null) return _("empty");
  if (peg === COVERED) return _("covered");
  return facts.colours[colourOf(peg, rules)]?.name ?? _("not filled");
}

/** @param {Peg[]} pegs @param {Rules} rules */
export function pegNames(pegs, rules) {
  return pegs.map((peg) => pegName(peg, rules)).join(", ");
}

/** The keyboard key that places this peg. @param {Peg} peg */
export function digitOf(peg) {
  return peg === null ? "-" : String((peg + 1) % 10);
}

/** @param {number} black @param {number} white */
export function keysText(black, white) {
  const inPlace = ngettext("%(n)s in place", "%(n)s in place", black);
  return `${inPlace}, ${ngettext("%(n)s misplaced", "%(n)s misplaced", white)}`;
}

/** @param {Row} row @param {number} number @param {Rules} rules */
export function rowText(row, number, rules) {
  const keys = row.black === null ? _("waiting for keys") : keysText(row.black, row.white ?? 0);
  return _("Row %(row)s: %(pegs)s; %(keys)s", { row: number, pegs: pegNames(row.pegs, rules), keys });
}

/** @param {string | null} preset */
export function gameTitle(preset) {
  return facts.titles[preset ?? "custom"];
}

/** @param {Rules} rules */
export function sizeText(rules) {
  return sizeParts(rules).join(", ");
}

/** @param {Rules} rules */
function sizeParts({ pegs, colours, rows }) {
  return [
    ngettext("%(n)s hole", "%(n)s holes", pegs),
    ngettext("%(n)s colour", "%(n)s colours", colours),
    ngettext("%(n)s row", "%(n)s rows", rows),
  ];
}

/** @param {Rules} rules */
export function repeatsText({ max_same: limit, pegs }) {
  if (limit === 1) return _("No colour repeats in the code");
  if (limit === pegs) return _("Colours may repeat in the code");
  return ngettext("Up to %(n)s peg of one colour in the code", "Up to %(n)s pegs of one colour in the code", limit);
}

/** @param {Rules} rules */
export function holesText(rules) {
  if (rules.blanks) return _("Code and guesses may have empty holes");
  return rules.partial_rows ? _("A guess may leave holes empty, except in the last row") : _("No empty holes");
}

/** What a code may hold, in a few words. @param {Rules} rules */
export function allowedText({ max_same: limit, blanks }) {
  return [limit === 1 ? _("no repeats") : _("repeats"), ...(blanks ? [_("empty holes")] : [])].join(", ");
}

/** @param {Rules} rules */
function goalText(rules) {
  if (rules.scoring === "fewest") {
    return ngettext("Fewest rows wins, over %(n)s code each", "Fewest rows wins, over %(n)s codes each", rules.pairs);
  }
  const equal = rules.equal_turns || rules.turns === "together";
  return equal ? _("A race to hole 30, with equal turns: the higher total wins") : _("The first to reach hole 30 wins");
}

/** @param {Rules} rules */
export function turnsText(rules) {
  if (rules.turns !== "together") return _("You take turns");
  const needsBoth = rules.clock || rules.keys === "by_hand";
  return needsBoth ? _("Both break a code at once") : _("Each breaks a code, at any time");
}

/** @param {number} seconds */
export function minutesText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Rules} rules */
function clockText({ clock }) {
  const time = minutesText(clock);
  return clock ? _("Against the clock: %(time)s for each code", { time }) : _("No clock");
}

/** What the rules' handicap gives its seat. @param {Rules} rules */
export function helpText(rules) {
  const { pegs, colours, head_start: hole } = rules.handicap ?? {};
  const board = { ...rules, pegs: pegs ?? rules.pegs, colours: colours ?? rules.colours };
  const parts =
    hole && board.pegs === rules.pegs && board.colours === rules.colours ? [] : sizeParts(board).slice(0, 2);
  return [...parts, ...(hole ? [_("a head start of %(holes)s", { holes: hole })] : [])].join(", ");
}

/** @param {Rules} rules @param {Sides} [sides] */
export function handicapText(rules, { you, names } = { you: "blue", names: {} }) {
  if (!rules.handicap) return _("The same game for both");
  const words = { help: helpText(rules), name: names[rules.handicap.seat] ?? "" };
  if (rules.handicap.seat === you) return _("Easier for you: %(help)s", words);
  return words.name ? _("Easier for %(name)s: %(help)s", words) : _("Easier for your friend: %(help)s", words);
}

/** @param {Rules} rules @param {Sides} [sides] */
export function coachText({ coach }, { you, names } = { you: "blue", names: {} }) {
  if (coach === "both") return _("Hints for both players");
  if (coach === "nobody") return _("No hints");
  if (coach === you) return _("Hints for you");
  return names[coach] ? _("Hints for %(name)s", { name: names[coach] }) : _("Hints for your friend");
}

/** Every rule, a line each. @param {Rules} rules @param {boolean} [alone] @param {Sides} [sides] */
export function ruleLines(rules, alone = false, sides = undefined) {
  const round = [sizeText(rules), repeatsText(rules), holesText(rules)];
  if (alone) return [...round, clockText(rules)];
  const keys =
    rules.keys === "automatic" ? _("Keys are placed automatically") : _("The maker answers each row by hand");
  const match = [goalText(rules), turnsText(rules), keys, clockText(rules), handicapText(rules, sides)];
  match.push(rules.escape ? _("Escape: the maker may slip away to a spare code, once") : _("No Escape"));
  // Against the computer there are always hints, whatever the rule says.
  return [...round, ...match, ...(sides?.computer ? [] : [coachText(rules, sides)])];
}
