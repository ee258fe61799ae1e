// Talking to the server.

import { showingProgress } from "./busy.js";
import { words } from "./words/index.js";

/** A request that the server turned down, or `offline` if it did not answer. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(words.refusals[code] ?? message);
    this.code = code;
  }

  /** Whether another tab has taken the turn first. */
  get isOvertaken() {
    return ["stale", "out_of_turn", "secret"].includes(this.code);
  }
}

/**
 * @template Reply
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method]
 * @returns {Promise<Reply>}
 */
async function ask(path, body, method = body ? "POST" : "GET") {
  const request = { method, headers: { "Content-Type": "application/json" }, body: body && JSON.stringify(body) };
  const response = await showingProgress(fetch(`/api/${path}`, request)).catch((error) => {
    throw new Refusal("offline", String(error));
  });
  const reply = await response.json().catch((error) => {
    throw new Refusal(response.status === 400 ? "missing" : "offline", String(error));
  });
  if (!response.ok) throw new Refusal(reply.error, reply.message);
  return reply;
}

/** @param {Table} table */
const moment = (table) => ({ game: table.game, turn: table.turn, player: table.actor });

/**
 * The end of an address that keeps to one bot's games.
 * @param {string} bot Empty for everybody's.
 */
export const botQuery = (bot) => bot && `?${new URLSearchParams({ bot })}`;

export const api = {
  /** @type {() => Promise<Lobby>} */
  lobby: () => ask("lobby"),
  /** @type {(players: Chair[], games: number) => Promise<Table>} */
  open: (players, games) => ask("tables", { players, games }),
  /** @type {(id: string) => Promise<Table>} */
  table: (id) => ask(`tables/${id}`),
  /** @type {(id: string) => Promise<object>} */
  close: (id) => ask(`tables/${id}`, undefined, "DELETE"),
  /** @type {(table: Table, player: number) => Promise<Secrets>} */
  secrets: (table, player) => ask(`tables/${table.id}/secrets/${player}`),
  /** @type {(table: Table) => Promise<Advice>} */
  hint: (table) => ask(`tables/${table.id}/hint/${table.actor}`),
  /** @type {(table: Table) => Promise<Table>} */
  ready: (table) => ask(`tables/${table.id}/ready`, moment(table)),
  /** @type {(table: Table, play: Move | null) => Promise<Table>} */
  move: (table, play) => ask(`tables/${table.id}/move`, { ...moment(table), play }),
  /** @type {(table: Table) => Promise<Table>} */
  bot: (table) => ask(`tables/${table.id}/bot`, moment(table)),
  /** @type {(table: Table) => Promise<Table>} */
  next: (table) => ask(`tables/${table.id}/next`, moment(table)),
  /** @type {(game: string) => Promise<Review>} */
  review: (game) => ask(game),
  /** @type {(game: string, turn: number) => Promise<Advice[]>} */
  hindsight: (game, turn) => ask(`${game}/advice/${turn}`),
  /** @type {(game: string, turn: number) => Promise<Mistake | null>} */
  mistake: (game, turn) => ask(`${game}/mistake/${turn}`),
  /** @type {(start: LogStart, bot: string) => Promise<LogPage>} */
  logPage: ({ way, place }, bot) => ask(`log/${way}/${place}${botQuery(bot)}`),
  /** @type {() => Promise<string[]>} */
  logNames: () => ask("log/names"),
  /** @type {(number: number) => Promise<{place: number, found: boolean}>} */
  findInLog: (number) => ask(`log/find/${number}`),
};
