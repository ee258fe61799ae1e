// Reading cards and boards, in order to draw and describe them. Only the server knows what is legal, and what a move does.

/** @type {Colour[]} */
export const COLOURS = ["red", "green", "blue", "yellow", "purple"];

/** @type {Pick<Rules, "custom_cards" | "special_stones">} */
let rulesOnScreen = { custom_cards: {}, special_stones: [] };

/**
 * Says whose cards and stones are drawn from now on. The games of a log may have other rules than new ones.
 * @param {Rules} rules
 */
export function useRules(rules) {
  rulesOnScreen = rules;
}

/**
 * @param {string} card Such as `red++` or `red_dive`.
 * @returns {CardEffect}
 */
export function readCard(card) {
  if (Object.hasOwn(rulesOnScreen.custom_cards, card)) return rulesOnScreen.custom_cards[card];
  const target = /** @type {Target} */ (card.replace(/[+-]+$/, ""));
  const signs = card.length - target.length;
  return { target, steps: card.endsWith("-") ? -signs : signs, riders: "carry", land: "top" };
}

/** @param {number} field */
export function specialStone(field) {
  return rulesOnScreen.special_stones.find((stone) => stone.field === field);
}

/**
 * @param {Board} board
 * @param {Colour} turtle
 * @returns {Spot}
 */
export function spotOf(board, turtle) {
  const field = board.findIndex((tower) => tower.includes(turtle));
  return { field, height: board[field].indexOf(turtle) };
}

/**
 * @param {Move | null | undefined} one
 * @param {Move | null | undefined} other
 */
export function sameMove(one, other) {
  return Boolean(one && other && one.card === other.card && one.turtle === other.turtle);
}
