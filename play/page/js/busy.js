// A stripe across the top of the page while the server is slow to answer.

import { html } from "./dom.js";
import { words } from "./words/index.js";

/** Milliseconds. A quicker answer shows nothing, so that the stripe does not flicker. */
const PATIENCE = 600;

/**
 * @template Result
 * @param {Promise<Result>} work
 */
export function showingProgress(work) {
  const stripe = html("div", { class: "busy", role: "progressbar", "aria-label": words.waiting });
  const timer = setTimeout(() => document.body.append(stripe), PATIENCE);
  return work.finally(() => {
    clearTimeout(timer);
    stripe.remove();
  });
}
