// How fast turns go by, and whether anything moves.

import { loadSetting, saveSetting } from "./storage.js";

/** What each speed multiplies every duration by. */
export const SPEEDS = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };
/** @typedef {keyof typeof SPEEDS} Speed */

/** @returns {Speed} */
export function speed() {
  const saved = loadSetting("speed") ?? "";
  return saved in SPEEDS ? /** @type {Speed} */ (saved) : "normal";
}

/** @param {string} name */
export function setSpeed(name) {
  saveSetting("speed", name);
  document.documentElement.dataset.speed = speed();
}

/**
 * Gives the user time to follow a turn. Reduced motion does not shorten it.
 * @param {number} milliseconds At the normal speed.
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds * SPEEDS[speed()]));
}

export function isMotionOff() {
  return speed() === "instant" || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Scrolls a narrow screen, where the panel lies below the track, as little as will show an element.
 * @param {Element | null} element
 */
export function bringIntoView(element) {
  element?.scrollIntoView({ block: "nearest", behavior: isMotionOff() ? "instant" : "smooth" });
}

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {number} milliseconds At the normal speed.
 * @param {string} [easing]
 */
export async function animate(element, keyframes, milliseconds, easing = "linear") {
  if (isMotionOff()) return;
  const animation = element.animate(keyframes, { duration: milliseconds * SPEEDS[speed()], easing });
  // An animation that is cancelled is over too.
  await animation.finished.catch(() => {});
}
