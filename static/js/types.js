// The shapes that the server sends (docs/protocol.md), and that a board is given.
// For the type checker; no page loads this.

/** @typedef {"blue" | "red"} Seat */
/** @typedef {number | null} Peg A palette position, null for an empty peg, or -1 for an open hole. */
/**
 * @typedef {object} Rules
 * @property {number} pegs
 * @property {number} colours
 * @property {number} rows
 * @property {number} max_same
 * @property {boolean} blanks
 * @property {boolean} partial_rows
 * @property {string} palette
 * @property {"by_hand" | "automatic"} keys
 * @property {"track" | "fewest"} scoring
 * @property {boolean} equal_turns
 * @property {number} pairs
 * @property {"alternate" | "together"} turns
 */
/** @typedef {{pegs: Peg[], black: number | null, white: number | null, unconfirmed?: boolean}} Row */
/**
 * @typedef {object} Round
 * @property {number} number
 * @property {Seat | null} maker
 * @property {Seat} breaker
 * @property {"coding" | "guessing" | "keying" | "over"} phase
 * @property {Peg[] | null} code
 * @property {Row[]} rows
 * @property {boolean} auto_keys
 * @property {number | null} waited
 * @property {boolean} solved
 * @property {"solved" | "out_of_rows" | "gave_up" | "closed" | null} ending
 * @property {number | null} score
 * @property {boolean} [unconfirmed] Set by the page, while its move here has no answer.
 */
/** @typedef {{name: string, agreed: boolean, score: number}} Player */
/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {"lobby" | "playing" | "over"} phase
 * @property {Seat | null} you
 * @property {Seat} host
 * @property {boolean} tossed
 * @property {string} opponent
 * @property {number} proposal
 * @property {Rules} rules
 * @property {string | null} preset
 * @property {Rules | null} replaced_rules
 * @property {Record<Seat, Player | null>} players
 * @property {Round[]} rounds
 * @property {Seat | null} calling_off
 * @property {Seat | "draw" | "nobody" | null} winner
 * @property {"played" | "resigned" | "called_off" | "cancelled" | null} ending
 * @property {Partial<Record<Seat, Rules>>} rematch_offers
 * @property {string | null} rematch
 */
/** @typedef {{number: number, seat: Seat, text: string, id: unknown}} Line A chat message. */
/** @typedef {{type: string} & Record<string, any>} Message */
/**
 * @typedef {object} Facts
 * @property {Record<string, string[]>} palettes
 * @property {Record<string, {name: string, letters: string}>} colours
 * @property {Record<string, Rules>} presets
 * @property {Record<string, string>} titles
 * @property {Record<string, string>} opponents
 * @property {string[]} pace
 * @property {number[]} holesByRow
 * @property {number} trackLength
 * @property {number} patience
 * @property {number} patienceWhenAway
 * @property {Record<string, [number, number]>} ranges
 * @property {number} longestMessage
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
 */
/**
 * @typedef {object} Notes The breaker's private marks.
 * @property {Record<string, "out" | "certain" | undefined>} marks By colour.
 * @property {Peg[][]} holes For each hole, the colours ruled out there.
 * @property {Peg[]} pins For each hole, the peg that carries into the next row, or -1.
 */
/**
 * @typedef {object} Picture All that a board shows.
 * @property {Rules} rules
 * @property {Row[]} rows Those played.
 * @property {number} [length] How many rows to draw, empty ones included.
 * @property {Peg[] | null} [code] Null while the cover is down. Left out, there is no cover either.
 * @property {string} [label] The board's name for a screen reader.
 * @property {number} [current] The row being filled or answered.
 * @property {{task: "code" | "guess" | "keys", pegs: Peg[], cursor: number, labels: string[], name: string} | null} [editor]
 * @property {Peg[] | null} [pondered] What the friend has placed in the current row.
 * @property {{code: string[], guess: string[]} | null} [matches] The key that each peg earns, or "".
 * @property {Notes | null} [notes]
 * @property {boolean} [copyable]
 * @property {number} [explained] The row whose keys are spelt out.
 * @property {Record<Seat, {hole: number, from: number}> | null} [runners] Draws the track.
 * @property {string} [standings] The track in words.
 * @property {{seat: Seat, big: string, title: string, detail: string} | null} [card] A coin, if `big` is empty.
 */
