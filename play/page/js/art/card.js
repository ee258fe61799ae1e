// The faces and the back of the cards.

import { svg } from "../dom.js";
import { readCard } from "../game.js";
import { badge, placed, sprite, turtle } from "./sprites.js";

const FRAME = { viewBox: "0 0 100 140", "aria-hidden": true };
const SIGN_PITCH = 27;

/** @param {number} steps */
function signs(steps) {
  const count = Math.abs(steps);
  const shape = steps > 0 ? "M-4-11h8v7h7v8h-7v7h-8v-7h-7v-8h7Z" : "M-11-4h22v8h-22Z";
  const scale = count === 1 ? 1.35 : count === 2 ? 1.2 : 1;
  return Array.from({ length: count }, (_, index) => {
    const x = 50 + (index - (count - 1) / 2) * SIGN_PITCH * scale;
    return placed(svg("path", { class: "step", d: shape }), x, 113, scale);
  });
}

/**
 * @param {string} card
 * @param {Colour} [chosen] The turtle that a rainbow or an arrow was played on.
 */
export function cardFace(card, chosen) {
  const { target, steps } = readCard(card);
  const wild = target === "rainbow" || target === "arrow";
  const picture = svg(
    "g",
    { "clip-path": "url(#in-card)" },
    svg("rect", { class: "backdrop", width: 100, height: 90 }),
    sprite(target === "rainbow" ? "card-rainbow" : "card-rays"),
    svg("ellipse", { class: "ground", cx: 50, cy: 94, rx: 70, ry: 18 }),
    target === "arrow" && placed("card-arrow", steps > 0 ? 0 : 100, 0, Math.sign(steps)),
    placed(turtle(wild ? (chosen ?? "any") : target), steps > 0 ? 48 : 52, 84, 0.72 * Math.sign(steps)),
    !wild && placed(badge(target), 20, 20, 0.95),
  );
  return svg(
    "svg",
    { ...FRAME, class: `face ${target} ${steps < 0 ? "backward" : ""}` },
    svg("rect", { class: "paper", x: 1.5, y: 1.5, width: 97, height: 137, rx: 11 }),
    picture,
    ...signs(steps),
  );
}

export function cardBack() {
  return svg("svg", { ...FRAME, class: "face" }, sprite("card-back"));
}
