// Where the fields lie. The track is one row if there is room, and else it winds up the screen from the near shore.

/** @typedef {{x: number, y: number, facing: number}} Point */
/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} horizon
 * @property {boolean} winding
 * @property {Point[]} starts One for each turtle, since they stand apart there.
 * @property {Point[]} fields The first stands for the start as a whole.
 */

/** How far a turtle's feet are above those of the one that carries it. */
export const STOREY = 47;
const PITCH = 116;
const CABBAGE_ROOM = 84;
const ROW = 190;
/** Enough for a tower of five, with a name over it. */
const HEADROOM = 275;

/**
 * @param {number} stones
 * @returns {Layout}
 */
function straight(stones) {
  const [bank, y] = [246, HEADROOM + 10];
  const fields = Array.from({ length: stones }, (_, stone) => {
    return { x: bank + 66 + stone * PITCH, y: y + 13 * Math.sin(stone * 1.25), facing: 1 };
  });
  const cabbage = { x: bank + 66 + stones * PITCH + CABBAGE_ROOM / 2, y: y - 6, facing: 1 };
  const starts = [0, 1, 2, 3, 4].map((lane) => ({ x: lane % 2 ? 62 : 170, y: y - 140 + lane * 52, facing: 1 }));
  return {
    width: cabbage.x + 112,
    height: y + 90,
    horizon: y - 176,
    winding: false,
    starts,
    fields: [{ x: 120, y, facing: 1 }, ...fields, cabbage],
  };
}

/**
 * @param {number} stones
 * @param {number} rows
 * @returns {Layout}
 */
function winding(stones, rows) {
  // The cabbage takes two places of the last row.
  const columns = Math.max(5, Math.ceil((stones + 2) / rows));
  const lastRow = Math.floor(stones / columns);
  const overhang = stones % columns === columns - 1 ? CABBAGE_ROOM : 0;
  const [margin, bottom] = [8 + overhang, HEADROOM - 20 + lastRow * ROW];
  const width = columns * PITCH + 2 * margin;
  const fields = Array.from({ length: stones + 1 }, (_, index) => {
    const row = Math.floor(index / columns);
    const facing = row % 2 ? -1 : 1;
    const along = (index % columns) + (index === stones ? 0.42 : 0);
    // Each row climbs towards the next, so that the turn reads as one path.
    const y = bottom - row * ROW - (along / (columns - 1)) ** 2 * (row < lastRow ? 44 : 0);
    return { x: width / 2 + facing * (along - (columns - 1) / 2) * PITCH, y, facing };
  });
  const starts = [0, 1, 2, 3, 4].map((lane) => ({ x: margin + 56 + lane * 115, y: bottom + 122, facing: 1 }));
  return {
    width,
    height: bottom + 140,
    horizon: HEADROOM - 120,
    winding: true,
    starts,
    fields: [{ x: margin + 56, y: bottom + 110, facing: 1 }, ...fields],
  };
}

/**
 * The layout that shows the turtles largest in a box.
 * @param {number} stones
 * @param {number} width
 * @param {number} height
 */
export function bestLayout(stones, width, height) {
  /** @param {Layout} layout */
  const scale = (layout) => Math.min(width / layout.width, height / layout.height) * (layout.winding ? 0.9 : 1);
  const layouts = [straight(stones), ...[2, 3, 4, 5].map((rows) => winding(stones, rows))];
  return layouts.reduce((best, layout) => (scale(layout) > scale(best) ? layout : best));
}
