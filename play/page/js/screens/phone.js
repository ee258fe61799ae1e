// One person's own screen at a table with phones: the track, their turtle and their hand.

import { saveSeat, savedSeat } from "../access.js";
import { api } from "../api.js";
import { focus, html, onKeys, setChildren } from "../dom.js";
import { coveredHand, idleHand } from "../parts/hand.js";
import { FINISH_TIME, endOfGame } from "../parts/results.js";
import { roleFaceDown, roleFaceUp } from "../parts/reveal.js";
import { fillTray } from "../parts/tray.js";
import { PersonsTurn } from "../parts/turn.js";
import { guardedButton } from "../presses.js";
import { bringIntoView, pause } from "../speed.js";
import { words } from "../words/index.js";
import { LiveTable } from "./live.js";

class PhoneScreen {
  #context;
  #live;
  #you;
  #curtain = html("div", { class: "curtain" });
  /** @type {PersonsTurn | null} */
  #turn = null;
  /** Names what this person is being asked for, so that news of the others does not make them start again. */
  #task = "";

  /**
   * @param {ScreenContext} context
   * @param {TableScreenState} state
   * @param {number} you
   */
  constructor(context, state, you) {
    this.#context = context;
    this.#you = you;
    this.#live = new LiveTable(context, state);
    this.#live.stage.tray.after(this.#curtain);
    onKeys(context.signal, (code) => this.#turn?.press(code) ?? false);
  }

  run() {
    return this.#live.run(
      () => this.#draw(),
      () => this.#wait(""),
    );
  }

  #draw() {
    const { table, seats, secrets, successor } = this.#live.state;
    const { phase, actor, game, turn } = table;
    const names = this.#live.stage.names;
    const seat = savedSeat();
    if (successor && seat) {
      if (seat.table === table.id) saveSeat({ ...seat, table: successor });
      return location.replace(`#/tables/${successor}`);
    }
    const isAwaited = seats[this.#you].awaited;
    const awaited = names.filter((_, player) => seats[player].awaited);
    if (!secrets) this.#wait(words.waitingForSeats);
    else if (phase === "over") this.#begin(`end ${game} ${isAwaited || awaited}`, () => this.#showEnd(awaited));
    else if (phase === "reveal" && isAwaited) this.#begin(`reveal ${game}`, () => this.#reveal(secrets));
    else if (phase === "reveal" || actor === null) this.#wait(words.waitingFor(awaited));
    else if (actor === this.#you) this.#begin(`turn ${game} ${turn}`, () => this.#takeTurn(secrets));
    else this.#wait(seats[actor].empty ? words.seatIsEmpty(names[actor]) : words.thinking(names[actor]));
  }

  /**
   * @param {string} task
   * @param {() => void} begin
   */
  #begin(task, begin) {
    if (task === this.#task) return;
    this.#wait("");
    this.#task = task;
    begin();
  }

  /**
   * Shows the hand while this person has nothing to do.
   * @param {string} prompt
   */
  #wait(prompt) {
    const { state, stage } = this.#live;
    const { table, secrets } = state;
    this.#turn?.end();
    [this.#turn, this.#task, this.#context.root.dataset.phase] = [null, "", "turn"];
    setChildren(this.#curtain);
    setChildren(stage.panel);
    const hand = secrets ? idleHand(secrets.hand.map(({ card }) => card)) : coveredHand(this.#context.lobby.rules.hand);
    fillTray(stage.tray, { table, role: secrets?.role, prompt, hand });
  }

  /** @param {Promise<unknown>} request */
  #send(request) {
    this.#live.send(request, () => {
      this.#task = "";
      this.#draw();
    });
  }

  /** @param {Secrets} secrets */
  #reveal({ role }) {
    /** @param {HTMLElement} content */
    const show = (content) => {
      setChildren(this.#curtain, content);
      focus(content.querySelector("button"));
    };
    const confirm = () => this.#send(api.ready(this.#live.state.table, this.#you));
    this.#context.root.dataset.phase = "reveal";
    show(roleFaceDown(null, () => show(roleFaceUp(role, true, confirm))));
  }

  /** @param {Secrets} secrets */
  #takeTurn(secrets) {
    const { state, stage } = this.#live;
    const { table } = state;
    /** @param {Move | null} play */
    const submit = (play) => {
      const task = this.#task;
      this.#wait("");
      this.#task = task;
      this.#send(api.move(table, play));
    };
    const [{ rules }, names, greeting] = [this.#context.lobby, stage.names, words.yourTurn];
    const requestHint = () => api.hint(table);
    this.#turn = new PersonsTurn({ stage, table, rules, names, secrets, greeting, requestHint, submit });
  }

  /** @param {string[]} awaited Those who have not asked for the next game yet. */
  #showEnd(awaited) {
    const { state, stage } = this.#live;
    const { table, seats } = state;
    const isLast = table.game + 1 === table.games;
    const proceed =
      !isLast && seats[this.#you].awaited
        ? guardedButton(words.nextGame, () => this.#send(api.next(table)))
        : html("p", { role: "status" }, isLast ? words.hostPlaysAgain : words.waitingFor(awaited));
    this.#context.root.dataset.phase = "over";
    setChildren(stage.tray);
    setChildren(stage.panel, ...endOfGame(table, stage.names, this.#context.lobby, proceed));
    pause(FINISH_TIME).then(() => proceed.isConnected && bringIntoView(stage.panel));
  }
}

/**
 * @param {ScreenContext} context
 * @param {TableScreenState} state
 * @param {number} you
 */
export function showPhone(context, state, you) {
  return new PhoneScreen(context, state, you).run();
}
