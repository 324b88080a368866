// A small line chart.

import { html, svg } from "./dom.js";

/** @typedef {{x: number, y: number, error?: number, mark?: string}} Point */

const [WIDTH, HEIGHT, LEFT, MARGIN, FOOT] = [420, 150, 50, 10, 22];

/**
 * Round numbers within a range.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = power * ([1, 2, 5].find((factor) => (high - low) / (power * factor) <= 5) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(3)));
}

/**
 * @param {string} title
 * @param {Point[]} points In the order of x.
 * @param {{current?: number, onPick?: (index: number) => unknown}} options
 */
export function chart(title, points, { current, onPick } = {}) {
  const low = Math.min(0, ...points.map(({ y, error = 0 }) => y - error));
  const high = Math.max(low + 1e-6, 0, ...points.map(({ y, error = 0 }) => y + error));
  const last = Math.max(points.at(-1)?.x ?? 0, 1);
  const xOf = (/** @type {number} */ x) => LEFT + ((WIDTH - LEFT - 2 * MARGIN) * x) / last;
  const yOf = (/** @type {number} */ y) => MARGIN + ((HEIGHT - MARGIN - FOOT) * (high - y)) / (high - low);
  const short = new Intl.NumberFormat("en", { notation: "compact" });
  const picture = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    ...ticks(low, high).flatMap((y) => [
      svg("path", { class: y === 0 ? "axis" : "grid", d: `M${LEFT} ${yOf(y)}H${WIDTH - MARGIN}` }),
      svg("text", { x: LEFT - 6, y: yOf(y) + 4, "text-anchor": "end" }, String(y)),
    ]),
    ...ticks(0, last).filter(Number.isInteger).map((x) => svg("text", { x: xOf(x), y: HEIGHT - 5, "text-anchor": "middle" }, short.format(x))),
    current !== undefined && svg("path", { class: "cursor", d: `M${xOf(points[current].x)} 0V${HEIGHT - FOOT}` }),
    svg("polyline", { class: "curve", points: points.map(({ x, y }) => `${xOf(x)},${yOf(y)}`).join(" ") }),
    ...points.flatMap(({ x, y, error, mark }) => [
      Boolean(error) && svg("path", { class: "curve", d: `M${xOf(x)} ${yOf(y - (error ?? 0))}V${yOf(y + (error ?? 0))}` }),
      Boolean(mark || points.length < 30) && svg("circle", { class: mark ?? "dot", cx: xOf(x), cy: yOf(y), r: mark ? 4 : 2 }),
    ]),
  );
  if (onPick) {
    picture.addEventListener("click", (event) => {
      const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
      const distances = points.map((point) => Math.abs(xOf(point.x) - x));
      onPick(distances.indexOf(Math.min(...distances)));
    });
  }
  return html("figure", {}, html("figcaption", {}, title), picture);
}
