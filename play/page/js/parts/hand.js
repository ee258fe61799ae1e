// Cards in a hand, and the choice of a turtle for one of them.

import { cardBack, cardFace } from "../art/card.js";
import { portrait } from "../art/sprites.js";
import { button, html } from "../dom.js";
import { readCard } from "../moves.js";
import { describeCard, figure, words } from "../words/index.js";

/** @typedef {(play: Move | null) => void} Preview */

/**
 * Previews a move while the mouse or the keyboard is on its button.
 * @param {Move | null} play
 * @param {Preview} preview
 * @returns {import("../dom.js").Attributes}
 */
function previewing(play, preview) {
  return {
    onpointerenter: () => preview(play),
    onpointerleave: () => preview(null),
    onfocus: ({ target }) => target instanceof Element && target.matches(":focus-visible") && preview(play),
    onblur: () => preview(null),
  };
}

/**
 * The best rating among some moves, as a mark on their button.
 * @param {Advice | null} advice
 * @param {string} card
 * @param {Colour} [turtle]
 */
function rating(advice, card, turtle) {
  const best = advice?.ratings.find((move) => move.card === card && (!turtle || move.turtle === turtle));
  const isBest = best === advice?.ratings[0];
  return best && html("span", { class: `rating ${isBest ? "best" : ""}` }, isBest && "★ ", figure(best.points, 2));
}

/** @param {string} card */
export function whyBlocked(card) {
  const { target, steps } = readCard(card);
  return words.blocked(target, steps);
}

/**
 * A hand to pick from. A card without a move can still be picked, so that it can say why it has none.
 * @param {Held[]} hand
 * @param {Advice | null} advice
 * @param {(index: number) => void} pick
 * @param {Preview} preview
 */
export function liveHand(hand, advice, pick, preview) {
  const cards = hand.map(({ card, turtles }, index) => {
    const label = describeCard(card) + (turtles.length ? "" : `. ${whyBlocked(card)}`);
    const attributes = {
      class: `card ${turtles.length ? "playable" : "blocked"}`,
      "aria-label": label,
      title: label,
      "data-card": card,
      "data-key": `card-${index}`,
      ...previewing(turtles.length === 1 ? { card, turtle: turtles[0] } : null, preview),
    };
    const key = html("kbd", {}, String(index + 1));
    return button(attributes, () => pick(index), cardFace(card), rating(advice, card), key);
  });
  return html("div", { class: "hand", tabindex: -1, "data-key": "hand" }, ...cards);
}

/**
 * A hand only to look at.
 * @param {Held[]} hand
 * @param {Move | null} [play] Its card stands out.
 */
export function idleHand(hand, play) {
  const raised = hand.findIndex(({ card }) => card === play?.card);
  const cards = hand.map(({ card }, index) => {
    const attributes = {
      class: `card ${index === raised ? "raised" : ""}`,
      role: "img",
      "aria-label": describeCard(card),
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
 * @param {Held} held
 * @param {Advice | null} advice
 * @param {(turtle: Colour) => void} choose
 * @param {Preview} preview
 */
export function turtleChoice({ card, turtles }, advice, choose, preview) {
  const choices = turtles.map((turtle, index) =>
    button(
      { class: "choice", "data-key": turtle, ...previewing({ card, turtle }, preview) },
      () => choose(turtle),
      portrait(turtle),
      html("span", { class: "name" }, words.names[turtle]),
      rating(advice, card, turtle),
      html("kbd", { "aria-hidden": true }, String(index + 1)),
    ),
  );
  return html("div", { class: "hand choices" }, html("div", { class: "card" }, cardFace(card)), ...choices);
}
