// Cards in a hand, and the choice of a turtle for one of them.

import { cardBack, cardFace } from "../art/card.js";
import { portrait } from "../art/sprites.js";
import { button, html } from "../dom.js";
import { readCard } from "../game.js";
import { explainCard, formatNumber, words } from "../words/index.js";

/** @typedef {(motion: Motion) => void} Preview */

/**
 * Previews a move while the mouse or the keyboard is on its button.
 * @param {Motion} motion
 * @param {Preview} preview
 * @returns {import("../dom.js").Attributes}
 */
function previewing(motion, preview) {
  return {
    onpointerenter: () => preview(motion),
    onpointerleave: () => preview([]),
    onfocus: ({ target }) => target instanceof Element && target.matches(":focus-visible") && preview(motion),
    onblur: () => preview([]),
  };
}

/**
 * The best rating among some moves, as a mark on their button.
 * @param {Hint | null} hint
 * @param {string} card
 * @param {Colour} [turtle]
 */
function rating(hint, card, turtle) {
  const best = hint?.ratings.find((move) => move.card === card && (!turtle || move.turtle === turtle));
  const isBest = best === hint?.ratings[0];
  return (
    best && html("span", { class: `rating ${isBest ? "best" : ""}` }, isBest && "★ ", formatNumber(best.points, 2))
  );
}

/**
 * Why a card has no legal move, or `null` if it has one.
 * @param {CardInHand} card
 */
export function whyBlocked({ card, blocked_on: field }) {
  return field && words.blocked(readCard(card).target, field);
}

/**
 * A hand to pick from. A card without a move can still be picked, so that it can say why it has none.
 * @param {CardInHand[]} hand
 * @param {Hint | null} hint
 * @param {(index: number) => void} pick
 * @param {Preview} preview
 */
export function playableHand(hand, hint, pick, preview) {
  const cards = hand.map(({ card, moves }, index) => {
    const label = explainCard(card) + (moves.length ? "" : `. ${whyBlocked(hand[index])}`);
    const attributes = {
      class: `card ${moves.length ? "playable" : "blocked"}`,
      "aria-label": label,
      title: label,
      "data-card": card,
      "data-key": `card-${index}`,
      ...previewing(moves.length === 1 ? moves[0].motion : [], preview),
    };
    const key = html("kbd", {}, String(index + 1));
    return button(attributes, () => pick(index), cardFace(card), rating(hint, card), key);
  });
  return html("div", { class: "hand", tabindex: -1, "data-key": "hand" }, ...cards);
}

/**
 * A hand only to look at.
 * @param {string[]} hand
 * @param {Move | null} [play] The move whose card is to stand out.
 */
export function idleHand(hand, play) {
  const raised = hand.findIndex((card) => card === play?.card);
  const cards = hand.map((card, index) => {
    const attributes = {
      class: `card ${index === raised ? "raised" : ""}`,
      role: "img",
      "aria-label": explainCard(card),
    };
    return html("div", attributes, cardFace(card, index === raised ? play?.turtle : undefined));
  });
  return html("div", { class: "hand idle" }, ...cards);
}

/** @param {number} size */
export function coveredHand(size) {
  const cards = Array.from({ length: size }, () => html("div", { class: "card" }, cardBack()));
  return html("div", { class: "hand covered" }, ...cards);
}

/**
 * @param {CardInHand} picked
 * @param {Hint | null} hint
 * @param {(turtle: Colour) => void} choose
 * @param {Preview} preview
 */
export function turtleChoice({ card, moves }, hint, choose, preview) {
  const choices = moves.map(({ turtle, motion }, index) =>
    button(
      { class: "choice", "data-key": turtle, ...previewing(motion, preview) },
      () => choose(turtle),
      portrait(turtle),
      html("span", { class: "name" }, words.names[turtle]),
      rating(hint, card, turtle),
      html("kbd", { "aria-hidden": true }, String(index + 1)),
    ),
  );
  return html("div", { class: "hand choices" }, html("div", { class: "card" }, cardFace(card)), ...choices);
}
