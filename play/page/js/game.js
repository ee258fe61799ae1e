// Reading cards and boards, in order to draw and describe them. Only the server knows what is legal, and what a move does.

/** @type {Colour[]} */
export const COLOURS = ["red", "green", "blue", "yellow", "purple"];

/** @param {string} card Such as `red++`. */
export function readCard(card) {
  const target = /** @type {Target} */ (card.replace(/[+-]+$/, ""));
  const signs = card.length - target.length;
  return { target, steps: card.endsWith("-") ? -signs : signs };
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
