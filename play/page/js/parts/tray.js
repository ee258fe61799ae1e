// The tray below the track, which holds one person's turtle and cards.

import { cardBack } from "../art/card.js";
import { portrait } from "../art/sprites.js";
import { html, setChildren } from "../dom.js";
import { words } from "../words/index.js";

/**
 * @typedef {object} TrayContent
 * @property {Table} table
 * @property {Colour} [role] Without it, the turtle is covered.
 * @property {string} [owner] Whose turtle it is, if not the reader's.
 * @property {string} prompt
 * @property {string} [detail] Smaller words above the prompt.
 * @property {boolean} [isError]
 * @property {HTMLElement} hand
 * @property {HTMLElement} [action]
 * @property {HTMLElement} [uncoverButton] The button that uncovers the hand.
 * @property {HTMLElement} [coverButton] The button that covers the hand again.
 */

/**
 * @param {Colour | undefined} role
 * @param {string} caption
 */
export function roleToken(role, caption) {
  return html(
    "div",
    { class: "role", "data-role": role },
    portrait(role ?? "any"),
    html("small", {}, caption),
    html("b", {}, role ? words.names[role] : words.hidden),
  );
}

/**
 * @param {HTMLElement} tray
 * @param {TrayContent} content
 */
export function fillTray(tray, content) {
  const { table, role, owner, prompt, detail, isError, hand, action, uncoverButton, coverButton } = content;
  const pile = html("div", { class: "pile", title: words.deck }, cardBack(), words.pile(table.cards_left));
  setChildren(
    tray,
    html(
      "p",
      { class: `prompt ${isError ? "error" : ""}`, role: isError && "alert" },
      detail && html("small", {}, detail),
      prompt,
    ),
    uncoverButton,
    roleToken(role, owner ?? words.yourTurtle),
    hand,
    html("div", { class: "actions" }, pile, action),
    coverButton,
  );
}
