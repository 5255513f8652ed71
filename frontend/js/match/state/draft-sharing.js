// Showing the maker the row that the breaker is filling. A draft that is lost needn't be resent: the next replaces it.

import { OPEN, same } from "../../lib/facts.js";
import { openRow } from "../../rules/legal.js";
import { draftOf } from "./draft.js";

export class DraftSharing {
  /** What the maker has. @type {DraftCommand | null} */
  #shared = null;

  forget() {
    this.#shared = null;
  }

  /** @param {Scene} scene */
  isBehind(scene) {
    const draft = draftToShare(scene);
    return draft !== null && !same(draft, this.#shared);
  }

  /** @param {Scene} scene @param {(draft: DraftCommand) => void} transmit */
  send(scene, transmit) {
    const draft = draftToShare(scene);
    if (!draft) return;
    // A new row's blank draft isn't sent: the maker's board shows it blank already.
    const blank = draft.pegs.every((peg) => peg === OPEN);
    if (!blank || !this.#shared || this.#shared.row === draft.row) transmit(draft);
    this.#shared = draft;
  }
}

/** @param {Scene} scene @returns {DraftCommand | null} */
function draftToShare({ view, state }) {
  const round = view.rounds.find(
    ({ breaker, phase }) => breaker === view.you && ["guessing", "keying"].includes(phase),
  );
  if (!view.kind.apart || !round || round.rows.length === round.rules.rows) return null;
  const { row, pegs } = draftOf("guess", round, state.kept);
  return { type: "draft", round: round.number, row, pegs: state.preferences.aloud ? pegs : openRow(round.rules) };
}
