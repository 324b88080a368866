// Where things lie on the board. Our home is at the bottom right.

/** @typedef {import("./types.js").Board} Board */
/** @typedef {{x: number, y: number}} Spot */

export const OFF = 0;
export const BAR = 25;
export const COLUMN = 54;
export const RADIUS = 25;
export const LEFT = 14;
export const TOP = 28;
export const BOTTOM = 588;
export const MIDDLE = (TOP + BOTTOM) / 2;
export const BAR_X = LEFT + 6.5 * COLUMN;
export const TRAY_X = LEFT + 13.5 * COLUMN + 12;
export const WIDTH = TRAY_X + COLUMN / 2 + LEFT;
export const HEIGHT = BOTTOM + TOP;
/** The room for a stack, in checkers. A taller one closes up. */
const ROOM = 5;
/** How far a pinner lies over the checker under it, in checkers. */
const OVERLAP = 0.5;
/** The thickness of a checker that stands on its edge in the tray. */
export const EDGE = 15;

/** @param {number} point */
export function xOf(point) {
  if (point === BAR || point === OFF) return point === BAR ? BAR_X : TRAY_X;
  const column = point > 12 ? point - 13 : 12 - point;
  return LEFT + (column + (column >= 6 ? 1.5 : 0.5)) * COLUMN;
}

/**
 * The middle of a side's nth checker on a point, counted from 0.
 * @param {Board} board
 * @param {boolean} ours
 * @param {number} point
 * @param {number} nth
 * @returns {Spot}
 */
export function spotOf(board, ours, point, nth) {
  const [side, other] = ours ? [board.us, board.them] : [board.them, board.us];
  const x = xOf(point);
  if (point === OFF) return { x, y: ours ? BOTTOM - (nth + 0.7) * EDGE : TOP + (nth + 0.7) * EDGE };
  const foot = point === BAR ? 0 : other.pinned.includes(point) ? OVERLAP : 0;
  const room = point === BAR ? 3 : ROOM - 1 - foot;
  const rise = (foot + nth * Math.min(1, room / Math.max(side.checkers[point] - 1, nth, 1)) + 0.5) * 2 * RADIUS;
  // Checkers on the bar wait near the home that they must enter.
  if (point === BAR) return { x, y: ours ? MIDDLE - 30 - rise : MIDDLE + 30 + rise };
  return { x, y: point > 12 ? TOP + rise : BOTTOM - rise };
}

/**
 * That of the one on top.
 * @param {Board} board
 * @param {boolean} ours
 * @param {number} point
 */
export function topOf(board, ours, point) {
  return spotOf(board, ours, point, Math.max((ours ? board.us : board.them).checkers[point] - 1, 0));
}

/**
 * Where one more would come to lie.
 * @param {Board} board
 * @param {boolean} ours
 * @param {number} point
 */
export function landingOf(board, ours, point) {
  return spotOf(board, ours, point, (ours ? board.us : board.them).checkers[point]);
}

/**
 * The rectangle that stands for a place.
 * @param {number} point
 */
export function zoneOf(point) {
  const whole = point === BAR || point === OFF;
  const y = whole || point > 12 ? TOP : MIDDLE;
  return { x: xOf(point) - COLUMN / 2, y, width: COLUMN, height: (whole ? 2 : 1) * (MIDDLE - TOP) };
}
