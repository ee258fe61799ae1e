// Following a table with phones. The server answers each request as soon as the table has changed.

import { ApiError, api } from "./api.js";

/** The server answers within 20 s, so a request that takes this many milliseconds has lost its connection. */
const LONGEST_WAIT = 28_000;
const RETRY_TIME = 1000;

/** The states of a table, in order. They are fetched even while an earlier one is still being shown. */
export class Updates {
  /** @type {TableScreenState[]} */
  #waiting = [];
  /** @type {unknown} */
  #failure = null;
  #wake = () => {};
  #request = new AbortController();

  /**
   * @param {TableScreenState} first
   * @param {AbortSignal} signal
   * @param {(isOnline: boolean) => void} onConnection
   */
  constructor(first, signal, onConnection) {
    const askAgain = () => this.#request.abort();
    signal.addEventListener("abort", askAgain);
    // A phone that wakes may hold a connection that the server has long given up.
    document.addEventListener("visibilitychange", () => document.hidden || askAgain(), { signal });
    this.#follow(first, signal, onConnection).catch((error) => this.fail(error));
  }

  /** Whether a later state is there already. */
  get isBehind() {
    return this.#waiting.length > 0;
  }

  /** @returns {Promise<TableScreenState>} */
  async next() {
    for (;;) {
      if (this.#failure) throw this.#failure;
      const state = this.#waiting.shift();
      if (state) return state;
      await new Promise((resolve) => (this.#wake = () => resolve(null)));
    }
  }

  /**
   * Makes `next` throw.
   * @param {unknown} error
   */
  fail(error) {
    this.#failure = error;
    this.#wake();
  }

  /**
   * @param {TableScreenState} last
   * @param {AbortSignal} signal
   * @param {(isOnline: boolean) => void} onConnection
   */
  async #follow(last, signal, onConnection) {
    let isOnline = true;
    while (!signal.aborted) {
      const request = (this.#request = new AbortController());
      const timer = setTimeout(() => request.abort(), LONGEST_WAIT);
      try {
        // Without a version the answer comes at once, and so shows that the connection is back.
        const state = await api.watch(last.table.id, isOnline ? last.version : null, request.signal);
        if (state.version !== last.version) this.#waiting.push((last = state));
        this.#wake();
        onConnection((isOnline = true));
      } catch (error) {
        if (!(error instanceof ApiError && error.isPassing)) throw error;
        if (request.signal.aborted) continue;
        onConnection((isOnline = false));
        await new Promise((resolve) => setTimeout(resolve, RETRY_TIME));
      } finally {
        clearTimeout(timer);
      }
    }
  }
}
