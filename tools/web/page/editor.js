// Setting up a position by hand. The server judges it when it is done.

import { button, field, html, put, select } from "./dom.js";
import { BAR, OFF } from "./layout.js";
import { say, term } from "./words.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Side} Side */

const CHECKERS = 15;

/** @param {Side} side */
function sideText({ checkers, pinned }) {
  const place = (/** @type {number} */ point) => (point === BAR ? "bar" : point === OFF ? "off" : `${point}${pinned.includes(point) ? "p" : ""}`);
  return checkers.flatMap((count, point) => (count > 0 ? [`${place(point)}x${count}`] : [])).join(",");
}

/**
 * Takes the top checker off a point, and frees any that was under it.
 * @param {Board} board
 * @param {number} point
 */
function lift({ us, them }, point) {
  const [side, other] = us.checkers[point] > 0 && !us.pinned.includes(point) ? [us, them] : [them, us];
  if (side.checkers[point] === 0) return;
  ++side.checkers[OFF];
  if (--side.checkers[point] === 0) other.pinned = other.pinned.filter((pin) => pin !== point);
}

/**
 * Puts a checker from the tray on a point: on top of a blot where that pins, or else in the place of
 * the other side's.
 * @param {Board} board
 * @param {boolean} ours
 * @param {number} point
 * @param {boolean} pins
 */
function place(board, ours, point, pins) {
  const [side, other] = ours ? [board.us, board.them] : [board.them, board.us];
  if (side.checkers[OFF] === 0) return;
  const covers = pins && other.checkers[point] === 1 && !side.pinned.includes(point);
  if (covers && !other.pinned.includes(point)) other.pinned.push(point);
  while (!covers && point !== BAR && other.checkers[point] > 0) lift(board, point);
  --side.checkers[OFF];
  ++side.checkers[point];
}

/**
 * The panel beside the board.
 * @param {import("./board.js").BoardView} view
 * @param {Board} start
 * @param {import("./types.js").Game[]} games
 * @param {(text?: string) => unknown} onDone With the position, both sides in our numbers; or with
 *     nothing, to leave things as they were.
 */
export function editor(view, start, games, onDone) {
  const board = structuredClone(start);
  const game = select("edited-game", games.map(({ name }) => [name, term(name)]), board.game);
  const show = () => view.show({ board, editable: true });
  const clear = () => {
    for (const side of [board.us, board.them]) Object.assign(side, { pinned: [], checkers: side.checkers.map((_, point) => (point === OFF ? CHECKERS : 0)) });
    show();
  };
  game.addEventListener("change", clear);
  const brushes = /** @type {const} */ (["us", "them", "erase"]).map((brush) => {
    const input = html("input", { type: "radio", name: "brush", id: `brush-${brush}`, checked: brush === "us" });
    return { input, label: html("label", { class: "tick" }, input, say(`brush_${brush}`)) };
  });
  view.onPick = (point) => {
    const { has_bar: hasBar, has_pins: hasPins } = games[game.selectedIndex];
    if (point === OFF || (point === BAR && !hasBar)) return;
    if (brushes[2].input.checked) lift(board, point);
    else place(board, brushes[0].input.checked, point, hasPins);
    show();
  };
  show();
  const panel = html("div", { class: "choices" });
  put(
    panel,
    html("h2", {}, say("set_up")),
    field(say("game"), game),
    html("fieldset", {}, html("legend", {}, say("brush")), ...brushes.map(({ label }) => label)),
    html("p", { class: "quiet" }, say("set_up_help")),
    html(
      "div",
      { class: "buttons" },
      button("set", say("done"), () => onDone(`${game.value}:${sideText(board.us)}/${sideText(board.them)}`), { class: "main" }),
      button("clear", say("clear"), clear),
      button("cancel", say("cancel"), () => onDone()),
    ),
  );
  return panel;
}
