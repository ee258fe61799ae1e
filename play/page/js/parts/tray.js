// The jetty in front of the pond, with one person's turtle and cards on it.

import { cardBack } from "../art/card.js";
import { portrait } from "../art/sprites.js";
import { html, refill } from "../dom.js";
import { words } from "../words/index.js";

/**
 * @typedef {object} TrayContent
 * @property {Table} table
 * @property {Colour} [role] Without it, the turtle is covered.
 * @property {string} [owner] Whose turtle it is, if not the reader's.
 * @property {string} prompt
 * @property {boolean} [isComplaint]
 * @property {HTMLElement} hand
 * @property {HTMLElement} [action]
 * @property {HTMLElement} [cover] The button that uncovers the hand.
 * @property {HTMLElement} [hider] The button that covers the hand again.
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
export function fillTray(tray, { table, role, owner, prompt, isComplaint, hand, action, cover, hider }) {
  const pile = html("div", { class: "pile", title: words.deck }, cardBack(), words.pile(table.cards_left));
  refill(
    tray,
    html("p", { class: `prompt ${isComplaint ? "complaint" : ""}`, role: isComplaint && "alert" }, prompt),
    cover,
    roleToken(role, owner ?? words.yourTurtle),
    hand,
    html("div", { class: "actions" }, pile, action),
    hider,
  );
}
