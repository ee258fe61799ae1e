// The tray on a person's turn: picking a card and a turtle, passing, and asking for a hint.

import { icon } from "../art/sprites.js";
import { button, focus, focusAround, html, refill } from "../dom.js";
import { readCard } from "../moves.js";
import { animate } from "../pace.js";
import { describeCard, words } from "../words/index.js";
import { adviceContent, adviceFailure } from "./advice.js";
import { liveHand, turtleChoice, whyBlocked } from "./hand.js";
import { fillTray } from "./tray.js";

/**
 * @typedef {object} Occasion
 * @property {import("./stage.js").Stage} stage
 * @property {Table} table
 * @property {Rules} rules
 * @property {string[]} names
 * @property {Secrets} secrets
 * @property {string} greeting
 * @property {() => Promise<Advice>} advise
 * @property {(play: Move | null) => void} submit
 * @property {() => void} [hide] Covers the hand again, if other people are at the screen.
 */

export class PersonsTurn {
  #occasion;
  /** @type {Held | null} The card that waits for its turtle. */
  #picked = null;
  /** @type {Advice | null} */
  #advice = null;
  #wantsHint = false;
  #isOver = false;

  /** @param {Occasion} occasion */
  constructor(occasion) {
    this.#occasion = occasion;
    this.#draw();
    this.#focusHand();
  }

  /** Takes the hint and the choices off the screen. */
  end() {
    const { panel, track } = this.#occasion.stage;
    this.#isOver = true;
    refill(panel);
    track.offer([], () => {});
    track.preview(null);
  }

  /**
   * @param {string} code
   * @returns {boolean} Whether the key means anything here.
   */
  press(code) {
    const choices = [...this.#occasion.stage.tray.querySelectorAll(".hand button")];
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
    if (digit) choices[Number(digit[1]) - 1]?.dispatchEvent(new MouseEvent("click"));
    else if (code === "KeyH") this.#toggleHint();
    else if (code === "Escape" && this.#picked) this.#putBack();
    else if (code === "Escape") this.#occasion.hide?.();
    else if (code === "ArrowLeft" || code === "ArrowRight") {
      const now = choices.findIndex((choice) => choice === document.activeElement);
      focus(choices.at(code === "ArrowLeft" ? Math.max(now, 0) - 1 : (now + 1) % choices.length));
    } else return false;
    return true;
  }

  /** @param {string} [complaint] */
  #draw(complaint) {
    const { stage, table, secrets, greeting, hide } = this.#occasion;
    const [picked, advice] = [this.#picked, this.#advice];
    const mustPass = secrets.hand.every(({ turtles }) => turtles.length === 0);
    /** @param {Move | null} play */
    const preview = (play) => stage.track.preview(this.#isOver ? null : play);
    /** @param {Colour} turtle */
    const choose = (turtle) => picked && this.#submit({ card: picked.card, turtle });
    const best = advice?.ratings[0];
    let prompt = mustPass ? words.mustPass : best ? words.advised(describeCard(best.card), best.turtle) : greeting;
    if (picked) prompt = readCard(picked.card).target === "arrow" ? words.pickLastTurtle : words.pickTurtle;
    const hint = { class: "action", "aria-pressed": String(this.#wantsHint), "data-key": "hint" };
    fillTray(stage.tray, {
      table,
      role: secrets.role,
      prompt: complaint ?? prompt,
      isComplaint: Boolean(complaint),
      hand: picked
        ? turtleChoice(picked, advice, choose, preview)
        : liveHand(secrets.hand, advice, (index) => this.#pick(index), preview),
      action: mustPass
        ? button({ class: "action primary", "data-key": "pass" }, () => this.#submit(null), words.pass)
        : picked
          ? button({ class: "action" }, () => this.#putBack(), icon("back"), words.otherCard)
          : button(hint, () => this.#toggleHint(), icon("hint"), words.hint),
      hider:
        hide &&
        button(
          { class: "tool hider", "aria-label": words.coverAgain, title: words.coverAgain, "data-key": "hide" },
          hide,
          icon("hidden"),
        ),
    });
    stage.track.offer(picked?.turtles ?? [], choose);
  }

  #focusHand() {
    focusAround(this.#occasion.stage.tray.querySelector(".hand"));
  }

  /** @param {number} index */
  #pick(index) {
    const { secrets, stage } = this.#occasion;
    const held = secrets.hand[index];
    if (held.turtles.length === 0) {
      this.#draw(whyBlocked(held.card));
      const shake = [0, -7, 7, -4, 0].map((x) => ({ translate: `${x}px 0` }));
      animate(stage.tray.querySelectorAll(".hand .card")[index], shake, 300);
    } else if (held.turtles.length === 1) {
      this.#submit({ card: held.card, turtle: held.turtles[0] });
    } else {
      this.#picked = held;
      this.#draw();
      this.#focusHand();
    }
  }

  #putBack() {
    this.#picked = null;
    this.#draw();
    this.#focusHand();
  }

  /** @param {Move | null} play */
  #submit(play) {
    if (this.#isOver) return;
    this.end();
    this.#occasion.submit(play);
  }

  #toggleHint() {
    this.#wantsHint = !this.#wantsHint;
    this.#advice = null;
    this.#draw();
    if (this.#wantsHint) this.#fetchHint();
    else refill(this.#occasion.stage.panel);
  }

  async #fetchHint() {
    const { stage, rules, names, secrets, advise } = this.#occasion;
    const close = button({ class: "tool", "aria-label": words.close }, () => this.#toggleHint(), icon("close"));
    const header = html("header", {}, html("h2", {}, words.adviceTitle), close);
    const isWanted = () => this.#wantsHint && !this.#isOver;
    refill(stage.panel, header, html("p", { class: "aside" }, words.thinking("mc")));
    const advice = await advise().catch((error) => {
      if (isWanted())
        refill(
          stage.panel,
          header,
          adviceFailure(error, () => this.#fetchHint()),
        );
    });
    if (!advice || !isWanted()) return;
    this.#advice = advice;
    this.#draw();
    refill(stage.panel, header, ...adviceContent(advice, { rules, names, observer: secrets.player }));
  }
}
