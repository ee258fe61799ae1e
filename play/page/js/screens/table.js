// A table in play. The server holds the game; this asks it for each step, and shows what came of it.

import { Refusal, api } from "../api.js";
import { focus, focusAround, html, onKeys, refill } from "../dom.js";
import { animate, bringIntoView, isStill, pause } from "../pace.js";
import { bar } from "../parts/bar.js";
import { roleFaceDown, roleFaceUp } from "../parts/curtain.js";
import { coveredHand, idleHand } from "../parts/hand.js";
import { onwardButton } from "../parts/onward.js";
import { celebrate, headline, placings, seriesHeadline, seriesScore } from "../parts/results.js";
import { Stage } from "../parts/stage.js";
import { fillTray } from "../parts/tray.js";
import { PersonsTurn } from "../parts/turn.js";
import { closeTable, noteTable, openTable } from "../sitting.js";
import { namesOf, words } from "../words/index.js";

const THINKING_TIME = 550;
const FLOURISH_TIME = 350;
const FINISH_TIME = 1200;
const READING_TIME = 650;

class TableScreen {
  #visit;
  #table;
  #stage;
  #names;
  #heading = html("h1");
  #curtain = html("div", { class: "curtain" });
  /** The one person at the table, whose cards need no cover; or -1. */
  #loner;
  /** @type {Secrets | null} */
  #lonersSecrets = null;
  /** @type {PersonsTurn | null} */
  #turn = null;

  /**
   * @param {Visit} visit
   * @param {Table} table
   */
  constructor(visit, table) {
    this.#visit = visit;
    this.#table = table;
    this.#names = namesOf(table.players);
    const people = table.players.flatMap(({ person }, player) => (person ? [player] : []));
    this.#loner = people.length === 1 ? people[0] : -1;
    this.#stage = new Stage(visit, bar(visit.lobby.rules, this.#heading), table.board, this.#names);
    this.#stage.tray.after(this.#curtain);
    onKeys(visit.signal, (code) => this.#turn?.press(code) ?? false);
  }

  /** Plays until the user leaves. Each step waits for whoever acts, and gives the table as it is then. */
  async run() {
    while (!this.#visit.signal.aborted) {
      try {
        this.#drawTable();
        await this.#arriveAt(await this.#step());
      } catch (error) {
        if (!(error instanceof Refusal && error.isOvertaken)) throw error;
        [this.#table, this.#lonersSecrets] = [await api.table(this.#table.id), null];
      }
    }
  }

  #drawTable() {
    const { players, history, actor, scores, games, game, board, phase, results } = this.#table;
    const result = phase === "over" ? results[game] : null;
    const roles = result?.places.map(({ role }) => role) ?? this.#table.open_roles ?? undefined;
    noteTable(this.#visit.lobby, this.#table);
    this.#heading.textContent = games > 1 ? words.gameOf(game + 1, games) : words.title;
    this.#visit.root.dataset.phase = phase;
    this.#stage.showSeats({ players, history, active: actor, scores: games > 1 ? scores : undefined, roles });
    this.#stage.track.show(board);
    this.#stage.showMedals(result);
    this.#stage.report(history.at(-1), this.#table.board_before);
    if (phase !== "over") this.#stage.warnOfFaults(players);
    if (phase !== "reveal") refill(this.#curtain);
    refill(this.#stage.panel);
  }

  /** @returns {Promise<Table>} */
  async #step() {
    const { phase, actor, players } = this.#table;
    if (actor === null) return this.#showEnd();
    if (phase === "reveal") return this.#reveal(actor);
    if (this.#loner >= 0) this.#lonersSecrets ??= await api.secrets(this.#table, this.#loner);
    if (players[actor].person) return this.#personsTurn(actor);
    this.#rest(actor, players[actor].forfeited ? "" : words.thinking(this.#names[actor]));
    const [next] = await Promise.all([api.bot(this.#table), pause(THINKING_TIME)]);
    return next;
  }

  /**
   * Shows the turn that led to `next`, if there was one.
   * @param {Table} next
   */
  async #arriveAt(next) {
    const [before, stage] = [this.#table, this.#stage];
    this.#table = next;
    if (next.game !== before.game || next.turn !== before.turn + 1) return;
    const { player, play } = next.history[before.turn];
    const isBot = !next.players[player].person;
    const scores = before.games > 1 ? before.scores : undefined;
    const roles = next.open_roles ?? undefined;
    stage.showSeats({ players: next.players, history: next.history, active: player, scores, roles });
    stage.report(next.history[before.turn], before.board);
    stage.warnOfFaults(next.players);
    if (this.#loner >= 0) this.#lonersSecrets = await api.secrets(next, this.#loner);
    this.#rest(player, "");
    if (play && this.#loner !== player) {
      stage.flourish(player);
      await pause(FLOURISH_TIME);
    }
    if (play) await stage.track.move(play, next.board);
    await pause(isBot || !play || isStill() ? READING_TIME : 150);
    const hasWinner = next.results[next.game]?.places.some(({ place }) => place === 1);
    if (hasWinner && !this.#visit.signal.aborted) celebrate(this.#visit.root);
  }

  /**
   * The tray while no person is choosing.
   * @param {number} player Whose turn it is.
   * @param {string} prompt
   * @param {HTMLElement} [cover]
   */
  #rest(player, prompt, cover) {
    const secrets = this.#lonersSecrets;
    const hand = secrets ? idleHand(secrets.hand) : coveredHand(this.#visit.lobby.rules.hand);
    const role = secrets?.role ?? this.#table.open_roles?.[player];
    const owner = role && !secrets ? this.#names[player] : undefined;
    fillTray(this.#stage.tray, { table: this.#table, role, owner, prompt, hand, cover });
  }

  /** @param {number} player */
  async #reveal(player) {
    const table = this.#table;
    const isLast = !table.players.slice(player + 1).some(({ person }) => person);
    this.#lonersSecrets = null;
    this.#rest(player, "");
    const isShared = this.#loner < 0;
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
      refill(this.#curtain, content(resolve));
      if (isHandover) focusAround(this.#curtain.querySelector("h2"));
      else focus(this.#curtain.querySelector("button"));
    });
  }

  /** @param {number} player */
  async #personsTurn(player) {
    const [table, stage, names] = [this.#table, this.#stage, this.#names];
    if (this.#loner < 0) {
      await new Promise((resolve) => {
        const cover = onwardButton(words.showCards(names[player]), () => resolve(null));
        cover.classList.add("cover");
        this.#rest(player, words.passScreen(names[player]), cover);
        focusAround(stage.tray.querySelector(".prompt"));
      });
    }
    const secrets = this.#lonersSecrets ?? (await api.secrets(table, player));
    const greeting = this.#loner < 0 ? words.turnOf(names[player]) : words.yourTurn;
    /** @type {Move | null | "hidden"} */
    const play = await new Promise((submit, fail) => {
      const hide = this.#loner < 0 ? () => submit("hidden") : undefined;
      const advise = () => {
        const advice = api.hint(table);
        advice.catch((error) => error instanceof Refusal && error.isOvertaken && fail(error));
        return advice;
      };
      const { rules } = this.#visit.lobby;
      this.#turn = new PersonsTurn({ stage, table, rules, names, secrets, greeting, advise, submit, hide });
      animate(stage.tray.querySelector(".hand") ?? stage.tray, [{ translate: "0 10px" }, { translate: "0 0" }], 180);
    }).finally(() => {
      this.#turn?.end();
      this.#turn = null;
      this.#rest(player, "");
    });
    return play === "hidden" ? table : api.move(table, play);
  }

  /** @returns {Promise<Table>} */
  async #showEnd() {
    const [table, names, { lobby }] = [this.#table, this.#names, this.#visit];
    const result = table.results[table.game];
    const isLast = table.game + 1 === table.games;
    const { panel, tray } = this.#stage;
    refill(tray);
    await new Promise((resolve) => {
      const onward = onwardButton(isLast ? words.playAgain : words.nextGame, () => resolve(null));
      const review = html("a", { class: "action", href: `#/tables/${table.id}/games/${table.game}` }, words.review);
      refill(
        panel,
        html(
          "h2",
          { class: "headline", role: "alert" },
          isLast && table.games > 1 ? seriesHeadline(table, names) : headline(result, names),
        ),
        table.games > 1 && seriesScore(table, names),
        table.games > 1 &&
          html("h3", {}, words.gameOf(table.game + 1, table.games), isLast && `. ${headline(result, names)}`),
        ...placings(result, names, table.board, lobby.rules),
        lobby.log?.records && !result.recorded && html("p", { class: "notice" }, words.notRecorded),
        html("footer", {}, onward, review),
      );
      focusAround(panel.querySelector(".headline"));
      pause(FINISH_TIME).then(() => onward.isConnected && bringIntoView(panel));
    });
    if (!isLast) return api.next(table);
    const chairs = table.players.map(({ name, person }) => (person ? { person: name ?? "" } : { bot: name ?? "" }));
    await openTable(lobby, chairs, table.games);
    return new Promise(() => {});
  }
}

/**
 * @param {Visit} visit
 * @param {string} id
 */
export async function showTable(visit, id) {
  const table = await api.table(id).catch(async (error) => {
    // A table that has given way to newer ones is taken off the menu.
    if (error instanceof Refusal && error.code === "missing") await closeTable(visit.lobby, id);
    throw error;
  });
  if (!visit.signal.aborted) await new TableScreen(visit, table).run();
}
