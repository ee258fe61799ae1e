// Showing one person their turtle, in private. The two buttons lie apart, so that repeated clicks on one never
// reach the other.

import { cardBack } from "../art/card.js";
import { portrait } from "../art/sprites.js";
import { html } from "../dom.js";
import { guardedButton } from "../presses.js";
import { words } from "../words/index.js";

/**
 * @param {string | null} name Whose role it is, if other people are at the screen.
 * @param {() => void} turnOver
 */
export function roleFaceDown(name, turnOver) {
  const show = guardedButton(words.showRole, turnOver);
  return html(
    "div",
    { class: "reveal down" },
    html("h2", {}, name === null ? words.secretRole : words.onlyFor(name)),
    html("div", { class: "role-card", onclick: () => show.click() }, cardBack()),
    html("p", {}, name === null ? words.drawRole : words.lookAway),
    show,
  );
}

/**
 * @param {Colour} role
 * @param {boolean} isLast Whether nobody else is still to see theirs.
 * @param {() => void} confirm
 */
export function roleFaceUp(role, isLast, confirm) {
  return html(
    "div",
    { class: "reveal" },
    html("h2", { role: "alert" }, words.youAre(role)),
    html("div", { class: `role-card up ${role}`, "data-role": role }, portrait(role), html("b", {}, words.names[role])),
    html("p", {}, words.keepSecret),
    guardedButton(isLast ? words.openTrack : words.hideAndPass, confirm),
  );
}
