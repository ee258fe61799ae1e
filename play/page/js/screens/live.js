// What the host's screen and the phones share: the track, kept up with a table that the server moves on.

import { ApiError } from "../api.js";
import { html, setChildren } from "../dom.js";
import { bar } from "../parts/bar.js";
import { celebrate } from "../parts/results.js";
import { Stage } from "../parts/stage.js";
import { Updates } from "../updates.js";
import { namesOf, words } from "../words/index.js";

export class LiveTable {
  #context;
  #updates;
  #heading = html("h1");
  #offline = html("p", { class: "notice offline", role: "status" });

  /**
   * @param {ScreenContext} context
   * @param {TableScreenState} state
   */
  constructor(context, state) {
    this.#context = context;
    this.state = state;
    const { board, players } = state.table;
    this.stage = new Stage(context, bar(context.lobby.rules, this.#heading), board, namesOf(players));
    context.root.append(this.#offline);
    this.#updates = new Updates(state, context.signal, (isOnline) =>
      setChildren(this.#offline, !isOnline && words.reconnecting),
    );
  }

  /**
   * Shows each state of the table until the user leaves.
   * @param {() => void} draw Draws what only this screen has.
   * @param {(next: TableScreenState) => void} [beforeMove] Is called before a move is played out on the track.
   */
  async run(draw, beforeMove) {
    const { root, signal } = this.#context;
    while (!signal.aborted) {
      const { table } = this.state;
      this.#heading.textContent = table.games > 1 ? words.gameOf(table.game + 1, table.games) : words.title;
      this.stage.names = namesOf(table.players);
      this.stage.showTable(table);
      draw();
      const next = await this.#updates.next();
      const isNextTurn = next.table.game === table.game && next.table.turn === table.turn + 1;
      this.state = next;
      // A screen that has fallen behind, or is not being looked at, catches up without showing each move.
      if (!isNextTurn || this.#updates.isBehind || document.hidden) continue;
      beforeMove?.(next);
      this.stage.announceLastTurn(table, next.table);
      await this.stage.playLastTurn(next.table, table.actor !== next.you);
      if (next.table.results[table.game]?.places.some(({ place }) => place === 1) && !signal.aborted) celebrate(root);
    }
  }

  /**
   * Sends a request whose effect will come as a later state of the table.
   * @param {Promise<unknown>} request
   * @param {() => void} offerAgain Is called if the request had no effect, and may be made again.
   */
  send(request, offerAgain) {
    request.catch((error) => {
      const isHarmless = error instanceof ApiError && (error.isPassing || error.isStale || error.code === "taken");
      if (isHarmless) offerAgain();
      else this.#updates.fail(error);
    });
  }
}
