// The button that leads on from a screen, which no press that was meant for the last screen can set off.

import { button } from "../dom.js";
import { DOUBLE_PRESS } from "../presses.js";

/**
 * It wakes a moment after it appears, and can be pressed once.
 * @param {string} label
 * @param {() => void} act
 */
export function onwardButton(label, act) {
  const press = () => {
    if (element.hasAttribute("aria-disabled")) return;
    element.disabled = true;
    act();
  };
  const element = button({ class: "primary", "aria-disabled": true }, press, label);
  setTimeout(() => element.removeAttribute("aria-disabled"), DOUBLE_PRESS);
  return element;
}
