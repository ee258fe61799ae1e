// Stepping through a finished game, with every hand open and mc's thoughts beside it.

import { api } from "../api.js";
import { icon } from "../art/sprites.js";
import { html, onKeys, refill } from "../dom.js";
import { pause } from "../pace.js";
import { adviceContent } from "../parts/advice.js";
import { bar } from "../parts/bar.js";
import { idleHand } from "../parts/hand.js";
import { headline, placings } from "../parts/results.js";
import { Stage } from "../parts/stage.js";
import { roleToken } from "../parts/tray.js";
import { namesOf, words } from "../words/index.js";

const TIME_PER_TURN = 1300;
const BOOKMARK_DELAY = 150;

class ReviewScreen {
  #visit;
  #path;
  #game;
  #stage;
  #names;
  /** How many turns have been taken. */
  #turn = 0;
  /** @type {number | null} Whose eyes to look through, if not the mover's. */
  #observer = null;
  /** @type {Map<number, Advice[]>} */
  #advice = new Map();
  #isAsking = false;
  #bookmarking = 0;
  /** @type {object | null} Stands for the run of turns that is playing by itself. */
  #playing = null;
  #slider;
  #playButton = html("button", { class: "tool", "data-key": "play", onclick: () => this.#togglePlay() });
  #prompt = html("p", { class: "prompt" });
  #cards = html("div", { class: "contents" });
  /** @type {(error: unknown) => void} */
  #fail = () => {};

  /**
   * @param {Visit} visit
   * @param {string} path
   * @param {Review} game
   * @param {HTMLElement} header
   */
  constructor(visit, path, game, header) {
    this.#visit = visit;
    this.#path = path;
    this.#game = game;
    this.#names = namesOf(game.players);
    this.#stage = new Stage(visit, header, game.frames[0].board);
    const turns = game.history.length;
    const oninput = () => this.#jump(this.#slider.valueAsNumber);
    this.#slider = html("input", { type: "range", min: 0, max: turns, "aria-label": words.turn, oninput });
    const steps = {
      first: () => this.#jump(0),
      back: () => this.#jump(this.#turn - 1),
      forward: () => this.#jump(this.#turn + 1),
      last: () => this.#jump(turns),
    };
    /** @param {keyof typeof steps} name */
    const step = (name) => {
      const label = words.steps[name];
      return html("button", { class: "tool", "aria-label": label, title: label, onclick: steps[name] }, icon(name));
    };
    const buttons = [step("first"), step("back"), this.#playButton, step("forward"), step("last")];
    const controls = html("div", { class: "controls" }, ...buttons, this.#slider);
    refill(this.#stage.tray, this.#prompt, this.#cards, controls);
    this.#setPlaying(null);
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };
    onKeys(visit.signal, (code) => {
      keys[code]?.();
      return code in keys;
    });
  }

  /**
   * Ends only if the server fails.
   * @param {number} turn
   */
  run(turn) {
    return new Promise((_, fail) => {
      this.#fail = fail;
      this.#show(turn, false);
    });
  }

  /** @param {number} turn */
  #jump(turn) {
    this.#setPlaying(null);
    this.#show(turn, turn === this.#turn + 1);
  }

  /** @param {object | null} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    refill(this.#playButton, icon(playing ? "pause" : "play"));
    this.#playButton.ariaLabel = this.#playButton.title = playing ? words.steps.pause : words.steps.play;
  }

  async #togglePlay() {
    const [playing, turns] = [this.#playing ? null : {}, this.#game.history.length];
    this.#setPlaying(playing);
    if (playing && this.#turn === turns) this.#show(0, false);
    while (playing && playing === this.#playing && !this.#visit.signal.aborted) {
      await this.#show(this.#turn + 1, true);
      if (this.#turn === turns) this.#setPlaying(null);
      await pause(TIME_PER_TURN);
    }
  }

  /**
   * @param {number} wanted
   * @param {boolean} isStep Whether to show the move that leads there.
   */
  async #show(wanted, isStep) {
    const [stage, { players, history, frames, result }] = [this.#stage, this.#game];
    const turn = (this.#turn = Math.max(0, Math.min(history.length, wanted)));
    const [last, next] = [turn > 0 ? history[turn - 1] : undefined, history.at(turn)];
    const observer = this.#shownObserver();
    const roles = result.places.map(({ role }) => role);
    /** @param {number} player */
    const observe = (player) => {
      this.#observer = this.#observer === player ? null : player;
      this.#show(turn, false);
    };
    stage.showSeats({
      players,
      history: history.slice(0, turn),
      active: next?.player ?? null,
      roles,
      observer,
      observe,
    });
    stage.report(players, last, frames[Math.max(0, turn - 1)].board);
    this.#slider.valueAsNumber = turn;
    this.#prompt.textContent = next
      ? `${words.turnNumber(turn + 1, history.length)}: ${words.toMove(this.#names[next.player])}`
      : words.theEnd;
    const hand = idleHand(frames[turn].hands[observer], next?.player === observer ? next.play : null);
    refill(this.#cards, roleToken(roles[observer], this.#names[observer]), hand);
    stage.showMedals(next ? null : result);
    this.#drawPanel();
    this.#catchUp().catch(this.#fail);
    this.#bookmark();
    if (isStep && turn === wanted && last?.play) await stage.track.move(last.play, frames[turn].board);
    else stage.track.show(frames[turn].board);
  }

  /** Puts the turn in the address once stepping rests, since browsers limit how often that may change. */
  #bookmark() {
    clearTimeout(this.#bookmarking);
    const write = () => this.#visit.signal.aborted || history.replaceState(null, "", `#/${this.#path}/${this.#turn}`);
    this.#bookmarking = setTimeout(write, BOOKMARK_DELAY);
  }

  #shownObserver() {
    const { history } = this.#game;
    return this.#observer ?? history[Math.min(this.#turn, history.length - 1)].player;
  }

  /** Asks for one turn's advice at a time, so that dragging the slider does not queue up work. */
  async #catchUp() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    for (let turn = this.#turn; !this.#advice.has(turn) && !this.#visit.signal.aborted; turn = this.#turn) {
      this.#advice.set(turn, await api.hindsight(this.#path, turn));
      this.#drawPanel();
    }
    this.#isAsking = false;
  }

  #drawPanel() {
    const [names, observer, { rules, history, result, frames }] = [this.#names, this.#shownObserver(), this.#game];
    const [advice, next] = [this.#advice.get(this.#turn)?.[observer], history.at(this.#turn)];
    const roles = result.places.map(({ role }) => role);
    const { panel } = this.#stage;
    panel.ariaBusy = String(!advice);
    // The last turn's advice stays, dimmed, so that the panel does not flicker at each step.
    if (!advice && panel.querySelector(".beliefs")) return;
    const ending = next
      ? []
      : [html("h2", {}, headline(result, names)), ...placings(result, names, frames[this.#turn].board, rules)];
    const thoughts = advice
      ? adviceContent(advice, { rules, names, observer, roles, played: next?.play })
      : [html("p", { class: "aside" }, words.thinking("mc"))];
    refill(panel, ...ending, html("h2", {}, words.adviceTitle), ...thoughts);
  }
}

/**
 * @param {Visit} visit
 * @param {string} path The game's, such as `log/games/3`.
 * @param {number} turn
 */
export async function showReview(visit, path, turn) {
  const game = await api.review(path);
  if (visit.signal.aborted) return;
  const [source, place] = path.split("/games/");
  // A log counts its games from 0, and people count a series from 1.
  const [number, back] =
    source === "log" ? [game.number, `#/log/${Math.max(0, Number(place) - 5)}`] : [game.number + 1, `#/${source}`];
  visit.root.dataset.phase = "review";
  await new ReviewScreen(visit, path, game, bar(game.rules, html("h1", {}, words.gameNumber(number)), back)).run(turn);
}
