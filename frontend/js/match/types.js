// The shapes of the match page's state and scene. For the type checker; no page loads this.

/** @typedef {"connecting" | "open" | "lost" | "blocked" | "refused" | "removed"} Link */
/** @typedef {{recall(key: string, fallback: any): any, remember(key: string, value: unknown): void}} Store */
/** @typedef {"code" | "spare" | "guess" | "keys" | "watch" | "end"} Task */
/** @typedef {{round: number, row: number, pegs: Peg[], cursor: number}} SavedDraft */
/**
 * The row being edited. `rules` are its round's, and `start` is the pinned pegs.
 * @typedef {SavedDraft & {task: Exclude<Task, "watch" | "end">, rules: Rules, choices: Peg[], start: Peg[]}} Draft
 */
/**
 * @typedef {object} Seen
 * @property {Seat | null} asking
 * @property {Seat | null} offering
 * @property {"call_off" | "rematch" | null} [agreed] What both players seemed to want.
 * @property {string} moves
 * @property {number[]} byHand
 * @property {number[]} automatic
 */
/**
 * @typedef {object} Claims Whole seconds until a claim is allowed, once that is near; 0 when it is.
 * @property {number | null} yours
 * @property {number | null} theirs
 * @property {number} changesIn Milliseconds until one of those changes.
 */
/** @typedef {{by: Seat, rules: Rules, agreed: boolean}} Offer A rematch offer. */
/**
 * @typedef {object} Absence
 * @property {number} minutes Since they were last seen; 0 if that isn't known.
 * @property {boolean} settled Whether it has lasted longer than a reload.
 * @property {number} changesIn Milliseconds until one of those changes.
 */
/**
 * What a browser stores about its seat, each under `mastermind:MATCH:SEAT:NAME`; in a match on one device
 * SEAT is `local`. These names and shapes must go on loading in every later version.
 * `ended-after` is the player's `ownMoves` as they last resigned or called off. `undone` is a notice not yet dismissed.
 * `message` is a half-typed one. `recapped` is the last of the friend's rounds that this browser has shown.
 * @typedef {{
 *   "draft-code"?: SavedDraft,
 *   "draft-spare"?: SavedDraft,
 *   "draft-guess"?: SavedDraft,
 *   "draft-keys"?: SavedDraft,
 *   notes?: Partial<Notes> & {round: number},
 *   "moved-on"?: number,
 *   paced?: {round: number, rows: number},
 *   recapped?: number,
 *   passed?: number,
 *   read?: number,
 *   message?: string | null,
 *   miscounts?: {place: string, times: number},
 *   seen?: Seen,
 *   "ended-after"?: number,
 *   undone?: string,
 * }} Kept
 */
/**
 * @typedef {object} State
 * @property {View} view The server's latest.
 * @property {number} viewAt
 * @property {number} timeAt When the view's `time_left` and `claim_in` were true.
 * @property {boolean} timeKnown False while the server is out of reach. Its clocks then stand if the fault is its
 *   own, and run if it is the network's, and the page can't tell which.
 * @property {Seat[] | null} online
 * @property {number} onlineAt
 * @property {Seat[]} hidden Those of `online` whose pages are all out of sight.
 * @property {Partial<Record<Seat, number>>} lastSeen In seconds before `onlineAt`.
 * @property {Link} link
 * @property {string} trouble The server's message while it is refusing or unavailable.
 * @property {Pending[]} pending Commands with no answer yet. Stored as `unconfirmed`.
 * @property {Kept} kept
 * @property {Preferences} preferences
 * @property {boolean} openedFinished
 * @property {Rules | null} earlierRules What this page showed before the rules last changed.
 * @property {boolean} joining
 * @property {string} friendName In an invitation with no link, the other player's. Empty for a stranger.
 * @property {string} nickname The name that this player has given the other, if any.
 * @property {boolean} outOfSight Whether this page is hidden.
 * @property {number} chosen The round on the large board, when two are shown; 0 leaves it to `mostPressing`.
 * @property {number} watched The round that the player was led to after their own had ended.
 * @property {boolean} noting
 * @property {number} noteHole The hole that notes are being taken for, or -1.
 * @property {{round: number, row: number} | null} explained
 * @property {{about: string, text: string} | null} complaint
 * @property {number} restsUntil The main button ignores presses until this time.
 * @property {string} rematchNews
 * @property {Record<number, number[]>} meters For each round, the codes possible at first and after each row.
 * @property {FriendsDraft | null} friendsDraft
 * @property {ChatLine[]} chat
 * @property {EarlierLine[]} earlierChat Of the matches before a rematch.
 * @property {Record<string, number | undefined>} earlierRead The last line read in each of those.
 * @property {string} newRelease The server's, if it isn't this page's.
 * @property {OwnRequest | null} ownRequest This spectator's request for a seat back.
 * @property {string[]} newcomers The browsers that the friend has let into this player's seat.
 * @property {Coach} [coach] It builds on the scene, so the page hands it in.
 * @property {(scene: Scene) => Scene} [asAttempt] Likewise, in an attempt at a challenge.
 * @property {Hint | null} [hint] The server's latest.
 * @property {Asked} [asked]
 */
/**
 * @typedef {object} Coach
 * @property {(scene: Scene) => Scene} advise
 * @property {Record<string, ((scene: Scene, intent: Intent) => Outcome) | undefined>} intents
 */
/**
 * How far the player has asked into a row's hint, and the `pegs` of that row as they last asked.
 * @typedef {{round: number, row: number, step: number, pegs: Peg[]}} Asked
 */
/**
 * @typedef {object} Advice What the coach says on the board.
 * @property {"waiting" | "hint" | "warning" | "lesson"} kind
 * @property {(string | {black: number, white: number})[]} words With keys among them.
 * @property {number[]} [rows] To light up.
 * @property {Peg[]} [pegs]
 * @property {string} [more] What another tap on Hint gives.
 * @property {Action} [action]
 * @property {Action} [why] Opens the reasoning.
 */
/**
 * @typedef {object} Outcome What an intent does. All parts are optional.
 * @property {Partial<State>} [state]
 * @property {Partial<Kept>} [keep]
 * @property {Command[]} [send]
 * @property {string} [say] For a screen reader.
 * @property {string} [complain]
 */
/**
 * What the player wants to do. With `ask`, they must confirm it first.
 * @typedef {{
 *   do: string,
 *   command?: Command,
 *   ask?: {question: string, yes: string, no?: string, otherwise?: Intent},
 * } & Record<string, any>} Intent
 */
/**
 * @typedef {object} Action A button.
 * @property {string} label
 * @property {Intent | null} intent Null if it can't be pressed.
 * @property {string} [why] Shown if it is pressed while `intent` is null.
 * @property {string} [note] A smaller second line.
 * @property {boolean} [quiet] For a main button that must not invite a press.
 * @property {boolean} [pressed] For a switch.
 */
/**
 * @typedef {object} Sight What is shown.
 * @property {State} state
 * @property {View} view With the unanswered commands counted as made.
 * @property {"lobby" | "play" | "result"} screen
 * @property {Round[]} rounds The earlier rounds, then those in `inSight`.
 * @property {Round[]} inSight The one or two rounds on screen.
 * @property {Round | null} round The one on the large board.
 * @property {Round | null} second
 * @property {Round | null} held A round whose rows are being revealed one by one.
 * @property {Round | null} recap The friend's whole round, while it is replayed at the start of a visit.
 * @property {Task} task
 * @property {Draft | null} draft
 * @property {Notes | null} notes
 * @property {boolean} noting
 * @property {Offer | null} offer
 * @property {string[]} calls An id for each thing that waits for this player.
 * @property {Seat[]} away
 * @property {Absence | null} absence The friend's, while they are away.
 * @property {number} lateIn Milliseconds until the computer is overdue. Infinity unless this board waits for it.
 * @property {{round: number, automatic: boolean, inMs: number} | null} keysDue
 * @property {Claims} claims
 * @property {number | null} tieBreak Milliseconds in which the large board's row still wins on time.
 * @property {boolean} curtain Whether a shared device waits to be passed to the breaker.
 */
/**
 * @typedef {object} Prompt What the player is told, and can do.
 * @property {string} status
 * @property {"" | "calling" | "urgent"} tone
 * @property {Action} main
 * @property {Action[]} tools
 * @property {Action[]} extras
 */
/**
 * On a shared device, a seat's own exit is its resignation.
 * @typedef {Sight & Prompt & {
 *   exits: Partial<Record<"giveUp" | "drop" | "resign" | "claim" | "lapse" | "callOff" | "askToCallOff" | "editRules" | "cancel" | Seat, Intent>>,
 *   resting: boolean,
 *   notice: {text: string, action?: Action} | null,
 *   advice?: Advice | null,
 *   title?: string,
 *   guided?: boolean,
 *   source?: Source,
 * }} Scene
 */
/**
 * A one-off event for the page, such as a text to show. Lasting state is in the scene.
 * @typedef {(
 *   | {type: "called" | "drawn"}
 *   | {type: "say" | "complaint" | "news", text: string}
 *   | {type: "other-board", text: string, ended: boolean}
 *   | {type: "refused", command: Command, text: string}
 *   | {type: "heard", line: ChatLine}
 *   | {type: "prefer", changes: Partial<Preferences>}
 * )} Happening
 */
/**
 * @typedef {object} Page What the parts of the page get to work with.
 * @property {() => Scene} scene
 * @property {(intent: Intent) => void} act
 * @property {(values: Partial<Kept>) => void} keep
 * @property {(at: number) => void} press Presses the main button, at an event's time stamp.
 * @property {(name: string, handler: (intent: Intent) => void) => void} handle Handles an intent in place of the session.
 * @property {<T extends Happening["type"]>(type: T, listener: (event: Happening & {type: T}) => void) => void} on
 * @property {(view?: MatchView) => void} reconnect `view` is the reply to joining, if there was one.
 * @property {string} url The match's address, as a friend reaches it.
 */
/**
 * What taps, drags and keys need of a page. The analysis board has no more than this.
 * @typedef {Pick<Page, "act" | "press" | "on"> & {scene: () => Editing}} Editor
 */
/**
 * @typedef {Pick<Scene, "screen" | "task" | "draft" | "notes" | "noting" | "second" | "main" | "tools" | "resting"> & {
 *   state: Pick<State, "preferences" | "noteHole">,
 * }} Editing
 */
/** @typedef {{title: string, url: string}} Source Where others can try the same code. */
/** @typedef {(scene: Scene) => void} Drawing */
