// Stepping through a finished game, with every hand open and mc's hints beside it.

import { api, botQuery } from "../api.js";
import { icon, iconButton } from "../art/sprites.js";
import { button, html, onKeys, setChildren, withCode } from "../dom.js";
import { bar } from "../parts/bar.js";
import { idleHand } from "../parts/hand.js";
import { hintContent, hintFailure } from "../parts/hint.js";
import { Mistakes } from "../parts/mistakes.js";
import { headline, placings } from "../parts/results.js";
import { Stage } from "../parts/stage.js";
import { roleToken } from "../parts/tray.js";
import { bringIntoView, pause } from "../speed.js";
import { moverOf, namesOf, words } from "../words/index.js";

const TIME_PER_TURN = 1300;
const ADDRESS_DELAY = 150;

class ReviewScreen {
  #context;
  #path;
  #game;
  #stage;
  #names;
  /** How many turns have been taken. */
  #turn = 0;
  /** @type {number | null} The player whose hand and hint are shown, if not the mover. */
  #observer = null;
  /** @type {Map<number, Hint[]>} */
  #hints = new Map();
  #isAsking = false;
  #addressTimer = 0;
  /** @type {object | null} A token for the playback that is running, so that an earlier one knows to stop. */
  #playing = null;
  #slider;
  #playButton = html("button", { class: "tool", "data-key": "play", onclick: () => this.#togglePlay() });
  #prompt = html("p", { class: "prompt" });
  #cards = html("div", { class: "contents" });
  #faults = html("section", { class: "faults" });
  #hintSection = html("section");
  #mistakes;
  /** The players whose mistakes are listed until the user picks one: the bot that was asked for, or else the people. */
  #defaultPlayers;

  /**
   * @param {ScreenContext} context
   * @param {string} path
   * @param {Review} game
   * @param {HTMLElement} header
   * @param {number} turn
   */
  constructor(context, path, game, header, turn) {
    this.#context = context;
    this.#path = path;
    this.#game = game;
    // A log's names stay whole, since only those tell which bot played.
    this.#names = path.startsWith("log/") ? namesOf(game.players, (name) => name) : namesOf(game.players);
    this.#stage = new Stage(context, header, game.frames[0].board, this.#names);
    this.#defaultPlayers = game.players.flatMap(({ name, person }, player) =>
      (context.bot ? name === context.bot : person) ? [player] : [],
    );
    this.#mistakes = new Mistakes({
      history: game.history,
      names: this.#names,
      signal: context.signal,
      judge: (turn) => api.mistake(path, turn),
      jump: (turn) => this.#lookAt(turn),
      onVerdict: () => this.#drawPrompt(),
    });
    setChildren(this.#stage.panel, this.#faults, this.#mistakes.element, this.#hintSection);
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
    const step = (name) => iconButton(name, words.steps[name], steps[name]);
    const buttons = [step("first"), step("back"), this.#playButton, step("forward"), step("last")];
    const controls = html("div", { class: "controls" }, ...buttons, this.#slider);
    setChildren(this.#stage.tray, this.#prompt, this.#cards, controls);
    this.#setPlaying(null);
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };
    onKeys(context.signal, (code) => {
      keys[code]?.();
      return code in keys;
    });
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
    setChildren(this.#playButton, icon(playing ? "pause" : "play"));
    this.#playButton.ariaLabel = this.#playButton.title = playing ? words.steps.pause : words.steps.play;
  }

  async #togglePlay() {
    const [playing, turns] = [this.#playing ? null : {}, this.#game.history.length];
    this.#setPlaying(playing);
    if (playing && this.#turn === turns) this.#show(0, false);
    while (playing && playing === this.#playing && !this.#context.signal.aborted) {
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
    stage.announce(last, frames[turn]);
    this.#slider.valueAsNumber = turn;
    this.#drawPrompt();
    // At the end, the places tell of the faults.
    setChildren(this.#faults, ...(next ? result.places.map((place, player) => this.#faultNotice(place, player)) : []));
    const hand = idleHand(frames[turn].hands[observer], next?.player === observer ? next.play : null);
    setChildren(this.#cards, roleToken(roles[observer], this.#names[observer]), hand);
    stage.showMedals(next ? null : result);
    this.#mistakes.show(this.#observer === null ? this.#defaultPlayers : [this.#observer], turn);
    this.#fetchHints();
    this.#saveTurnInAddress();
    if (isStep && turn === wanted && last?.play) await stage.track.move(frames[turn].motion, frames[turn].board);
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
        html("p", {}, html("bdi", { class: "name" }, this.#names[player]), ". ", ...withCode(words.forfeited(fault))),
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
  #saveTurnInAddress() {
    const { signal, bot } = this.#context;
    const before = location.hash;
    // A link changes the address at once, but `signal` is aborted only by a later event. This must not undo the link.
    const save = () => {
      const hasLeft = signal.aborted || location.hash !== before;
      if (!hasLeft) history.replaceState(null, "", `#/${this.#path}/${this.#turn}${botQuery(bot)}`);
    };
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(save, ADDRESS_DELAY);
  }

  #shownObserver() {
    const { history } = this.#game;
    return this.#observer ?? history[Math.min(this.#turn, history.length - 1)].player;
  }

  /** Asks for one turn's hints at a time, so that dragging the slider does not queue up work. */
  async #fetchHints() {
    this.#drawHint();
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      for (let turn = this.#turn; !this.#hints.has(turn) && !this.#context.signal.aborted; turn = this.#turn) {
        this.#hints.set(turn, await api.pastHints(this.#path, turn));
        this.#drawHint();
      }
    } catch (error) {
      this.#drawHint(hintFailure(error, () => this.#fetchHints()));
    }
    this.#isAsking = false;
  }

  /** @param {HTMLElement} [failure] */
  #drawHint(failure) {
    const [names, observer, { rules, history, result, frames }] = [this.#names, this.#shownObserver(), this.#game];
    const [hint, next] = [this.#hints.get(this.#turn)?.[observer], history.at(this.#turn)];
    const roles = result.places.map(({ role }) => role);
    const isWaiting = !hint && !failure;
    this.#stage.panel.ariaBusy = String(isWaiting);
    // The last turn's hint stays, dimmed, so that the panel does not flicker at each step.
    if (isWaiting && this.#hintSection.querySelector(".beliefs, .ratings")) return;
    const ending = next
      ? []
      : [html("h2", {}, headline(result, names)), ...placings(result, names, frames[this.#turn].board, rules)];
    const content = hint
      ? hintContent(hint, { rules, names, observer, roles, turn: next })
      : [failure ?? html("p", { class: "aside" }, words.thinking("mc"))];
    // With open roles, mc has nothing to say once the last move is made.
    const hasHint = next || rules.roles === "secret";
    setChildren(this.#hintSection, ...ending, ...(hasHint ? [html("h2", {}, words.hintTitle), ...content] : []));
  }
}

/**
 * @param {ScreenContext} context
 * @param {string} path The game's path, such as `log/games/3`.
 * @param {number} turn
 */
export async function showReview(context, path, turn) {
  const game = await api.review(path);
  if (context.signal.aborted) return;
  const [source, ordinal] = path.split("/games/");
  // A log counts its games from 0, and people count a series from 1.
  const list = `#/log/${Math.max(0, Number(ordinal) - 5)}${botQuery(context.bot)}`;
  const [number, back] = source === "log" ? [game.number, list] : [game.number + 1, `#/${source}`];
  context.root.dataset.phase = "review";
  new ReviewScreen(context, path, game, bar(game.rules, html("h1", {}, words.gameNumber(number)), back), turn);
}
