// Stepping through a finished game, with every hand open and mc's thoughts beside it.

import { api, botQuery } from "../api.js";
import { icon } from "../art/sprites.js";
import { button, html, onKeys, prose, refill } from "../dom.js";
import { bringIntoView, pause } from "../pace.js";
import { adviceContent, adviceFailure } from "../parts/advice.js";
import { bar } from "../parts/bar.js";
import { idleHand } from "../parts/hand.js";
import { Mistakes } from "../parts/mistakes.js";
import { headline, placings } from "../parts/results.js";
import { Stage } from "../parts/stage.js";
import { roleToken } from "../parts/tray.js";
import { moverOf, namesOf, words } from "../words/index.js";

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
  #faults = html("section", { class: "faults" });
  #thoughts = html("section");
  #mistakes;
  /** The players whose mistakes are listed until the user picks one: the bot that was asked for, or else the people. */
  #subjects;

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
    // A log's names stay whole, since only those tell which bot played.
    this.#names = path.startsWith("log/") ? namesOf(game.players, (name) => name) : namesOf(game.players);
    this.#stage = new Stage(visit, header, game.frames[0].board, this.#names);
    this.#subjects = game.players.flatMap(({ name, person }, player) =>
      (visit.bot ? name === visit.bot : person) ? [player] : [],
    );
    this.#mistakes = new Mistakes({
      history: game.history,
      names: this.#names,
      signal: visit.signal,
      judge: (turn) => api.mistake(path, turn),
      jump: (turn) => this.#lookAt(turn),
      onVerdict: () => this.#drawPrompt(),
    });
    refill(this.#stage.panel, this.#faults, this.#mistakes.element, this.#thoughts);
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

  /** @param {number} turn */
  start(turn) {
    this.#show(turn, false);
  }

  /**
   * Goes to a turn from the panel, which on a narrow screen lies below the track.
   * @param {number} turn
   */
  #lookAt(turn) {
    this.#jump(turn);
    bringIntoView(this.#stage.track.element);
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
    // A seat is marked from its fault on.
    const hasFaulted = (/** @type {number} */ player) =>
      !next || history.slice(0, turn + 1).some((taken) => taken.player === player && taken.stand_in);
    stage.showSeats({
      players: players.map((one, player) => ({ ...one, forfeited: one.forfeited && hasFaulted(player) })),
      history: history.slice(0, turn),
      active: next?.player ?? null,
      roles,
      observer,
      observe,
    });
    stage.report(last, frames[Math.max(0, turn - 1)].board);
    this.#slider.valueAsNumber = turn;
    this.#drawPrompt();
    // At the end, the places tell of the faults.
    refill(this.#faults, ...(next ? result.places.map((place, player) => this.#faultNotice(place, player)) : []));
    const hand = idleHand(frames[turn].hands[observer], next?.player === observer ? next.play : null);
    refill(this.#cards, roleToken(roles[observer], this.#names[observer]), hand);
    stage.showMedals(next ? null : result);
    this.#mistakes.show(this.#observer === null ? this.#subjects : [this.#observer], turn);
    this.#catchUp();
    this.#bookmark();
    if (isStep && turn === wanted && last?.play) await stage.track.move(last.play, frames[turn].board);
    else stage.track.show(frames[turn].board);
  }

  /**
   * @param {Place} place
   * @param {number} player
   */
  #faultNotice({ place, fault }, player) {
    const turn = fault?.turn;
    const link = { class: "action", "data-key": `fault-${player}` };
    return (
      place === null &&
      html(
        "div",
        { class: "notice" },
        html("p", {}, html("bdi", { class: "name" }, this.#names[player]), ". ", ...prose(words.forfeited(fault))),
        turn ? button(link, () => this.#lookAt(turn - 1), words.goToTurn(turn)) : null,
      )
    );
  }

  #drawPrompt() {
    const [turn, { history }] = [this.#turn, this.#game];
    const next = history.at(turn);
    this.#prompt.textContent = next
      ? `${words.turnNumber(turn + 1, history.length)}: ${words.toMove(moverOf(next, this.#names))}`
      : words.theEnd;
    if (this.#mistakes.verdicts.get(turn)) this.#prompt.append(" ", html("span", { class: "tag" }, words.mistake));
  }

  /** Puts the turn in the address once stepping rests, since browsers limit how often that may change. */
  #bookmark() {
    clearTimeout(this.#bookmarking);
    const { signal, bot } = this.#visit;
    const write = () =>
      signal.aborted || history.replaceState(null, "", `#/${this.#path}/${this.#turn}${botQuery(bot)}`);
    this.#bookmarking = setTimeout(write, BOOKMARK_DELAY);
  }

  #shownObserver() {
    const { history } = this.#game;
    return this.#observer ?? history[Math.min(this.#turn, history.length - 1)].player;
  }

  /** Asks for one turn's advice at a time, so that dragging the slider does not queue up work. */
  async #catchUp() {
    this.#drawThoughts();
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      for (let turn = this.#turn; !this.#advice.has(turn) && !this.#visit.signal.aborted; turn = this.#turn) {
        this.#advice.set(turn, await api.hindsight(this.#path, turn));
        this.#drawThoughts();
      }
    } catch (error) {
      this.#drawThoughts(adviceFailure(error, () => this.#catchUp()));
    }
    this.#isAsking = false;
  }

  /** @param {HTMLElement} [failure] */
  #drawThoughts(failure) {
    const [names, observer, { rules, history, result, frames }] = [this.#names, this.#shownObserver(), this.#game];
    const [advice, next] = [this.#advice.get(this.#turn)?.[observer], history.at(this.#turn)];
    const roles = result.places.map(({ role }) => role);
    const isWaiting = !advice && !failure;
    this.#stage.panel.ariaBusy = String(isWaiting);
    // The last turn's advice stays, dimmed, so that the panel does not flicker at each step.
    if (isWaiting && this.#thoughts.querySelector(".beliefs, .ratings")) return;
    const ending = next
      ? []
      : [html("h2", {}, headline(result, names)), ...placings(result, names, frames[this.#turn].board, rules)];
    const thoughts = advice
      ? adviceContent(advice, { rules, names, observer, roles, turn: next })
      : [failure ?? html("p", { class: "aside" }, words.thinking("mc"))];
    // With open roles, mc has nothing to say once the last move is made.
    const hasThoughts = next || rules.roles === "secret";
    refill(this.#thoughts, ...ending, ...(hasThoughts ? [html("h2", {}, words.adviceTitle), ...thoughts] : []));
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
  const list = `#/log/${Math.max(0, Number(place) - 5)}${botQuery(visit.bot)}`;
  const [number, back] = source === "log" ? [game.number, list] : [game.number + 1, `#/${source}`];
  visit.root.dataset.phase = "review";
  new ReviewScreen(visit, path, game, bar(game.rules, html("h1", {}, words.gameNumber(number)), back)).start(turn);
}
