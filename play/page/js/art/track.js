// The track with its turtles: where they stand, how they hop, and what can be pointed at.

import { setChildren, svg } from "../dom.js";
import { COLOURS, spotOf } from "../game.js";
import { animate, isMotionOff } from "../speed.js";
import { describeBoard } from "../words/index.js";
import { TURTLE_HEIGHT, bestLayout } from "./layout.js";
import { scenery } from "./scenery.js";
import { turtle } from "./sprites.js";

/** @typedef {import("./layout.js").Point} Point */

const HOP_TIME = 430;
const LANDING_TIME = 90;
const HOP_FRAMES = 12;
/** This limit keeps a short track from filling a large screen. */
const MAX_SCALE = 1.45;

/** @param {{x: number, y: number}} point */
const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

/**
 * The keyframes of an arc from each point to the next, with a squash on each landing.
 * @param {Point[]} points
 * @param {number} level How many turtles of its group are under this one. Riders fly a little higher.
 * @param {number} delay The hops that it waits for.
 */
function hopFrames(points, level, delay) {
  const arcs = points.slice(1).flatMap((to, hop) => {
    const from = points[hop];
    const lift = 42 + Math.abs(to.y - from.y) * 0.35 + level * 7;
    return Array.from({ length: HOP_FRAMES }, (_, frame) => {
      const part = (frame + 1) / HOP_FRAMES;
      const x = from.x + (to.x - from.x) * part;
      const y = from.y + (to.y - from.y) * part - 4 * lift * part * (1 - part);
      return `${translation({ x, y })} ${part === 1 ? "scale(1.08, 0.88)" : "scale(1, 1)"}`;
    });
  });
  const [first, last] = [points[0], points[points.length - 1]].map((point) => `${translation(point)} scale(1, 1)`);
  return [...Array(1 + delay * HOP_FRAMES).fill(first), ...arcs, ...arcs.slice(-1), last].map((transform) => ({
    transform,
  }));
}

export class Track {
  #ground = svg("g");
  #effects = svg("g");
  #pieces = svg("g");
  #medals = svg("g");
  element = svg("svg", { class: "track", role: "img" }, this.#ground, this.#effects, this.#pieces, this.#medals);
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
    setChildren(this.#ground, scenery(layout));
    this.preview([]);
    this.show(this.#board);
  }

  /** @param {Board} board */
  show(board) {
    this.#board = board;
    const placed = this.#turtles.map((one) => {
      const { field, height } = spotOf(board, one.colour);
      const point = this.#point(one.colour, { field, height });
      one.piece.getAnimations().forEach((animation) => animation.cancel());
      one.piece.style.transform = translation(point);
      one.piece.dataset.field = String(field);
      one.piece.dataset.height = String(field === 0 ? 0 : height);
      one.pose.style.scale = `${point.facing} 1`;
      return { piece: one.piece, depth: field === 0 ? point.y + 1000 : this.#layout.fields[field].y + height / 10 };
    });
    const order = placed.sort((one, other) => one.depth - other.depth).map(({ piece }) => piece);
    if (order.some((piece, index) => piece !== this.#pieces.children[index])) this.#pieces.replaceChildren(...order);
    this.element.setAttribute("aria-label", describeBoard(board));
    this.showMedals(this.#labels);
  }

  /**
   * Animates a move, and ends on the board after it.
   * @param {Motion} motion
   * @param {Board} after
   */
  async move(motion, after) {
    this.preview([]);
    this.show(after);
    if (isMotionOff()) return;
    const hops = this.#paths(motion).map(({ colour, level, points, delay }) => {
      const { piece } = this.#turtles[COLOURS.indexOf(colour)];
      this.#pieces.append(piece);
      return animate(piece, hopFrames(points, level, delay), HOP_TIME * (delay + points.length - 1) + LANDING_TIME);
    });
    if (motion[0]?.stone) this.#ripple(this.#layout.fields[motion[0].stone]);
    this.element.classList.add("moving");
    await Promise.all(hops);
    this.element.classList.remove("moving");
    if (this.#board !== after) return;
    this.show(after);
    for (const { field } of motion.flatMap(({ path }) => path.slice(-1))) {
      if (field > 0) this.#ripple(this.#layout.fields[field]);
    }
  }

  /**
   * Shows where a move would leave its turtles.
   * @param {Motion} motion
   */
  preview(motion) {
    const ghosts = this.#paths(motion).map(({ colour, points }) => {
      const { x, y, facing } = points[points.length - 1];
      return svg("g", { transform: `translate(${x} ${y}) scale(${facing} 1)` }, turtle(colour));
    });
    setChildren(this.#effects, ghosts.length > 0 && svg("g", { class: "ghost" }, ...ghosts));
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
  showMedals(labels) {
    this.#labels = labels;
    const medals = [...labels].map(([colour, text]) => {
      const { x, y, facing } = this.#point(colour, spotOf(this.#board, colour));
      const face = [svg("circle", { r: 15 }), svg("text", { y: 6.5 }, text)];
      return svg("g", { class: `medal place-${text}`, transform: `translate(${x - facing * 41} ${y - 40})` }, ...face);
    });
    setChildren(this.#medals, ...medals);
  }

  /**
   * The points on the screen that each turtle of a motion goes through.
   * @param {Motion} motion
   */
  #paths(motion) {
    return motion.flatMap(({ turtles, path, delay }) =>
      turtles.map((colour, level) => {
        const points = path.map(({ field, height }) => this.#point(colour, { field, height: height + level }));
        return { colour, level, points, delay };
      }),
    );
  }

  /**
   * @param {Colour} colour
   * @param {Spot} spot
   * @returns {Point}
   */
  #point(colour, { field, height }) {
    if (field === 0) return this.#layout.starts[COLOURS.indexOf(colour)];
    const { x, y, facing } = this.#layout.fields[field];
    return { x: x - facing * (height % 2 ? 4 : 1), y: y - height * TURTLE_HEIGHT + 2, facing };
  }

  /** @param {Point} point */
  async #ripple({ x, y }) {
    const ring = svg("ellipse", { class: "ripple", cx: x, cy: y + 18, rx: 58, ry: 20 });
    this.#effects.append(ring);
    await animate(ring, [{ opacity: 0.9 }, { opacity: 0, scale: 1.6 }], 700, "ease-out");
    ring.remove();
  }
}
