// A stone. One that has an effect is coloured, and has a sign in front of it.

import { svg } from "../dom.js";
import { specialStone } from "../game.js";
import { placed, signs, sprite } from "./sprites.js";

/** A sign that is wider than this is made smaller, so that it does not reach the next stone's. */
const WIDEST_SIGN = 104;

/** @param {SpecialStone} stone */
function marks({ steps, land, stop }) {
  const parts = [
    ...(stop ? [{ drawing: sprite("stone-stop"), width: 30, scale: 1 }] : []),
    ...(steps ? [{ drawing: signs(steps), width: 6 + 17 * Math.abs(steps), scale: 0.6 }] : []),
    ...(land ? [{ drawing: sprite(`land-${land}`), width: 42, scale: 0.68 }] : []),
  ];
  /** @type {(count: number) => number} */
  const widthOf = (count) => parts.slice(0, count).reduce((sum, { width }) => sum + width, 0);
  const whole = widthOf(parts.length);
  const sign = svg(
    "g",
    {},
    svg("rect", { class: "board", x: -whole / 2 - 4, y: -18, width: whole + 8, height: 36, rx: 9 }),
    ...parts.map(({ drawing, width, scale }, place) => placed(drawing, widthOf(place) + (width - whole) / 2, 0, scale)),
  );
  const kind = ["back", "still", "on"][Math.sign(steps) + 1];
  return svg(
    "g",
    { class: `special ${kind}` },
    sprite("stone-top"),
    placed(sign, 0, 53, Math.min(1, WIDEST_SIGN / whole)),
  );
}

/** @param {number} field */
export function stone(field) {
  const special = specialStone(field);
  const moss = !special && field % 3 !== 2 && placed("moss", 0, 0, field % 2 ? 1 : -1);
  const number = svg("text", { class: "number", y: 28 }, String(field));
  return svg("g", { "data-stone": field }, sprite("stone"), moss, special && marks(special), number);
}
