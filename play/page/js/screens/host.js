// The host's screen of a table with phones. It shows the track and the way in, and nobody's secrets.

import { api } from "../api.js";
import { html, setChildren } from "../dom.js";
import { endOfGame } from "../parts/results.js";
import { invitationCard, seatRows } from "../parts/seating.js";
import { guardedButton } from "../presses.js";
import { SPEEDS, speed } from "../speed.js";
import { noteTable } from "../tables.js";
import { words } from "../words/index.js";
import { LiveTable } from "./live.js";

/** At the normal speed a bot waits this many milliseconds, in which the screens show the move before its own. */
const BOT_PAUSE = 2000;

class HostScreen {
  #context;
  #live;
  #seats = html("ol", { class: "players" });
  #joining;
  /** What the panel and its seats were last drawn from. They are left alone otherwise, since a menu may be open. */
  #shown = { panel: "", seats: "" };

  /**
   * @param {ScreenContext} context
   * @param {TableScreenState} state
   */
  constructor(context, state) {
    const { invitation } = context.lobby;
    this.#context = context;
    this.#live = new LiveTable(context, state);
    this.#joining = html("section", { class: "seating" }, invitation && invitationCard(invitation), this.#seats);
    const setPause = () => this.#send(api.setPause(state.table, Math.round(BOT_PAUSE * SPEEDS[speed()])));
    context.root.querySelector(".speed select")?.addEventListener("change", setPause);
    setPause();
  }

  run() {
    return this.#live.run(() => this.#draw());
  }

  /** @param {Promise<unknown>} request */
  #send(request) {
    this.#live.send(request, () => {
      this.#shown = { panel: "", seats: "" };
      this.#draw();
    });
  }

  #draw() {
    const { lobby, root } = this.#context;
    const { table, seats } = this.#live.state;
    const shown = { panel: table.phase === "over" ? `end of ${table.game}` : "play", seats: JSON.stringify(seats) };
    noteTable(lobby, table);
    root.dataset.phase = table.phase === "over" ? "over" : "hosting";
    this.#joining.classList.toggle("inviting", table.phase !== "over" && seats.some(({ empty }) => empty));
    if (shown.seats !== this.#shown.seats) {
      const rows = seatRows(lobby, seats, (player, bot) => this.#send(api.changeSeat(table, player, bot)));
      setChildren(this.#seats, ...rows);
    }
    if (shown.panel !== this.#shown.panel) this.#drawPanel();
    this.#shown = shown;
  }

  #drawPanel() {
    const { state, stage } = this.#live;
    const { table } = state;
    if (table.phase !== "over") return setChildren(stage.panel, this.#joining);
    const isLast = table.game + 1 === table.games;
    const again = () => api.playAgain(table).then((id) => (location.hash = `#/tables/${id}`));
    const proceed = guardedButton(isLast ? words.playAgain : words.nextGame, () =>
      this.#send(isLast ? again() : api.next(table)),
    );
    setChildren(stage.panel, ...endOfGame(table, stage.names, this.#context.lobby, proceed));
    if (!isLast) stage.panel.querySelector("footer")?.before(this.#joining);
  }
}

/**
 * @param {ScreenContext} context
 * @param {TableScreenState} state
 */
export function showHost(context, state) {
  return new HostScreen(context, state).run();
}
