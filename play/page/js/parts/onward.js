// The button that leads on from a screen, which no press that was meant for the last screen can set off.

import { button } from "../dom.js";

/** Milliseconds. Presses that follow each other sooner than this are taken for one. */
const QUIET = 700;

/**
 * It can be pressed once, and wakes only when nothing has been pressed for a moment since it appeared.
 * @param {string} label
 * @param {() => void} act
 */
export function onwardButton(label, act) {
  const asleep = new AbortController();
  const press = () => {
    if (!asleep.signal.aborted) return;
    element.disabled = true;
    act();
  };
  const element = button({ class: "primary", "aria-disabled": true }, press, label);
  const wake = () => {
    asleep.abort();
    element.removeAttribute("aria-disabled");
  };
  let timer = setTimeout(wake, QUIET);
  /** @param {Event} event */
  const putOff = (event) => {
    if (event instanceof KeyboardEvent && !["Enter", " "].includes(event.key)) return;
    clearTimeout(timer);
    timer = setTimeout(wake, QUIET);
  };
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, putOff, { signal: asleep.signal });
  return element;
}
