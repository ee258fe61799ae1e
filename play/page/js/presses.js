// Keeps the second half of a double press from acting on whatever the first half put in its way.

import { button } from "./dom.js";

/** These milliseconds count from the last press that was let through, so somebody who keeps pressing is heard. */
const DOUBLE_PRESS_TIME = 700;
/** Presses within this many pixels are in the same place, since a finger never hits one point twice. */
const SAME_SPOT = 30;

export function ignoreDoublePresses() {
  /** @type {{time: number, x: number, y: number, control?: Element}} */
  let click = { time: -Infinity, x: 0, y: 0 };
  let key = { time: -Infinity, code: "" };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const { detail, target, timeStamp: time, clientX: x, clientY: y } = event;
    // The keyboard's clicks have no place on the screen.
    if (detail === 0 || !(target instanceof Element)) return;
    const control = target.closest("button, a, label") ?? target;
    const isNear = time - click.time < DOUBLE_PRESS_TIME && Math.hypot(x - click.x, y - click.y) < SAME_SPOT;
    if ((isNear || detail === 2) && control !== click.control) {
      event.preventDefault();
      event.stopPropagation();
    } else click = { time, x, y, control };
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { code, repeat, target, timeStamp: time } = event;
    // A held key would press each button that takes the focus.
    if (repeat && target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key)) event.preventDefault();
    // A digit picks a card, and then a turtle or the next turn's card.
    if (/\d$/.test(code) && code === key.code && time - key.time < DOUBLE_PRESS_TIME) event.stopPropagation();
    else key = { time, code };
  };

  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}

/**
 * A button that leads on from a screen. It is enabled a moment after it appears, and can be pressed once.
 * @param {string} label
 * @param {() => void} act
 */
export function guardedButton(label, act) {
  const press = () => {
    if (element.hasAttribute("aria-disabled")) return;
    element.disabled = true;
    act();
  };
  const element = button({ class: "primary", "aria-disabled": true }, press, label);
  setTimeout(() => element.removeAttribute("aria-disabled"), DOUBLE_PRESS_TIME);
  return element;
}
