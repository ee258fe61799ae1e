// Reading cards and boards, in order to draw and describe them. What is legal is for the server to say.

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
 */
export function spotOf(board, turtle) {
  const field = board.findIndex((tower) => tower.includes(turtle));
  return { field, height: board[field].indexOf(turtle) };
}

/**
 * Where a move goes, who is carried along, and whose shell it ends on.
 * @param {Board} board As it is before the move.
 * @param {Move} play
 */
export function journey(board, { card, turtle }) {
  const { field, height } = spotOf(board, turtle);
  const { steps } = readCard(card);
  const to = Math.max(0, Math.min(board.length - 1, field + steps));
  const riders = field === 0 ? [] : board[field].slice(height + 1);
  return { from: field, to, riders, onto: to === 0 ? undefined : board[to].at(-1) };
}

/**
 * @param {Move | null | undefined} one
 * @param {Move | null | undefined} other
 */
export function sameMove(one, other) {
  return Boolean(one && other && one.card === other.card && one.turtle === other.turtle);
}
