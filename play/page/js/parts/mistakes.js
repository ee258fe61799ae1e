// The turns of a finished game that lost the most, in mc's opinion.

import { cardFace } from "../art/card.js";
import { button, html, setChildren } from "../dom.js";
import { describeCard, formatNumber, words } from "../words/index.js";
import { hintFailure } from "./hint.js";

const MOST_LISTED = 3;

/**
 * @typedef {object} MistakesOptions
 * @property {Turn[]} history
 * @property {string[]} names
 * @property {AbortSignal} signal
 * @property {(turn: number) => Promise<Mistake | null>} judge
 * @property {(turn: number) => void} jump
 * @property {() => void} onVerdict
 */

export class Mistakes {
  element = html("section", { class: "mistakes" });
  /** @type {Map<number, Mistake | null>} The verdict on each turn that has been judged. */
  verdicts = new Map();
  #options;
  /** @type {number[]} */
  #players = [];
  #turn = 0;
  #isAsking = false;
  /** @type {unknown} */
  #failure = null;

  /** @param {MistakesOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @param {number[]} players Whose mistakes to list.
   * @param {number} turn The turn on the screen.
   */
  show(players, turn) {
    [this.#players, this.#turn] = [players, turn];
    this.#draw();
    this.#judge();
  }

  /**
   * A move that may have been a stand-in's is nobody's mistake.
   * @param {number} player
   */
  #turnsOf(player) {
    return this.#options.history.flatMap((turn, index) =>
      turn.player === player && turn.play && !turn.stand_in ? [index] : [],
    );
  }

  /** Asks about one turn at a time, so that a long game shows progress and stops when the user leaves. */
  async #judge() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const { judge, signal, onVerdict } = this.#options;
    while (!signal.aborted && !this.#failure) {
      const turn = this.#players.flatMap((player) => this.#turnsOf(player)).find((it) => !this.verdicts.has(it));
      if (turn === undefined) break;
      await judge(turn).then(
        (verdict) => this.verdicts.set(turn, verdict),
        (error) => (this.#failure = error),
      );
      this.#draw();
      onVerdict();
    }
    this.#isAsking = false;
  }

  #draw() {
    const retry = () => {
      this.#failure = null;
      this.show(this.#players, this.#turn);
    };
    const lists = this.#players.flatMap((player) => [
      html("h2", {}, words.costliest(this.#options.names[player])),
      this.#list(player),
    ]);
    const note = html("p", { class: "aside" }, lists.length ? words.aboutMistakes : words.pickForMistakes);
    setChildren(this.element, ...lists, this.#failure ? hintFailure(this.#failure, retry) : note);
  }

  /** @param {number} player */
  #list(player) {
    const turns = this.#turnsOf(player);
    const judged = turns.filter((turn) => this.verdicts.has(turn));
    if (judged.length < turns.length)
      return !this.#failure && html("p", {}, words.judging(judged.length, turns.length));
    const mistakes = turns.flatMap((turn) => {
      const mistake = this.verdicts.get(turn);
      return mistake ? [{ turn, ...mistake }] : [];
    });
    if (mistakes.length === 0) return html("p", {}, turns.length ? words.noMistakes : words.noOwnMoves);
    const worst = mistakes.sort((one, other) => other.lost.mean - one.lost.mean).slice(0, MOST_LISTED);
    return html("ol", {}, ...worst.map((mistake) => html("li", {}, this.#row(mistake))));
  }

  /** @param {Mistake & {turn: number}} mistake */
  #row({ turn, better, lost }) {
    const { history, jump } = this.#options;
    const played = history[turn].play;
    return button(
      { "data-key": `mistake-${turn}`, "aria-current": turn === this.#turn },
      () => jump(turn),
      played && cardFace(played.card, played.turtle),
      html("b", {}, `${words.turn} ${turn + 1}`),
      html("span", {}, words.lost(formatNumber(lost.low, 2), formatNumber(lost.high, 2))),
      html("span", { class: "aside" }, words.advised(describeCard(better.card), better.turtle)),
    );
  }
}
