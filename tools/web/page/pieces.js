// Pictures of the board and of what lies on it.

import { svg } from "./dom.js";
import * as at from "./layout.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./layout.js").Spot} Spot */

/** The empty board, with its numbers. */
export function table() {
  const height = at.BOTTOM - at.TOP;
  const picture = svg("g", {}, svg("rect", { class: "frame", width: at.WIDTH, height: at.HEIGHT, rx: 12 }));
  for (const x of [at.LEFT, at.BAR_X + at.COLUMN / 2]) {
    picture.append(svg("rect", { class: "field", x, y: at.TOP, width: 6 * at.COLUMN, height, rx: 3 }));
  }
  for (const y of [at.TOP, at.MIDDLE + 38]) {
    picture.append(svg("rect", { class: "tray", x: at.TRAY_X - at.COLUMN / 2, y, width: at.COLUMN, height: height / 2 - 38, rx: 4 }));
  }
  picture.append(svg("path", { class: "hinge", d: `M${at.BAR_X} 0V${at.HEIGHT}` }));
  for (let point = 1; point <= 24; ++point) {
    const [x, y, inward] = [at.xOf(point), point > 12 ? at.TOP : at.BOTTOM, point > 12 ? 1 : -1];
    const d = `M${x - at.RADIUS} ${y}h${2 * at.RADIUS}l${-at.RADIUS} ${inward * 232}z`;
    picture.append(
      svg("path", { class: point % 2 ? "point odd" : "point", d }),
      svg("text", { class: "number", x, y: y - inward * 14 }, String(point)),
    );
  }
  return picture;
}

/**
 * @param {boolean} ours
 * @param {Spot} spot
 * @param {string} kind
 */
export function checker(ours, { x, y }, kind = "") {
  const attributes = { class: `checker ${ours ? "us" : "them"} ${kind}`, transform: `translate(${x} ${y})` };
  return svg("g", attributes, svg("circle", { r: at.RADIUS - 1 }), svg("circle", { class: "ring", r: at.RADIUS - 9 }));
}

/**
 * @param {Board} board
 * @param {boolean} ours
 * @param {number} point
 * @param {number} count
 */
function stack(board, ours, point, count) {
  const pinned = (ours ? board.us : board.them).pinned.includes(point);
  const pieces = Array.from({ length: count }, (_, nth) => {
    const spot = at.spotOf(board, ours, point, nth);
    if (point !== at.OFF) return checker(ours, spot, pinned ? "pinned" : "");
    const edge = { x: spot.x - at.RADIUS + 1, y: spot.y - at.EDGE / 2, width: 2 * at.RADIUS - 2, height: at.EDGE - 1, rx: 4 };
    return svg("g", { class: `checker ${ours ? "us" : "them"}` }, svg("rect", edge));
  });
  if (count > 5 && point !== at.OFF) pieces[count - 1].append(svg("text", {}, String(count)));
  return pieces;
}

/**
 * @param {Board} board
 * @param {{ours: boolean, point: number}} [lifted] A checker that is in the air.
 */
export function checkers(board, lifted) {
  return board.us.checkers.flatMap((_, point) =>
    (board.them.pinned.includes(point) ? [false, true] : [true, false]).flatMap((ours) => {
      const gone = lifted?.ours === ours && lifted.point === point ? 1 : 0;
      return stack(board, ours, point, (ours ? board.us : board.them).checkers[point] - gone);
    }),
  );
}

/** For each face, the places of its pips in a square of nine. */
const FACES = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A double is shown as four, so that each move has its die.
 * @param {string} roll
 * @param {boolean} ours
 * @param {number[]} [left] Those not yet played.
 */
export function dice(roll, ours, left) {
  const faces = [...(roll[0] === roll[1] ? roll + roll : roll)].map(Number);
  const middle = at.BAR_X + (ours ? 3.5 : -3.5) * at.COLUMN;
  return faces.map((face, i) => {
    const unplayed = !left || (faces.length === 4 ? i >= 4 - left.length : left.includes(face));
    const x = middle + (i - (faces.length - 1) / 2) * 58;
    const attributes = { class: `die ${ours ? "us" : "them"} ${unplayed ? "" : "played"}`, transform: `translate(${x} ${at.MIDDLE}) rotate(${i % 2 ? 7 : -5})` };
    const pips = FACES[face - 1].map((place) => svg("circle", { cx: ((place % 3) - 1) * 12, cy: (Math.floor(place / 3) - 1) * 12, r: 4.4 }));
    return svg("g", attributes, svg("rect", { x: -22, y: -22, width: 44, height: 44, rx: 9 }), ...pips);
  });
}

/**
 * The ways of the checkers in a written play, such as `24/18*` or `13/11(2)`.
 * @param {string} play
 */
function waysOf(play) {
  return play.split(" ").flatMap((word) => {
    const [path, times = "1"] = word.replace(/[*)]/g, "").split("(");
    const places = path.split("/").map((place) => (place === "bar" ? at.BAR : place === "off" ? at.OFF : Number(place)));
    const legs = places.slice(1).map((to, i) => ({ from: places[i], to }));
    return Array.from({ length: Number(times) }, () => legs).flat();
  });
}

/**
 * A play of ours, as arrows.
 * @param {Board} before
 * @param {string} play
 * @param {string} kind
 */
export function arrows(before, play, kind) {
  const board = structuredClone(before);
  return waysOf(play).map(({ from, to }) => {
    const [start, end] = [at.topOf(board, true, from), at.landingOf(board, true, to)];
    --board.us.checkers[from];
    ++board.us.checkers[to];
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const d = `M0-4H${length - 22}v-8l22 12-22 12v-8H0a4 4 0 0 1 0-8z`;
    return svg("path", { class: `arrow ${kind}`, d, transform: `translate(${start.x} ${start.y}) rotate(${degrees})` });
  });
}
