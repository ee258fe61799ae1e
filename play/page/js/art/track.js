// The track with its turtles: where they stand, how they hop, and what can be pointed at.

import { refill, svg } from "../dom.js";
import { COLOURS, journey, spotOf } from "../moves.js";
import { animate, isStill } from "../pace.js";
import { describeBoard } from "../words/index.js";
import { STOREY, bestLayout } from "./layout.js";
import { scenery } from "./scenery.js";
import { turtle } from "./sprites.js";

/** @typedef {import("./layout.js").Point} Point */

const HOP_TIME = 430;
const HOP_FRAMES = 12;
/** Keeps a short track from filling a large screen. */
const MAX_SCALE = 1.45;

/** @param {{x: number, y: number}} point */
const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

/**
 * One arc, with a stretch in the air and a squash on landing.
 * @param {Point} from
 * @param {Point} to
 * @param {number} lift
 */
function arc(from, to, lift) {
  return Array.from({ length: HOP_FRAMES }, (_, frame) => {
    const part = (frame + 1) / HOP_FRAMES;
    const x = from.x + (to.x - from.x) * part;
    const y = from.y + (to.y - from.y) * part - 4 * lift * part * (1 - part);
    return { transform: `${translation({ x, y })} ${part === 1 ? "scale(1.08, 0.88)" : "scale(1, 1)"}` };
  });
}

export class Track {
  #ground = svg("g");
  #marks = svg("g");
  #cast = svg("g");
  #tags = svg("g");
  element = svg("svg", { class: "track", role: "img" }, this.#ground, this.#marks, this.#cast, this.#tags);
  #turtles = COLOURS.map((colour) => {
    const pose = svg("g", { class: "pose" }, turtle(colour));
    const shadow = svg("ellipse", { class: "shadow", cx: -2, rx: 44, ry: 7 });
    const onclick = () => this.#choices.includes(colour) && this.#choose(colour);
    return { colour, pose, piece: svg("g", { class: "piece", "data-turtle": colour, onclick }, shadow, pose) };
  });
  #layout;
  #board;
  /** @type {Colour[]} */
  #choices = [];
  /** @type {(turtle: Colour) => void} */
  #choose = () => {};
  /** @type {Map<Colour, string>} */
  #labels = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#layout = bestLayout(board.length - 2, 1);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    const layout = (this.#layout = bestLayout(this.#board.length - 2, height / width));
    const scale = Math.min(width / layout.width, height / layout.height, MAX_SCALE);
    const [wide, high] = [width / scale, height / scale];
    const top = (layout.height - high) * (layout.winding ? 0.85 : 0.62);
    this.element.setAttribute("viewBox", `${(layout.width - wide) / 2} ${top} ${wide} ${high}`);
    refill(this.#ground, scenery(layout));
    this.preview(null);
    this.show(this.#board);
  }

  /** @param {Board} board */
  show(board) {
    this.#board = board;
    const placed = this.#turtles.map((one) => {
      const { field, height } = spotOf(board, one.colour);
      const point = this.#point(one.colour, field, height);
      one.piece.getAnimations().forEach((animation) => animation.cancel());
      one.piece.style.transform = translation(point);
      one.piece.dataset.field = String(field);
      one.piece.dataset.height = String(field === 0 ? 0 : height);
      one.pose.style.scale = `${point.facing} 1`;
      return { piece: one.piece, depth: field === 0 ? point.y + 1000 : this.#layout.fields[field].y + height / 10 };
    });
    const order = placed.sort((one, other) => one.depth - other.depth).map(({ piece }) => piece);
    if (order.some((piece, index) => piece !== this.#cast.children[index])) this.#cast.replaceChildren(...order);
    this.element.setAttribute("aria-label", describeBoard(board));
    this.label(this.#labels);
  }

  /**
   * Shows a move, one hop for each field.
   * @param {Move} play
   * @param {Board} after
   */
  async move(play, after) {
    const before = this.#board;
    const { from, to, riders } = journey(before, play);
    const way = Math.sign(to - from);
    this.preview(null);
    this.show(after);
    if (isStill()) return;
    const hops = [play.turtle, ...riders].map((colour, storey) => {
      const { piece } = this.#turtles[COLOURS.indexOf(colour)];
      let here = this.#point(colour, from, spotOf(before, colour).height);
      const frames = [{ transform: `${translation(here)} scale(1, 1)` }];
      for (let field = from + way; field !== to + way; field += way) {
        const next = this.#point(colour, field, before[field].length + storey);
        frames.push(...arc(here, next, 42 + Math.abs(next.y - here.y) * 0.35 + storey * 7));
        here = next;
      }
      frames.push(frames[frames.length - 1], { transform: `${translation(here)} scale(1, 1)` });
      this.#cast.append(piece);
      return animate(piece, frames, HOP_TIME * Math.abs(to - from) + 90);
    });
    this.element.classList.add("moving");
    await Promise.all(hops);
    this.element.classList.remove("moving");
    if (this.#board !== after) return;
    this.show(after);
    if (to > 0) this.#ripple(this.#layout.fields[to]);
  }

  /**
   * Shows where a move would leave its turtles.
   * @param {Move | null} play
   */
  preview(play) {
    if (!play) return refill(this.#marks);
    const { to, riders } = journey(this.#board, play);
    const ghosts = [play.turtle, ...riders].map((colour, storey) => {
      const { x, y, facing } = this.#point(colour, to, this.#board[to].length + storey);
      return svg("g", { transform: `translate(${x} ${y}) scale(${facing} 1)` }, turtle(colour));
    });
    refill(this.#marks, svg("g", { class: "ghost" }, ...ghosts));
  }

  /**
   * Lets these turtles be clicked.
   * @param {Colour[]} choices
   * @param {(turtle: Colour) => void} choose
   */
  offer(choices, choose) {
    [this.#choices, this.#choose] = [choices, choose];
    for (const { colour, piece } of this.#turtles) piece.classList.toggle("offered", choices.includes(colour));
  }

  /**
   * Pins a medal on each of these turtles.
   * @param {Map<Colour, string>} labels
   */
  label(labels) {
    this.#labels = labels;
    const medals = [...labels].map(([colour, text]) => {
      const { field, height } = spotOf(this.#board, colour);
      const { x, y, facing } = this.#point(colour, field, height);
      const face = [svg("circle", { r: 15 }), svg("text", { y: 6.5 }, text)];
      return svg("g", { class: `medal place-${text}`, transform: `translate(${x - facing * 41} ${y - 40})` }, ...face);
    });
    refill(this.#tags, ...medals);
  }

  /**
   * @param {Colour} colour
   * @param {number} field
   * @param {number} height
   * @returns {Point}
   */
  #point(colour, field, height) {
    if (field === 0) return this.#layout.starts[COLOURS.indexOf(colour)];
    const { x, y, facing } = this.#layout.fields[field];
    return { x: x - facing * (height % 2 ? 4 : 1), y: y - height * STOREY + 2, facing };
  }

  /** @param {Point} point */
  async #ripple({ x, y }) {
    const ring = svg("ellipse", { class: "ripple", cx: x, cy: y + 18, rx: 58, ry: 20 });
    this.#marks.append(ring);
    await animate(ring, [{ opacity: 0.9 }, { opacity: 0, scale: 1.6 }], 700, "ease-out");
    ring.remove();
  }
}
