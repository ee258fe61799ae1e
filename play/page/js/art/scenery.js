// The pond that the race crosses. It reaches far beyond the track, to fill a screen of any shape.

import { svg } from "../dom.js";
import { words } from "../words/index.js";
import { PITCH } from "./layout.js";
import { placed, sprite } from "./sprites.js";
import { stone } from "./stone.js";

/** @typedef {import("./layout.js").Layout} Layout */

const FAR = 4000;

/**
 * A number from 0 to 1 that looks random, and is the same at every redraw.
 * @param {number} index
 */
function scatter(index) {
  const mixed = Math.sin(index * 127.1 + 11.7) * 43758.5453;
  return mixed - Math.floor(mixed);
}

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * A band with a wavy top.
 * @param {number} y
 * @param {number} span The width of one hump.
 * @param {number} rise
 * @param {number} depth
 * @param {Record<string, string | number>} paint
 */
function ridge(y, span, rise, depth, paint) {
  const humps = `t${span} 0`.repeat(Math.ceil((2 * FAR) / span));
  return svg("path", { d: `M${-FAR} ${y}q${span / 2} ${-rise} ${span} 0${humps}v${depth}H${-FAR}Z`, ...paint });
}

/**
 * Sky, hills and water, with the far shore at y = 0.
 * @param {number} width
 */
export function landscape(width) {
  return svg(
    "g",
    {},
    svg("rect", { x: -FAR, y: -FAR, width: 2 * FAR, height: FAR, fill: "url(#sky)" }),
    placed("sun", width * 0.8, -112),
    ...times(14, (n) => placed("cloud", n * 330 - 1560, -88 - scatter(n) * 70, 0.65 + scatter(n + 40) * 0.6)),
    ridge(-44, 430, 56, 60, { fill: "#b4e0c0" }),
    ridge(-26, 290, 26, 40, { fill: "#96d39a" }),
    ...times(44, (n) => placed("tree", n * 105 - 1600 + scatter(n) * 90, -8, 0.55 + scatter(n + 9) * 0.5)),
    ridge(-12, 170, 5, 30, { fill: "#7fc673" }),
    ridge(0, 130, 5, FAR, { fill: "url(#water)", stroke: "#d9f7ef", "stroke-width": 4 }),
    ...times(110, (n) => placed("wave", scatter(n) * 3400 - 1000, 22 + scatter(n + 500) * 720)),
  );
}

/** @param {Layout} layout */
function sideBank({ horizon, height }) {
  const edge = `M${-FAR} ${horizon - 8}H190C280 ${horizon} 222 ${horizon + 80} 234 ${horizon + 160}`;
  const outline = `${edge}S280 ${height + 20} 190 ${height + 90}S120 ${height + 400} 60 ${FAR}H${-FAR}Z`;
  return [
    svg("path", { d: outline, fill: "#f3dfa8", stroke: "#d9f7ef", "stroke-width": 5, transform: "translate(16 8)" }),
    svg("path", { d: outline, fill: "#8fd06c" }),
    ...times(46, (n) =>
      placed(n % 3 ? "tuft" : "flower", 200 - scatter(n) * 900, horizon + 30 + scatter(n + 70) * 420),
    ),
    signpost(58, horizon + 10),
  ];
}

/** @param {Layout} layout */
function nearBank({ width, height, starts }) {
  const sign = starts[starts.length - 1].x + 125;
  const y = height - 66;
  return [
    ridge(y - 10, 150, 9, FAR, { fill: "#f3dfa8", stroke: "#d9f7ef", "stroke-width": 5 }),
    ridge(y + 4, 150, 9, FAR, { fill: "#8fd06c" }),
    ...times(60, (n) => placed(n % 3 ? "tuft" : "flower", scatter(n) * 1800 - 600, y + 34 + scatter(n + 70) * 150)),
    sign + 50 < width && signpost(sign, y + 56),
  ];
}

/**
 * @param {number} x
 * @param {number} y
 */
function signpost(x, y) {
  return placed(svg("g", {}, sprite("signpost"), svg("text", { class: "legend", x: -2, y: -36 }, words.start)), x, y);
}

/** @param {Layout} layout */
function plants({ width, height, horizon, winding, fields }) {
  const spots = times(60, (n) => ({
    kind: ["lily-pad", "lily", "lily-pad", "reeds"][n % 4],
    x: ((n * 0.618) % 1) * (width + 900) - 450,
    y: horizon + 26 + scatter(n + 300) * (winding ? height - horizon - 130 : height - horizon + 130),
  }));
  /** @type {{x: number, y: number}[]} */
  const taken = [...fields];
  return spots.flatMap(({ kind, x, y }) => {
    const crowded = taken.some((other) => Math.abs(other.x - x) < 105 && y - other.y < 78 && other.y - y < 62);
    if (crowded || (!winding && x < 310) || (kind === "reeds" && y > horizon + 70 && x > 0 && x < width)) return [];
    taken.push({ x, y });
    return [placed(kind, x, y, (x % 2 > 1 ? -1 : 1) * 0.85)];
  });
}

/**
 * Marks that show the way from each field to the next.
 * @param {Layout} layout
 */
function waymarks({ fields, winding }) {
  return fields.slice(1).flatMap((to, index) => {
    const from = fields[index];
    const climbs = winding && from.y - to.y > 80;
    const angle = climbs ? -90 : to.facing > 0 ? 0 : 180;
    /** @type {(x: number, y: number) => SVGElement} */
    const mark = (x, y) => svg("g", { transform: `translate(${x} ${y}) rotate(${angle})` }, sprite("chevron"));
    if (climbs) return times(Math.floor((from.y - to.y - 70) / 22), (n) => mark(from.x, to.y + 44 + n * 22));
    return index === 0 ? [] : [mark(from.x + (to.facing * PITCH) / 2, (from.y + to.y) / 2 + 36)];
  });
}

/** @param {Layout} layout */
export function scenery(layout) {
  const stones = layout.fields.slice(1, -1).map(({ x, y }, index) => placed(stone(index + 1), x, y));
  const end = layout.fields[layout.fields.length - 1];
  return svg(
    "g",
    {},
    placed(landscape(layout.width), 0, layout.horizon),
    ...(layout.winding ? nearBank(layout) : sideBank(layout)),
    ...plants(layout),
    ...waymarks(layout),
    ...stones,
    placed("flag", end.x + end.facing * 62, end.y - 30, end.facing),
    placed("cabbage", end.x, end.y),
  );
}
