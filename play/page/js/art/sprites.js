// The drawings in art/*.svg, and turtles put together from them.

import { button, html, svg } from "../dom.js";

const SIGN_PITCH = 27;

/** Puts the drawings in the document, where gradients and clip paths can be found by their ids. */
export async function loadSprites() {
  const files = ["art/turtle.svg", "art/props.svg", "art/effects.svg"].map(async (path) => {
    const text = await (await fetch(path)).text();
    return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  });
  document.body.append(html("div", { class: "sprites", "aria-hidden": true }, ...(await Promise.all(files))));
}

/**
 * A copy of a drawing. An id that names none, such as the grey turtle's hat, gives an empty group.
 * @param {string} id
 */
export function sprite(id) {
  const copy = /** @type {SVGElement} */ (document.getElementById(id)?.cloneNode(true) ?? svg("g"));
  copy.removeAttribute("id");
  return copy;
}

/**
 * @param {string | SVGElement} drawing
 * @param {number} x
 * @param {number} y
 * @param {number} [scale] A negative scale mirrors the drawing.
 */
export function placed(drawing, x, y, scale = 1) {
  const transform = `translate(${x} ${y}) scale(${scale} ${Math.abs(scale)})`;
  return svg("g", { transform }, typeof drawing === "string" ? sprite(drawing) : drawing);
}

/**
 * A + for each step forward or a − for each step back, side by side around the origin.
 * @param {number} steps
 */
export function signs(steps) {
  const count = Math.abs(steps);
  const scale = [0, 1.35, 1.2, 1][count];
  /** @type {(place: number) => number} */
  const x = (place) => (place - (count - 1) / 2) * SIGN_PITCH * scale;
  return svg(
    "g",
    {},
    ...Array.from({ length: count }, (_, at) => placed(steps > 0 ? "plus" : "minus", x(at), 0, scale)),
  );
}

/** @param {Colour | "any"} colour */
export function badge(colour) {
  return svg("g", { class: colour }, sprite("badge"), svg("g", { class: "sign" }, sprite(`sign-${colour}`)));
}

/** @param {Colour | "any"} colour */
export function turtle(colour) {
  const body = sprite("turtle");
  body.classList.add(colour);
  body.querySelector('[data-slot="pattern"]')?.append(sprite(`pattern-${colour}`));
  body.querySelector('[data-slot="hat"]')?.append(sprite(`hat-${colour}`));
  body.querySelector('[data-slot="badge"]')?.append(badge(colour));
  return body;
}

/**
 * @param {Colour | "any"} colour
 * @param {string} [label] For a screen reader, where no text beside it names the turtle.
 */
export function portrait(colour, label) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return svg("svg", { class: "portrait", viewBox: "-57 -72 120 78", ...meaning }, turtle(colour));
}

/** @param {Colour} colour */
export function emblem(colour) {
  const face = [svg("circle", { class: "shell", r: 12 }), svg("g", { fill: "#fff" }, sprite(`sign-${colour}`))];
  return svg("svg", { class: `emblem ${colour}`, viewBox: "-12 -12 24 24", "aria-hidden": true }, ...face);
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, sprite(`icon-${name}`));
}

/**
 * A button that shows only an icon.
 * @param {string} name The icon's name.
 * @param {string} label
 * @param {() => void} act
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function iconButton(name, label, act, attributes) {
  return button({ class: "tool", "aria-label": label, title: label, ...attributes }, act, icon(name));
}
