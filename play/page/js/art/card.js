// The faces and the back of the cards.

import { svg } from "../dom.js";
import { COLOURS, readCard } from "../game.js";
import { badge, placed, signs, sprite, turtle } from "./sprites.js";

const FRAME = { viewBox: "0 0 100 140", "aria-hidden": true };

/**
 * The pictograms of what a card does besides its steps.
 * @param {CardEffect} effect
 */
function pictograms({ steps, riders, land }) {
  if (steps === 0 && riders === "leave" && land === "top") return ["land-top"];
  return [...(riders === "carry" ? [] : [`riders-${riders}`]), ...(land === "top" ? [] : [`land-${land}`])];
}

/** @param {string} name */
function title(name) {
  const squeezed = [...name].length > 7 && { textLength: 82, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { class: "title", x: 50, y: 133, ...squeezed }, name);
}

/**
 * A card with pictograms has a smaller picture, to make room for them.
 * @param {string} card
 * @param {Colour} [chosen] The turtle that a card without a colour was played on.
 */
export function cardFace(card, chosen) {
  const effect = readCard(card);
  const { target, steps, custom } = effect;
  const colour = COLOURS.find((one) => one === target);
  const direction = steps < 0 ? -1 : 1;
  const scene = svg(
    "g",
    {},
    sprite(target === "rainbow" ? "card-rainbow" : "card-rays"),
    sprite("card-ground"),
    (target === "arrow" || target === "leader") && placed(`card-${target}`, 50 - 50 * direction, 0, direction),
    placed(turtle(colour ?? chosen ?? "any"), 50 - 2 * direction, 84, 0.72 * direction),
  );
  const shown = pictograms(effect);
  const [pitch, scale] = shown.length === 1 ? [0, 1] : [43, 0.7];
  const picture = svg(
    "g",
    { "clip-path": shown.length ? "url(#in-card-top)" : "url(#in-card)" },
    svg("rect", { class: "backdrop", width: 100, height: 90 }),
    shown.length ? placed(scene, 20, 0, 0.6) : scene,
    colour && placed(badge(colour), 20, 20, 0.95),
  );
  return svg(
    "svg",
    { ...FRAME, class: `face ${target} ${steps < 0 ? "backward" : ""}` },
    svg("rect", { class: "paper", x: 1.5, y: 1.5, width: 97, height: 137, rx: 11 }),
    picture,
    shown.length > 0 && sprite("card-panel"),
    ...shown.map((id, place) => placed(id, 50 + (place - 0.5) * pitch, 97, scale)),
    shown.length ? placed(signs(steps), 50, 61, 0.72) : placed(signs(steps), 50, custom ? 106 : 113),
    custom && title(custom.name),
  );
}

export function cardBack() {
  return svg("svg", { ...FRAME, class: "face" }, sprite("card-back"));
}
