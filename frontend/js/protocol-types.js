// Written by `python -m tools.protocol`. Don't edit it.
// For the type checker; no page loads this.

/**
 * @typedef {object} AdmitCommand
 * @property {"admit"} type
 * @property {string} request
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} AgreeCommand
 * @property {"agree"} type
 * @property {number} proposal
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} Analysis
 * @property {(number | null)[] | null} best
 * @property {((number | null)[])[] | null} candidates
 * @property {Statement[]} certain
 * @property {number[]} conflict
 * @property {RowKeys[]} corrections
 * @property {Fact[]} facts
 * @property {number} left
 * @property {((number | null)[])[]} possible
 * @property {Step[]} reasoning
 */
/**
 * @typedef {object} AskHintCommand
 * @property {"hint"} type
 * @property {number} round
 * @property {number} row
 * @property {KnownFact[]} [known]
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} AskedBack
 * @property {string} token
 * @property {(number | null)[]} sign
 */
/**
 * @typedef {object} AskedIn
 * @property {string} match
 * @property {(number | null)[]} sign
 */
/**
 * @typedef {object} AttemptLine
 * @property {string} match
 * @property {string} name
 * @property {number} namesakes
 * @property {[number, number][]} keys
 */
/**
 * @typedef {object} Authored
 * @property {string} id
 * @property {string} url
 * @property {string} token
 */
/**
 * @typedef {object} AutoKeysCommand
 * @property {"auto_keys"} type
 * @property {number} round
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} BoardSize
 * @property {number} pegs
 * @property {number} colours
 */
/**
 * @typedef {object} CallOffCommand
 * @property {"call_off"} type
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} CancelCommand
 * @property {"cancel"} type
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} ChallengeView
 * @property {"state"} type
 * @property {string} id
 * @property {string} name
 * @property {Rules} rules
 * @property {boolean} closed
 * @property {string | null} closes_at
 * @property {(number | null)[] | null} code
 * @property {boolean} drawn
 * @property {number} number
 * @property {string | null} next
 * @property {ResultLine[]} results
 * @property {AttemptLine[]} unfinished
 * @property {TotalLine[]} totals
 */
/**
 * @typedef {object} ChatCommand
 * @property {"chat"} type
 * @property {string} text
 * @property {number | string | null} [id]
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} ChatLine
 * @property {number} number
 * @property {"blue" | "red"} seat
 * @property {string} text
 * @property {number | string | null} id
 */
/**
 * @typedef {object} ChatLog
 * @property {"chat_log"} type
 * @property {ChatLine[]} messages
 */
/**
 * @typedef {object} ClaimCommand
 * @property {"claim"} type
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} Clocks
 * @property {"clocks"} type
 * @property {number} version
 * @property {RoundTime[]} rounds
 */
/**
 * @typedef {object} ColourWords
 * @property {string} name
 * @property {string} letters
 */
/**
 * @typedef {(
 *   | ProposeCommand
 *   | AgreeCommand
 *   | SetCodeCommand
 *   | GuessCommand
 *   | PlaceKeysCommand
 *   | AutoKeysCommand
 *   | HandKeysCommand
 *   | GiveUpCommand
 *   | LetPlayCommand
 *   | AskHintCommand
 *   | ResignCommand
 *   | ClaimCommand
 *   | LapseCommand
 *   | CallOffCommand
 *   | PlayOnCommand
 *   | RematchCommand
 *   | NoRematchCommand
 *   | CancelCommand
 *   | LeaveCommand
 *   | SpareCommand
 *   | AdmitCommand
 *   | TurnAwayCommand
 *   | ChatCommand
 *   | DraftCommand
 *   | ForgetCommand
 *   | SetNameCommand
 *   | PingCommand
 *   | VisibilityCommand
 * )} Command
 */
/**
 * @typedef {object} DailyView
 * @property {string} id
 * @property {string} name
 * @property {Rules} rules
 * @property {boolean} closed
 * @property {(number | null)[] | null} code
 * @property {RowCount[]} results
 */
/**
 * @typedef {object} DeviceLink
 * @property {string} url
 * @property {string} qr
 */
/**
 * @typedef {object} DraftCommand
 * @property {"draft"} type
 * @property {number} round
 * @property {number} row
 * @property {(number | null)[]} pegs
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} DraftWanted
 * @property {"draft_wanted"} type
 */
/**
 * @typedef {object} EarlierChat
 * @property {"earlier_chat"} type
 * @property {EarlierLine[]} messages
 */
/**
 * @typedef {object} EarlierLine
 * @property {number} number
 * @property {"blue" | "red"} seat
 * @property {string} text
 * @property {number | string | null} id
 * @property {string} match
 */
/**
 * @typedef {object} ErrorReply
 * @property {"error"} type
 * @property {number | string | null} ref
 * @property {"bad_message" | "bad_name" | "bad_origin" | "bad_row" | "bad_rules" | "bad_token" | "match_full" | "not_allowed" | "not_found" | "rate_limited" | "stale" | "too_large" | "unavailable" | "wrong_keys"} code
 * @property {string} message
 */
/**
 * @typedef {object} ExpertRow
 * @property {number} black
 * @property {(number | null)[]} pegs
 * @property {number} white
 */
/**
 * @typedef {object} Fact
 * @property {number[]} because
 * @property {number | null} colour
 * @property {number} [hole]
 * @property {"absent" | "at" | "at_least" | "at_most" | "not_at" | "present"} kind
 * @property {Step[]} steps
 * @property {number} [times]
 */
/**
 * @typedef {object} Facts
 * @property {Record<string, string[]>} palettes
 * @property {Record<string, ColourWords>} colours
 * @property {Record<string, Rules>} presets
 * @property {Record<string, string>} titles
 * @property {Record<string, string>} opponents
 * @property {string[]} pace
 * @property {Record<string, Way>} ways
 * @property {number} duelSecondsPerHole
 * @property {number} shortestDuelClock
 * @property {number[]} holesByRow
 * @property {number} trackLength
 * @property {number} patience
 * @property {number} patienceWhenAway
 * @property {Record<string, [number, number]>} ranges
 * @property {number} longestMessage
 * @property {number} shortestClock
 * @property {Record<string, [number, number, number][]>} handicapSteps
 */
/**
 * @typedef {object} ForgetCommand
 * @property {"forget"} type
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} FriendsDraft
 * @property {"draft"} type
 * @property {number} round
 * @property {number} row
 * @property {(number | null)[]} pegs
 */
/**
 * @typedef {object} GiveUpCommand
 * @property {"give_up"} type
 * @property {number} round
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} GuessCommand
 * @property {"guess"} type
 * @property {number} round
 * @property {number} row
 * @property {(number | null)[]} pegs
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} HandKeysCommand
 * @property {"hand_keys"} type
 * @property {number} round
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} Handicap
 * @property {"blue" | "red"} seat
 * @property {number | null} pegs
 * @property {number | null} colours
 * @property {number} head_start
 */
/**
 * @typedef {object} Hint
 * @property {"hint"} type
 * @property {number} round
 * @property {number} row
 * @property {number} left
 * @property {(number | null)[]} fits
 * @property {Fact[]} facts
 * @property {Fact | null} against_notes
 * @property {Question | null} worth_testing
 */
/**
 * @typedef {object} HttpError
 * @property {"bad_message" | "bad_name" | "bad_origin" | "bad_row" | "bad_rules" | "bad_token" | "match_full" | "not_allowed" | "not_found" | "rate_limited" | "stale" | "too_large" | "unavailable" | "wrong_keys"} code
 * @property {string} message
 */
/**
 * @typedef {object} Joined
 * @property {MatchView} view
 */
/**
 * @typedef {object} KindView
 * @property {boolean} apart
 * @property {boolean} chat
 * @property {boolean} in_solo_record
 */
/**
 * @typedef {object} KnownFact
 * @property {"absent" | "at" | "not_at" | "present"} kind
 * @property {number | null} colour
 * @property {number | null} [hole]
 */
/**
 * @typedef {object} LapseCommand
 * @property {"lapse"} type
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} LeaveCommand
 * @property {"leave"} type
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} LetPlayCommand
 * @property {"let_play"} type
 * @property {number} round
 * @property {number} row
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} MatchView
 * @property {"state"} type
 * @property {string} id
 * @property {number} version
 * @property {"lobby" | "over" | "playing"} phase
 * @property {"blue" | "red" | null} you
 * @property {"blue" | "red"} host
 * @property {boolean} reserved
 * @property {boolean} tossed
 * @property {KindView} kind
 * @property {string} opponent
 * @property {Partial<Record<"blue" | "red", string>>} computers
 * @property {boolean} shared
 * @property {boolean} moved
 * @property {string | null} practice
 * @property {string | null} challenge
 * @property {("blue" | "red")[]} coached
 * @property {number} proposal
 * @property {Rules} rules
 * @property {string | null} preset
 * @property {Rules | null} replaced_rules
 * @property {Players} players
 * @property {RoundView[]} rounds
 * @property {"blue" | "red" | null} calling_off
 * @property {boolean} may_lapse
 * @property {"blue" | "red" | "draw" | "nobody" | null} winner
 * @property {"abandoned" | "called_off" | "cancelled" | "lapsed" | "played" | "resigned" | null} ending
 * @property {Partial<Record<"blue" | "red", Rules>>} rematch_offers
 * @property {string | null} rematch
 * @property {Returning | null} returning
 */
/**
 * @typedef {object} Meter
 * @property {"meter"} type
 * @property {number} round
 * @property {number[]} left
 */
/**
 * @typedef {object} NewChatLine
 * @property {"chat"} type
 * @property {number} number
 * @property {"blue" | "red"} seat
 * @property {string} text
 * @property {number | string | null} id
 */
/**
 * @typedef {object} NewRelease
 * @property {"new_release"} type
 * @property {string} id
 */
/**
 * @typedef {object} Newcomers
 * @property {"newcomers"} type
 * @property {string[]} ids
 */
/**
 * @typedef {object} NoRematchCommand
 * @property {"no_rematch"} type
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} OkReply
 * @property {"ok"} type
 * @property {number | string | null} ref
 * @property {number} version
 */
/**
 * @typedef {object} OwnRequest
 * @property {"own_request"} type
 * @property {"blue" | "red"} seat
 * @property {(number | null)[]} sign
 * @property {"lapsed" | "replaced" | "turned_away" | "waiting"} status
 */
/**
 * @typedef {object} PingCommand
 * @property {"ping"} type
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} PlaceKeysCommand
 * @property {"keys"} type
 * @property {number} round
 * @property {number} row
 * @property {number} black
 * @property {number} white
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} PlayOnCommand
 * @property {"play_on"} type
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} PlayerView
 * @property {string} name
 * @property {boolean} agreed
 * @property {number} score
 */
/**
 * @typedef {object} Players
 * @property {PlayerView | null} blue
 * @property {PlayerView | null} red
 */
/**
 * @typedef {object} Presence
 * @property {"presence"} type
 * @property {("blue" | "red")[]} online
 * @property {("blue" | "red")[]} [hidden]
 * @property {Partial<Record<"blue" | "red", number>>} [last_seen]
 */
/**
 * @typedef {object} ProposeCommand
 * @property {"propose"} type
 * @property {number} proposal
 * @property {string | null} [preset]
 * @property {RuleChanges | null} [rules]
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} Question
 * @property {number} codes
 * @property {number | null} colour
 * @property {number} [hole]
 * @property {"at" | "present"} kind
 */
/**
 * @typedef {object} RematchCommand
 * @property {"rematch"} type
 * @property {string | null} [preset]
 * @property {RuleChanges | null} [rules]
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} ResignCommand
 * @property {"resign"} type
 * @property {"blue" | "red" | null} [seat]
 * @property {number | string | null} [ref]
 * @property {number | null} [version]
 */
/**
 * @typedef {object} ResultLine
 * @property {string} match
 * @property {string} name
 * @property {number} namesakes
 * @property {[number, number][]} keys
 * @property {boolean} solved
 * @property {number} rows
 * @property {number} seconds
 */
/**
 * @typedef {object} Returning
 * @property {string} id
 * @property {"blue" | "red"} seat
 * @property {(number | null)[]} sign
 */
/**
 * @typedef {object} ReviewPending
 * @property {"restarting" | "waiting" | "working"} state
 * @property {number} ahead
 */
/**
 * @typedef {object} ReviewedRow
 * @property {(number | null)[]} best
 * @property {number} best_expected_left
 * @property {((number | null)[])[]} candidates
 * @property {number[]} contradicts
 * @property {boolean} could_win
 * @property {number} expected_left
 * @property {"best" | "fair" | "good" | "weak"} grade
 * @property {number} left
 * @property {number} lost
 * @property {boolean} probe
 * @property {boolean} sampled
 * @property {boolean} [suggested]
 * @property {RowKeys[]} would_have
 */
/**
 * @typedef {object} RoundReview
 * @property {number | null} certain_after
 * @property {number} codes
 * @property {ExpertRow[]} expert_rows
 * @property {number | null} luck
 * @property {ReviewedRow[]} rows
 * @property {number} rows_lost
 * @property {number | null} skill
 */
/**
 * @typedef {object} RoundTime
 * @property {number} number
 * @property {number | null} time_left
 * @property {number | null} claim_in
 */
/**
 * @typedef {object} RoundView
 * @property {number} number
 * @property {Rules} rules
 * @property {BoardSize} board
 * @property {"blue" | "red" | null} maker
 * @property {"blue" | "red"} breaker
 * @property {"coding" | "guessing" | "keying" | "over"} phase
 * @property {(number | null)[] | null} code
 * @property {RowView[]} rows
 * @property {boolean} auto_keys
 * @property {boolean} sealed
 * @property {number | null} waited
 * @property {boolean} solved
 * @property {"closed" | "gave_up" | "out_of_rows" | "out_of_time" | "solved" | null} ending
 * @property {number | null} score
 * @property {number | null} time_left
 * @property {number | null} claim_in
 * @property {number} hints
 * @property {number[]} hinted
 * @property {number | null} wins_by
 * @property {number | null} missed_line
 * @property {number | null} loses_after
 * @property {SpareView | null} spare
 * @property {number | null} escaped
 * @property {boolean} paused
 */
/**
 * @typedef {object} RowCount
 * @property {boolean} solved
 * @property {number | null} rows
 * @property {number} count
 */
/**
 * @typedef {object} RowKeys
 * @property {number} black
 * @property {number} row
 * @property {number} white
 */
/**
 * @typedef {object} RowView
 * @property {(number | null)[] | null} pegs
 * @property {number | null} black
 * @property {number | null} white
 */
/**
 * @typedef {object} RuleChanges
 * @property {number} [pegs]
 * @property {number} [colours]
 * @property {number} [rows]
 * @property {number} [max_same]
 * @property {boolean} [blanks]
 * @property {boolean} [partial_rows]
 * @property {"board" | "levels"} [palette]
 * @property {"by_hand" | "automatic"} [keys]
 * @property {"track" | "fewest"} [scoring]
 * @property {boolean} [equal_turns]
 * @property {number} [pairs]
 * @property {"alternate" | "together"} [turns]
 * @property {number} [clock]
 * @property {SentHandicap | null} [handicap]
 * @property {"nobody" | "blue" | "red" | "both"} [coach]
 * @property {boolean} [escape]
 */
/**
 * @typedef {object} Rules
 * @property {number} pegs
 * @property {number} colours
 * @property {number} rows
 * @property {number} max_same
 * @property {boolean} blanks
 * @property {boolean} partial_rows
 * @property {"board" | "levels"} palette
 * @property {"by_hand" | "automatic"} keys
 * @property {"track" | "fewest"} scoring
 * @property {boolean} equal_turns
 * @property {number} pairs
 * @property {"alternate" | "together"} turns
 * @property {number} clock
 * @property {Handicap | null} handicap
 * @property {"nobody" | "blue" | "red" | "both"} coach
 * @property {boolean} escape
 */
/**
 * @typedef {object} SeatTaken
 * @property {"blue" | "red"} seat
 */
/**
 * @typedef {object} Seated
 * @property {string} id
 * @property {string} url
 * @property {"blue" | "red"} seat
 * @property {string} token
 * @property {string | null} [other_token]
 */
/**
 * @typedef {object} SentHandicap
 * @property {"blue" | "red"} seat
 * @property {number | null} [pegs]
 * @property {number | null} [colours]
 * @property {number} [head_start]
 */
/**
 * @typedef {(
 *   | MatchView
 *   | Clocks
 *   | OkReply
 *   | ErrorReply
 *   | Presence
 *   | NewChatLine
 *   | ChatLog
 *   | EarlierChat
 *   | NewRelease
 *   | FriendsDraft
 *   | DraftWanted
 *   | Meter
 *   | Hint
 *   | OwnRequest
 *   | Newcomers
 * )} ServerMessage
 */
/**
 * @typedef {object} SetCodeCommand
 * @property {"set_code"} type
 * @property {number} round
 * @property {(number | null)[]} code
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} SetNameCommand
 * @property {"set_name"} type
 * @property {string} name
 * @property {"blue" | "red" | null} [seat]
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} SpareCommand
 * @property {"spare"} type
 * @property {number} round
 * @property {(number | null)[]} code
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} SpareView
 * @property {(number | null)[]} code
 * @property {boolean} fits
 * @property {number[]} contradicts
 */
/**
 * @typedef {object} Started
 * @property {string} url
 */
/**
 * @typedef {object} Statement
 * @property {number | null} colour
 * @property {number} [hole]
 * @property {"absent" | "at" | "at_least" | "at_most" | "not_at" | "present"} kind
 * @property {number} [times]
 */
/**
 * @typedef {object} Step
 * @property {number | null} [colour]
 * @property {number} depth
 * @property {Statement[]} finds
 * @property {Statement[]} given
 * @property {number} [hole]
 * @property {boolean} refutes
 * @property {number[]} rows
 * @property {"add_keys" | "compare_blacks" | "compare_keys" | "few_blacks" | "few_holes" | "few_keys" | "few_missed" | "few_whites" | "last_colour" | "last_hole" | "many_blacks" | "many_holes" | "many_keys" | "many_missed" | "noted" | "placed" | "suppose" | "tried"} rule
 */
/**
 * @typedef {object} TotalLine
 * @property {string} match
 * @property {string} name
 * @property {number} namesakes
 * @property {number} solved
 * @property {number} rows
 * @property {number} seconds
 */
/**
 * @typedef {object} TurnAwayCommand
 * @property {"turn_away"} type
 * @property {string} request
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} VisibilityCommand
 * @property {"visibility"} type
 * @property {boolean} hidden
 * @property {number | string | null} [ref]
 */
/**
 * @typedef {object} Way
 * @property {string} title
 * @property {string} manner
 * @property {object} rules
 * @property {Record<string, string>} lengths
 */
