// Where the fields lie. The track is one row if there is room, and else it winds up the screen from the near shore.

/** @typedef {{x: number, y: number, facing: number}} Point */
/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} horizon
 * @property {boolean} winding
 * @property {Point[]} starts A point on the start for each turtle, since they stand apart there.
 * @property {Point[]} fields The first stands for the start as a whole.
 */

/** How far a turtle's feet are above those of the one that carries it. */
export const TURTLE_HEIGHT = 47;
/** The distance from one stone to the next. */
export const PITCH = 116;
const CABBAGE_ROOM = 84;
/** Rows move apart where there is room, so that a tower does not reach the stones behind it. */
const [TIGHT_ROW, ROOMY_ROW] = [190, 270];
/** About how much of the window's height the track gets. */
const SHARE_OF_WINDOW = 0.56;
/** The room above the track is enough for a tower of five. */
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
 * @param {number} aspect The height of the box over its width.
 * @returns {Layout}
 */
function winding(stones, rows, aspect) {
  // The cabbage takes two places of the last row.
  const columns = Math.max(5, Math.ceil((stones + 2) / rows));
  const lastRow = Math.floor(stones / columns);
  const overhang = stones % columns === columns - 1 ? CABBAGE_ROOM : 0;
  const margin = 8 + overhang;
  const width = columns * PITCH + 2 * margin;
  const [top, shore] = [HEADROOM - 20, 140];
  const rowHeight = Math.max(TIGHT_ROW, Math.min(ROOMY_ROW, (aspect * width - top - shore) / (lastRow || 1)));
  const bottom = top + lastRow * rowHeight;
  const fields = Array.from({ length: stones + 1 }, (_, index) => {
    const row = Math.floor(index / columns);
    const facing = row % 2 ? -1 : 1;
    const along = (index % columns) + (index === stones ? 0.42 : 0);
    // Each row climbs towards the next, so that the turn reads as one path.
    const y = bottom - row * rowHeight - (along / (columns - 1)) ** 2 * (row < lastRow ? 44 : 0);
    return { x: width / 2 + facing * (along - (columns - 1) / 2) * PITCH, y, facing };
  });
  const starts = [0, 1, 2, 3, 4].map((lane) => ({ x: margin + 56 + lane * 115, y: bottom + 122, facing: 1 }));
  return {
    width,
    height: bottom + shore,
    horizon: HEADROOM - 120,
    winding: true,
    starts,
    fields: [{ x: margin + 56, y: bottom + 110, facing: 1 }, ...fields],
  };
}

/**
 * The layout that shows the turtles largest. The window decides, so that opening a panel does not change its shape.
 * @param {number} stones
 * @param {number} aspect The height of the box that it is drawn in, over its width.
 */
export function bestLayout(stones, aspect) {
  const [width, height] = [innerWidth, innerHeight * SHARE_OF_WINDOW];
  /** @param {Layout} layout */
  const scale = (layout) => Math.min(width / layout.width, height / layout.height) * (layout.winding ? 0.9 : 1);
  const scales = [straight(stones), ...[2, 3, 4, 5].map((rows) => winding(stones, rows, 0))].map(scale);
  const rows = scales.indexOf(Math.max(...scales)) + 1;
  return rows === 1 ? straight(stones) : winding(stones, rows, aspect);
}
