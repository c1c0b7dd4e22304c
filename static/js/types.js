/**
 * The shapes that the server sends. docs/protocol.md describes each field.
 *
 * @typedef {{dice: number[], points: number, name: string}} Keep
 * @typedef {Keep & {can_bank: boolean, next_dice: number, risk: number}} KeepOption
 *
 * @typedef {object} Turn
 * @property {number} seat
 * @property {number} points
 * @property {number[]} dice
 * @property {Keep[]} tray
 * @property {KeepOption[]} keeps
 * @property {{points: number, reason: "opening" | "min_bank" | "beat_leader"}} bank_floor
 * @property {number | null} to_beat
 * @property {number | null} seconds_left
 * @property {number | null} nudge_in
 * @property {boolean} nudged
 * @property {boolean} stand_in
 * @property {boolean} all_away
 *
 * @typedef {object} Seat
 * @property {number} seat
 * @property {number} id
 * @property {string | null} player
 * @property {string} name
 * @property {"guest" | "account" | "program" | "bot"} kind
 * @property {boolean} local
 * @property {string | null} bot
 * @property {string} seed
 * @property {number} score
 * @property {boolean} on_board
 * @property {number | null} place
 * @property {boolean} resigned
 * @property {boolean} arrived
 * @property {boolean} away
 * @property {boolean} in_rematch
 * @property {{before: number, after: number, provisional: boolean} | null} rating
 *
 * @typedef {object} SeatRequest
 * @property {number} id
 * @property {string} player
 * @property {string} name
 * @property {"claim" | "join" | "knock"} kind
 * @property {number | null} seat_id
 * @property {boolean} declined
 * @property {number} seconds_left
 *
 * @typedef {object} Table
 * @property {string} code
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "abandoned"} status
 * @property {{target: number}} rules
 * @property {number} max_seats
 * @property {boolean} public
 * @property {boolean} quick
 * @property {number | null} decision_seconds
 * @property {string | null} host
 * @property {string[]} barred
 * @property {string[] | null} awaited
 * @property {boolean} starts_itself
 * @property {boolean} coach
 * @property {boolean} rated
 * @property {boolean} paused
 * @property {SeatRequest[]} requests
 * @property {{name: string, wins: number}[] | null} tally
 * @property {number | null} winner
 * @property {string | null} rematch
 * @property {string} commitment
 * @property {number} event_count
 * @property {Seat[]} seats
 * @property {Turn | null} turn
 *
 * @typedef {object} GameEvent
 * @property {number} n
 * @property {string} type
 * @property {number | null} seat
 * @property {number[]} [dice]
 * @property {number} [points]
 * @property {string} [reason]
 * @property {"player" | "bot" | "stand_in" | "host"} [by]
 *
 * @typedef {{online: string[], gone: Record<string, number>, watchers: number}} Presence
 * @typedef {{n: number, player: string, name: string, text: string}} ChatMessage
 *
 * @typedef {object} Card
 * @property {string} code
 * @property {Table["status"]} status
 * @property {string} rules
 * @property {number} max_seats
 * @property {number | null} decision_seconds
 * @property {Pick<Seat, "name" | "bot" | "score">[]} seats
 * @property {boolean} [my_turn]
 *
 * @typedef {{page: number, more: boolean, open: Card[], playing: Card[]}} LobbyPage
 */

export {};
