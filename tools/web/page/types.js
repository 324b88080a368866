// The shapes of the server's answers. openapi.json has them in full.

/**
 * A side's checkers by the viewer's numbers: off, points 1 to 24, the bar.
 * @typedef {{checkers: number[], pinned: number[], pips: number}} Side
 * @typedef {{game: string, us: Side, them: Side}} Board
 * @typedef {{from: number, to: number}} Move
 * @typedef {Move & {moves: string[]}} Route
 * @typedef {Record<string, string | number | boolean | string[] | undefined>} Options
 * @typedef {Options & {position: string, dice?: string}} Question
 *
 * @typedef {object} BoardAnswer
 * @property {string} position
 * @property {string} flipped
 * @property {Board} board
 * @property {string} [dice]
 * @property {string[]} [moves]
 * @property {number[]} [dice_left]
 * @property {Route[]} [routes]
 * @property {string} [play] Once the moves make a whole one.
 *
 * @typedef {object} Rating
 * @property {number} ply
 * @property {number} equity
 * @property {number} [stderr]
 * @property {number} [match_chance]
 * @property {number} [match_chance_stderr]
 * @property {{win1: number, win2: number, lose1: number, lose2: number, tie: number}} chances
 *
 * @typedef {Rating & {play: string, after?: string, asked?: boolean}} RatedPlay
 * @typedef {Rating & {plays?: RatedPlay[], trials?: number, match_per_point?: number}} Answer
 * @typedef {{job: number, share: number, ply: number, trials: number, stderr: number}} Progress
 * @typedef {{name: string, option: string, has_bar: boolean, has_pins: boolean}} Game
 *
 * @typedef {{ours: boolean, dice: string, play: string, board: Board, moves: (Move & {board: Board})[]}} Turn
 *
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {number} number
 * @property {string[]} names
 * @property {number} to
 * @property {number[]} score
 * @property {string} level
 * @property {boolean} own_dice
 * @property {"play" | "engine" | "next_game" | "nothing" | "dice" | "starter"} awaits
 *
 * @typedef {object} State
 * @property {string} stamp
 * @property {string[]} rules
 * @property {boolean} two_players
 * @property {boolean} tutor
 * @property {number} viewer
 * @property {Board} board
 * @property {Question} [request]
 * @property {boolean} [forced]
 * @property {number[]} [opening_throw]
 * @property {Turn} [last]
 * @property {number} [points]
 * @property {Answer} [hint]
 * @property {number} [warning]
 * @property {number} [cost]
 * @typedef {Summary & State} Sitting
 *
 * @typedef {object} Moment
 * @property {number} seat
 * @property {Board} board From the view of the side on roll.
 * @property {Question} request
 * @property {string} played
 * @property {number} equity For seat 0.
 * @property {number} loss
 * @property {number} luck
 * @property {"error" | "blunder"} [mark]
 *
 * @typedef {{name: string, errors: number, blunders: number, performance_rating: number, luck: number}} Figures
 *
 * @typedef {object} Analysis
 * @property {Figures[]} players
 * @property {{game: number, variation: string, rules: string[], names: string[]}[]} each_game
 * @property {{game: number, turn: number, plays: RatedPlay[]}[]} decisions
 * @property {{game: number, line: number, message: string}[]} problems
 * @property {Moment[][]} timeline
 *
 * @typedef {object} Metrics
 * @property {number} games
 * @property {number} seconds
 * @property {number} seconds_left
 * @property {number} games_per_second
 * @property {number} [loss]
 * @property {string} [against]
 * @property {number} [points_per_game]
 * @property {number} [stderr]
 *
 * @typedef {{game: string, verdict: string, metrics: Metrics[], models: {id: string, name: string}[]}} Run
 * @typedef {{name: string, rating: number, stderr: number, elo: number, games: number}} Standing
 * @typedef {{players: string[], games: number, points_per_game: number, stderr: number}} Pairing
 * @typedef {{players: Standing[], pairings: Pairing[], finished: boolean}} Contest
 * @typedef {{name: string, run?: Run, contest?: Contest, error?: string}} Folder
 *
 * What a screen is given. Its signal is aborted when the user leaves it.
 * @typedef {{root: HTMLElement, params: URLSearchParams, games: Game[], signal: AbortSignal}} Screen
 */

export {};
