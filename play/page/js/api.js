// Talking to the server.

import { ownSecret } from "./access.js";
import { html } from "./dom.js";
import { words } from "./words/index.js";

/** An answer that takes fewer milliseconds shows no progress bar, so that the bar does not flicker. */
const PROGRESS_DELAY = 600;

/** A request that the server refused. Its code is `offline` if the server did not answer. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(words.refusals[code] ?? message);
    this.code = code;
  }

  /** Whether another tab has taken the turn first. */
  get isStale() {
    return ["stale", "out_of_turn", "secret"].includes(this.code);
  }

  /** Whether the same request may succeed in a moment. */
  get isPassing() {
    return ["offline", "too_fast"].includes(this.code);
  }
}

/**
 * @template Reply
 * @param {string} path
 * @param {object} [body]
 * @param {{method?: string, signal?: AbortSignal}} [options] A request with a signal may wait, and shows no progress.
 * @returns {Promise<Reply>}
 */
async function ask(path, body, { method = body ? "POST" : "GET", signal } = {}) {
  const secret = ownSecret();
  const headers = { "Content-Type": "application/json", ...(secret && { Authorization: `Bearer ${secret}` }) };
  const request = { method, headers, signal, body: body && JSON.stringify(body) };
  const progress = html("div", { class: "busy", role: "progressbar", "aria-label": words.waiting });
  const timer = setTimeout(() => signal || document.body.append(progress), PROGRESS_DELAY);
  const response = await fetch(`/api/${path}`, request).catch((error) => new ApiError("offline", String(error)));
  clearTimeout(timer);
  progress.remove();
  if (response instanceof ApiError) throw response;
  const reply = await response.json().catch((error) => {
    throw new ApiError(response.status === 400 ? "missing" : "offline", String(error));
  });
  if (!response.ok) throw new ApiError(reply.error, reply.message);
  return reply;
}

/** @param {Table} table */
const turnId = (table) => ({ game: table.game, turn: table.turn, player: table.actor });

/**
 * The query string that keeps a page of the log to one bot's games.
 * @param {string} bot It is empty for everybody's games.
 */
export const botQuery = (bot) => bot && `?${new URLSearchParams({ bot })}`;

export const api = {
  /** @type {() => Promise<Lobby>} */
  lobby: () => ask("lobby"),
  /** @type {() => Promise<TableSummary[]>} */
  saved: () => ask("saved"),
  /** @type {(players: NewPlayer[], games: number, phones?: boolean) => Promise<Table>} */
  open: (players, games, phones) => ask("tables", { players, games, phones }),
  /** @type {(id: string) => Promise<Table>} */
  table: (id) => ask(`tables/${id}`),
  /** @type {(id: string) => Promise<object>} */
  close: (id) => ask(`tables/${id}`, undefined, { method: "DELETE" }),
  /** @type {(table: Table, player: number) => Promise<Secrets>} */
  secrets: (table, player) => ask(`tables/${table.id}/secrets/${player}`),
  /** @type {(table: Table) => Promise<Hint>} */
  hint: (table) => ask(`tables/${table.id}/hint/${table.actor}`),
  /** @type {(table: Table, player?: number | null) => Promise<Table>} */
  ready: (table, player = table.actor) => ask(`tables/${table.id}/ready`, { ...turnId(table), player }),
  /** @type {(table: Table, play: Move | null) => Promise<Table>} */
  move: (table, play) => ask(`tables/${table.id}/move`, { ...turnId(table), play }),
  /** @type {(table: Table) => Promise<Table>} */
  bot: (table) => ask(`tables/${table.id}/bot`, turnId(table)),
  /** @type {(table: Table) => Promise<Table>} */
  next: (table) => ask(`tables/${table.id}/next`, turnId(table)),
  /** @type {(code: string) => Promise<Offer | null>} */
  offer: (code) => ask("join", { code }),
  /** @type {(wish: {code: string, table: string, player: number, name: string}) => Promise<Seat>} */
  takeSeat: (wish) => ask("join/seat", wish),
  /** @type {(id: string, after: number | null, signal?: AbortSignal) => Promise<TableScreenState>} */
  watch: (id, after, signal) =>
    ask(`tables/${id}/watch${after === null ? "" : `?after=${after}`}`, undefined, { signal }),
  /** @type {(table: Table, player: number, bot: string | null) => Promise<Table>} */
  changeSeat: (table, player, bot) => ask(`tables/${table.id}/seat`, { player, bot }),
  /** @type {(table: Table, milliseconds: number) => Promise<Table>} */
  setPause: (table, milliseconds) => ask(`tables/${table.id}/pause`, { milliseconds }),
  /** @type {(table: Table) => Promise<string>} */
  playAgain: (table) => ask(`tables/${table.id}/again`, {}),
  /** @type {(game: string) => Promise<Review>} */
  review: (game) => ask(game),
  /** @type {(game: string, turn: number) => Promise<Hint[]>} */
  pastHints: (game, turn) => ask(`${game}/hints/${turn}`),
  /** @type {(game: string, turn: number) => Promise<Mistake | null>} */
  mistake: (game, turn) => ask(`${game}/mistake/${turn}`),
  /** @type {(start: LogStart, bot: string) => Promise<LogPage>} */
  logPage: ({ direction, ordinal }, bot) => ask(`log/${direction}/${ordinal}${botQuery(bot)}`),
  /** @type {() => Promise<string[]>} */
  logNames: () => ask("log/names"),
  /** @type {(number: number) => Promise<{ordinal: number, found: boolean}>} */
  findInLog: (number) => ask(`log/find/${number}`),
};
