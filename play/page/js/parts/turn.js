// The tray on a person's turn: picking a card and a turtle, passing, and asking for a hint.

import { icon, iconButton } from "../art/sprites.js";
import { button, focus, focusRegion, html, setChildren } from "../dom.js";
import { readCard } from "../game.js";
import { animate } from "../speed.js";
import { describeCard, explain, words } from "../words/index.js";
import { playableHand, turtleChoice, whyBlocked } from "./hand.js";
import { hintContent, hintFailure } from "./hint.js";
import { fillTray } from "./tray.js";

/**
 * @typedef {object} TurnOptions
 * @property {import("./stage.js").Stage} stage
 * @property {Table} table
 * @property {Rules} rules
 * @property {string[]} names
 * @property {Secrets} secrets
 * @property {string} greeting
 * @property {() => Promise<Hint>} requestHint
 * @property {(play: Move | null) => void} submit
 * @property {() => void} [hide] Covers the hand again, if other people are at the screen.
 */

export class PersonsTurn {
  #options;
  /** @type {CardInHand | null} The card that waits for its turtle. */
  #picked = null;
  /** @type {Hint | null} */
  #hint = null;
  #wantsHint = false;
  #isOver = false;

  /** @param {TurnOptions} options */
  constructor(options) {
    this.#options = options;
    this.#offer(null);
  }

  /** Takes the hint and the choices off the screen. */
  end() {
    const { panel, track } = this.#options.stage;
    this.#isOver = true;
    setChildren(panel);
    track.offer([], () => {});
    track.preview([]);
  }

  /**
   * @param {string} code
   * @returns {boolean} Whether the key means anything here.
   */
  press(code) {
    const choices = [...this.#options.stage.tray.querySelectorAll(".hand button")];
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
    if (digit) choices[Number(digit[1]) - 1]?.dispatchEvent(new MouseEvent("click"));
    else if (code === "KeyH") this.#toggleHint();
    else if (code === "Escape" && this.#picked) this.#offer(null);
    else if (code === "Escape") this.#options.hide?.();
    else if (code === "ArrowLeft" || code === "ArrowRight") {
      const now = choices.findIndex((choice) => choice === document.activeElement);
      focus(choices.at(code === "ArrowLeft" ? Math.max(now, 0) - 1 : (now + 1) % choices.length));
    } else return false;
    return true;
  }

  /** @param {string} [error] */
  #draw(error) {
    const { stage, table, secrets, greeting, hide } = this.#options;
    const [picked, hint] = [this.#picked, this.#hint];
    const mustPass = secrets.hand.every(({ moves }) => moves.length === 0);
    /** @param {Motion} motion */
    const preview = (motion) => stage.track.preview(this.#isOver ? [] : motion);
    /** @param {Colour} turtle */
    const choose = (turtle) => picked && this.#submit({ card: picked.card, turtle });
    const best = hint?.ratings[0];
    let prompt = mustPass ? words.mustPass : best ? words.advised(describeCard(best.card), best.turtle) : greeting;
    const effect = picked && readCard(picked.card);
    if (effect) prompt = effect.target === "arrow" && !effect.custom ? words.pickLastTurtle : words.pickTurtle;
    const toggle = { class: "action", "aria-pressed": String(this.#wantsHint), "data-key": "hint" };
    fillTray(stage.tray, {
      table,
      role: secrets.role,
      prompt: error ?? prompt,
      detail: effect?.custom && explain(effect.custom.text),
      isError: Boolean(error),
      hand: picked
        ? turtleChoice(picked, hint, choose, preview)
        : playableHand(secrets.hand, hint, (index) => this.#pick(index), preview),
      action: mustPass
        ? button({ class: "action primary", "data-key": "pass" }, () => this.#submit(null), words.pass)
        : picked
          ? button({ class: "action" }, () => this.#offer(null), icon("back"), words.otherCard)
          : button(toggle, () => this.#toggleHint(), icon("hint"), words.hint),
      coverButton:
        hide && iconButton("hidden", words.coverAgain, hide, { class: "tool cover-again", "data-key": "hide" }),
    });
    if (effect?.custom) preview(picked?.moves.length === 1 ? picked.moves[0].motion : []);
    stage.track.offer(picked?.moves.map(({ turtle }) => turtle) ?? [], choose);
  }

  /** @param {CardInHand | null} picked The card whose turtles to offer, or `null` to offer the hand. */
  #offer(picked) {
    this.#picked = picked;
    this.#options.stage.track.preview([]);
    this.#draw();
    focusRegion(this.#options.stage.tray.querySelector(".hand"));
  }

  /** @param {number} index */
  #pick(index) {
    const { secrets, stage } = this.#options;
    const picked = secrets.hand[index];
    const reason = whyBlocked(picked);
    if (reason) {
      this.#draw(reason);
      const shake = [0, -7, 7, -4, 0].map((x) => ({ translate: `${x}px 0` }));
      animate(stage.tray.querySelectorAll(".hand .card")[index], shake, 300);
    } else if (picked.moves.length === 1 && !readCard(picked.card).custom) {
      // A custom card is never played at once, so that a touch can first show what it does.
      this.#submit({ card: picked.card, turtle: picked.moves[0].turtle });
    } else {
      this.#offer(picked);
    }
  }

  /** @param {Move | null} play */
  #submit(play) {
    if (this.#isOver) return;
    this.end();
    this.#options.submit(play);
  }

  #toggleHint() {
    this.#wantsHint = !this.#wantsHint;
    this.#hint = null;
    this.#draw();
    if (this.#wantsHint) this.#fetchHint();
    else setChildren(this.#options.stage.panel);
  }

  async #fetchHint() {
    const { stage, rules, names, secrets, requestHint } = this.#options;
    const close = iconButton("close", words.close, () => this.#toggleHint());
    const header = html("header", {}, html("h2", {}, words.hintTitle), close);
    const isWanted = () => this.#wantsHint && !this.#isOver;
    setChildren(stage.panel, header, html("p", { class: "aside" }, words.thinking("mc")));
    const hint = await requestHint().catch((error) => {
      const failure = hintFailure(error, () => this.#fetchHint());
      if (isWanted()) setChildren(stage.panel, header, failure);
    });
    if (!hint || !isWanted()) return;
    this.#hint = hint;
    this.#draw();
    setChildren(stage.panel, header, ...hintContent(hint, { rules, names, observer: secrets.player }));
  }
}
