// What the page adds to the server's shapes (protocol-types.js), and what a board is given.
// For the type checker; no page loads this.

/** @typedef {MatchView["host"]} Seat */
/** @typedef {number | null} Peg A palette position, null for an empty peg, or -1 for an open hole. */
/** @typedef {{you: Seat | null, names: Partial<Record<Seat, string>>, computer?: boolean}} Sides Who is who, for the rules' words. */
/** @typedef {Omit<RowView, "pegs"> & {pegs: Peg[], unconfirmed?: boolean}} Row */
/**
 * It is `unconfirmed` until the server answers this page's move in it.
 * It is `rewound` while some of its rows are held back.
 * @typedef {Omit<RoundView, "rows" | "spare"> & {
 *   rows: Row[],
 *   spare: (SpareView & {unconfirmed?: boolean}) | null,
 *   unconfirmed?: boolean,
 *   rewound?: boolean,
 * }} Round
 */
/** @typedef {{rules: Rules, rows: Row[]}} Position Keyed rows, on any board. */
/** `nickname` is what this player calls the other.
 * @typedef {Omit<MatchView, "rounds"> & {rounds: Round[], nickname?: string}} View */
/** @typedef {Command & Pick<ResignCommand, "ref" | "version">} Pending A command as it is sent, until it is answered. */
/**
 * The answer to a POST: the body `T`, or an error.
 * @template T
 * @typedef {(T & {[K in keyof HttpError]?: undefined}) | (HttpError & {[K in keyof T]?: undefined})} Reply
 */
/**
 * @typedef {object} Preferences
 * @property {string} labels
 * @property {string} keys "pins" or "digits".
 * @property {boolean} sound
 * @property {boolean} shortcuts
 * @property {boolean} covered Whether the maker hides their code from someone next to them.
 * @property {boolean} aloud Whether the maker may watch a row being filled.
 * @property {boolean} muted
 * @property {boolean} knowsKeys Whether this browser has been shown what keys mean.
 * @property {boolean} warns Whether the coach flags a row that is ruled out.
 * @property {boolean} offersPush Whether notifications may be offered during play.
 * @property {string[]} knownNewcomers The browsers let into this player's seats that they said were their own.
 * @property {string} linkSuggestedIn The match after which saving a link was suggested, or "".
 */
/**
 * @typedef {object} Notes The breaker's private marks.
 * @property {Record<string, "out" | "certain" | undefined>} marks By colour.
 * @property {Peg[][]} holes For each hole, the colours ruled out there.
 * @property {Peg[]} pins For each hole, the peg that carries into the next row, or -1.
 */
/** @typedef {{kind: "finish" | "last-chance" | "passed", row: number, text: string, spoken?: string}} BoardLine
 * It lies over that row. `spoken` stands in for a text that counts down. */
/**
 * A spare can be filled in only `later`. It is `unfit` or `dead` if it contradicts a row: `dead` once it is kept.
 * `left` is for the code that was escaped from.
 * @typedef {"later" | "unsent" | "unfit" | "held" | "dead" | "left"} SpareState
 */
/**
 * @typedef {object} Picture All that a board shows.
 * @property {Rules} rules
 * @property {Row[]} rows Those played.
 * @property {number} [length] How many rows to draw, empty ones included.
 * @property {Peg[] | null} [code] Null draws the cover over it. If omitted, neither is drawn.
 * @property {string} [label] The board's name for a screen reader.
 * @property {number} [lent] Pixels of the board's height that a banner has for now.
 * @property {number} [current] The row being filled or answered.
 * @property {{task: Draft["task"], pegs: Peg[], cursor: number, labels: string[], name: string} | null} [editor]
 * @property {Peg[] | null} [pondered] The friend's unsent pegs in the current row.
 * @property {{code: string[], guess: string[]} | null} [matches] The key that each peg earns, or "".
 * @property {Notes | null} [notes]
 * @property {boolean} [copyable]
 * @property {boolean} [editable] Whether a played row can be changed, by its number or its keys.
 * @property {Peg[][]} [possible] For each hole, what it can still hold.
 * @property {number} [kept] Pixels over the rows that are kept free for the coach's words.
 * @property {number[]} [lit] The rows that the coach points at.
 * @property {number[]} [hinted] The rows that had a hint.
 * @property {number} [explained] The row whose keys are explained in words.
 * @property {Record<Seat, {hole: number, from: number, ghost?: number | null}> | null} [runners] Draws the track.
 * @property {BoardLine | null} [line] Null keeps room for one.
 * @property {string} [stakes] The line and the ghost in words.
 * @property {number | null} [meter] How many codes the breaker has left.
 * @property {boolean} [threat] Whether `pondered` is the code.
 * @property {{pegs: Peg[], state: SpareState} | null} [spare]
 * @property {number[]} [clashes] The rows that the spare contradicts, or that can't all be right.
 * @property {number | null} [escaped] The row that the code slipped away from.
 * @property {{seat: Seat, name: string, holes: number, keys: Pick<Row, "black" | "white">[], spare: SpareState | null} | null} [rival]
 *   The other board of a race, with how the spare stands that this player keeps there.
 * @property {string} [standings] The track in words.
 * @property {{seat: Seat, big: string, title: string, detail: string} | null} [card] A notice on the board. An empty `big` draws a coin.
 */
