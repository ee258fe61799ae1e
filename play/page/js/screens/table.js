// A table on one screen. The server holds the game; this asks it for each step, and shows what came of it.

import { ApiError, api } from "../api.js";
import { focus, focusRegion, html, onKeys, setChildren } from "../dom.js";
import { bar } from "../parts/bar.js";
import { coveredHand, idleHand } from "../parts/hand.js";
import { FINISH_TIME, celebrate, endOfGame } from "../parts/results.js";
import { roleFaceDown, roleFaceUp } from "../parts/reveal.js";
import { Stage } from "../parts/stage.js";
import { fillTray } from "../parts/tray.js";
import { PersonsTurn } from "../parts/turn.js";
import { guardedButton } from "../presses.js";
import { animate, bringIntoView, isMotionOff, pause } from "../speed.js";
import { noteTable, openTable } from "../tables.js";
import { namesOf, words } from "../words/index.js";

const THINKING_TIME = 550;
const READING_TIME = 650;

class TableScreen {
  #context;
  #table;
  #stage;
  #names;
  #heading = html("h1");
  #curtain = html("div", { class: "curtain" });
  /** The only person at the table, whose cards need no cover. It is -1 if there are several. */
  #soloPlayer;
  /** @type {Secrets | null} */
  #soloSecrets = null;
  /** @type {PersonsTurn | null} */
  #turn = null;

  /**
   * @param {ScreenContext} context
   * @param {Table} table
   */
  constructor(context, table) {
    this.#context = context;
    this.#table = table;
    this.#names = namesOf(table.players);
    const people = table.players.flatMap(({ person }, player) => (person ? [player] : []));
    this.#soloPlayer = people.length === 1 ? people[0] : -1;
    this.#stage = new Stage(context, bar(context.lobby.rules, this.#heading), table.board, this.#names);
    this.#stage.tray.after(this.#curtain);
    onKeys(context.signal, (code) => this.#turn?.press(code) ?? false);
  }

  /** Plays until the user leaves. Each step waits for whoever acts, and gives the table as it is then. */
  async run() {
    while (!this.#context.signal.aborted) {
      try {
        this.#drawTable();
        await this.#showTurn(await this.#step());
      } catch (error) {
        if (!(error instanceof ApiError && error.isStale)) throw error;
        [this.#table, this.#soloSecrets] = [await api.table(this.#table.id), null];
      }
    }
  }

  #drawTable() {
    const { games, game, phase } = this.#table;
    noteTable(this.#context.lobby, this.#table);
    this.#heading.textContent = games > 1 ? words.gameOf(game + 1, games) : words.title;
    this.#context.root.dataset.phase = phase;
    this.#stage.showTable(this.#table);
    if (phase !== "reveal") setChildren(this.#curtain);
    setChildren(this.#stage.panel);
  }

  /** @returns {Promise<Table>} */
  async #step() {
    const { phase, actor, players } = this.#table;
    if (actor === null) return this.#showEnd();
    if (phase === "reveal") return this.#reveal(actor);
    if (this.#soloPlayer >= 0) this.#soloSecrets ??= await api.secrets(this.#table, this.#soloPlayer);
    if (players[actor].person) return this.#personsTurn(actor);
    this.#showIdleTray(actor, players[actor].forfeited ? "" : words.thinking(this.#names[actor]));
    const [next] = await Promise.all([api.bot(this.#table), pause(THINKING_TIME)]);
    return next;
  }

  /**
   * Shows the turn that led to `next`, if there was one.
   * @param {Table} next
   */
  async #showTurn(next) {
    const [before, stage] = [this.#table, this.#stage];
    this.#table = next;
    if (next.game !== before.game || next.turn !== before.turn + 1) return;
    const { player, play } = next.history[before.turn];
    const isBot = !next.players[player].person;
    stage.announceLastTurn(before, next);
    if (this.#soloPlayer >= 0) this.#soloSecrets = await api.secrets(next, this.#soloPlayer);
    this.#showIdleTray(player, "");
    await stage.playLastTurn(next, this.#soloPlayer !== player);
    await pause(isBot || !play || isMotionOff() ? READING_TIME : 150);
    const hasWinner = next.results[next.game]?.places.some(({ place }) => place === 1);
    if (hasWinner && !this.#context.signal.aborted) celebrate(this.#context.root);
  }

  /**
   * Fills the tray while no person is choosing.
   * @param {number} player Whose turn it is.
   * @param {string} prompt
   * @param {HTMLElement} [uncoverButton]
   */
  #showIdleTray(player, prompt, uncoverButton) {
    const secrets = this.#soloSecrets;
    const hand = secrets ? idleHand(secrets.hand.map(({ card }) => card)) : coveredHand(this.#context.lobby.rules.hand);
    const role = secrets?.role ?? this.#table.open_roles?.[player];
    const owner = role && !secrets ? this.#names[player] : undefined;
    fillTray(this.#stage.tray, { table: this.#table, role, owner, prompt, hand, uncoverButton });
  }

  /** @param {number} player */
  async #reveal(player) {
    const table = this.#table;
    const isLast = !table.players.slice(player + 1).some(({ person }) => person);
    this.#soloSecrets = null;
    this.#showIdleTray(player, "");
    const isShared = this.#soloPlayer < 0;
    await this.#behindCurtain((done) => roleFaceDown(isShared ? this.#names[player] : null, done), isShared);
    const { role } = await api.secrets(table, player);
    await this.#behindCurtain((done) => roleFaceUp(role, isLast, done), false);
    return api.ready(table);
  }

  /**
   * @param {(done: () => void) => HTMLElement} content
   * @param {boolean} isHandover Whether the keyboard may still be in somebody else's hands.
   * @returns {Promise<void>}
   */
  #behindCurtain(content, isHandover) {
    return new Promise((resolve) => {
      setChildren(this.#curtain, content(resolve));
      if (isHandover) focusRegion(this.#curtain.querySelector("h2"));
      else focus(this.#curtain.querySelector("button"));
    });
  }

  /** @param {number} player */
  async #personsTurn(player) {
    const [table, stage, names] = [this.#table, this.#stage, this.#names];
    if (this.#soloPlayer < 0) {
      await new Promise((resolve) => {
        const uncover = guardedButton(words.showCards(names[player]), () => resolve(null));
        uncover.classList.add("uncover");
        this.#showIdleTray(player, words.passScreen(names[player]), uncover);
        focusRegion(stage.tray.querySelector(".prompt"));
      });
    }
    const secrets = this.#soloSecrets ?? (await api.secrets(table, player));
    const greeting = this.#soloPlayer < 0 ? words.turnOf(names[player]) : words.yourTurn;
    /** @type {Move | null | "hidden"} */
    const play = await new Promise((submit, fail) => {
      const hide = this.#soloPlayer < 0 ? () => submit("hidden") : undefined;
      const requestHint = () => {
        const hint = api.hint(table);
        hint.catch((error) => error instanceof ApiError && error.isStale && fail(error));
        return hint;
      };
      const { rules } = this.#context.lobby;
      this.#turn = new PersonsTurn({ stage, table, rules, names, secrets, greeting, requestHint, submit, hide });
      animate(stage.tray.querySelector(".hand") ?? stage.tray, [{ translate: "0 10px" }, { translate: "0 0" }], 180);
    }).finally(() => {
      this.#turn?.end();
      this.#turn = null;
      this.#showIdleTray(player, "");
    });
    return play === "hidden" ? table : api.move(table, play);
  }

  /** @returns {Promise<Table>} */
  async #showEnd() {
    const [table, names, { lobby }] = [this.#table, this.#names, this.#context];
    const isLast = table.game + 1 === table.games;
    const { panel, tray } = this.#stage;
    setChildren(tray);
    await new Promise((resolve) => {
      const proceed = guardedButton(isLast ? words.playAgain : words.nextGame, () => resolve(null));
      setChildren(panel, ...endOfGame(table, names, lobby, proceed));
      focusRegion(panel.querySelector(".headline"));
      pause(FINISH_TIME).then(() => proceed.isConnected && bringIntoView(panel));
    });
    if (!isLast) return api.next(table);
    const players = table.players.map(({ name, person }) => (person ? { person: name ?? "" } : { bot: name ?? "" }));
    await openTable(lobby, players, table.games);
    return new Promise(() => {});
  }
}

/**
 * @param {ScreenContext} context
 * @param {Table} table
 */
export function showTable(context, table) {
  return new TableScreen(context, table).run();
}
