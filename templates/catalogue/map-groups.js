// Joins the points that would cover each other, so that a map has only as many markers as fit.

/** The least distance between two markers, in pixels. */
const ROOM = 56;
/** More squares than a column of the grid has at any zoom, so that each gets its own number. */
const COLUMN = 2 ** 24;
/** What leads from a square's number to its own and those of the eight around it. */
const NEIGHBOURS = [-COLUMN, 0, COLUMN].flatMap((step) => [step - 1, step, step + 1]);

/**
 * @typedef {object} Point
 * @property {[number, number]} position The latitude and the longitude.
 * @property {number} x Like `y`, in pixels of the map at zoom 0.
 * @property {number} y
 * @property {number} count How many items it has.
 * @property {string} name
 * @property {string} path The address of the list of its items.
 */

/**
 * Each group is shown where its first point is, so the most important points should come first.
 * @param {Point[]} points
 * @param {number} zoom
 * @returns {Point[][]}
 */
export function group(points, zoom) {
  const room = ROOM / 2 ** zoom;
  /** The groups in each square of a grid, so that only nearby ones are compared. */
  const squares = /** @type {Map<number, Point[][]>} */ (new Map());
  const groups = [];
  for (const point of points) {
    const square = Math.floor(point.x / room) * COLUMN + Math.floor(point.y / room);
    let [nearest, least] = [/** @type {Point[] | undefined} */ (undefined), room];
    for (const step of NEIGHBOURS) {
      for (const other of squares.get(square + step) ?? []) {
        const distance = Math.hypot(other[0].x - point.x, other[0].y - point.y);
        if (distance < least) [nearest, least] = [other, distance];
      }
    }
    if (nearest) {
      nearest.push(point);
    } else {
      const started = [point];
      groups.push(started);
      squares.set(square, [...(squares.get(square) ?? []), started]);
    }
  }
  return groups;
}
