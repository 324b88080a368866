// A board that can be shown, clicked, dragged on and reached by keyboard. It knows no rules.

import { html, motion, put, svg } from "./dom.js";
import * as at from "./layout.js";
import * as pieces from "./pieces.js";
import { say } from "./words.js";

/** @typedef {import("./types.js").Board} Board */

/**
 * @typedef {object} Scene
 * @property {Board} board
 * @property {string} [dice]
 * @property {boolean} [theirDice]
 * @property {number[]} [diceLeft]
 * @property {{play: string, kind: "best" | "played"}[]} [arrows]
 * @property {number[]} [sources] The points from which a checker may be taken up.
 * @property {number} [selected]
 * @property {number[]} [landings]
 * @property {boolean} [editable] Then every point may be picked.
 */

export class BoardView {
  /** A point is clicked, or a checker is taken up from it or dropped on it. */
  onPick = (/** @type {number} */ point) => void point;
  /** The dice are clicked. */
  onDice = () => {};

  /** @type {Scene | undefined} */
  #scene;
  /** @type {{from: number, wasSelected: boolean, moved: boolean} | undefined} */
  #drag;
  #checkers = svg("g");
  #marks = svg("g", { class: "marks" });
  #air = svg("g", { class: "marks" });
  #dice = svg("g", { id: "dice", onclick: () => this.onDice() });
  #zones = Array.from({ length: at.BAR + 1 }, (_, point) =>
    svg("rect", { id: `point-${point}`, class: "zone", role: "button", rx: 6, ...at.zoneOf(point) }),
  );
  #picture = svg(
    "svg",
    { class: "board", viewBox: `0 0 ${at.WIDTH} ${at.HEIGHT}`, role: "group", "aria-label": say("board") },
    pieces.table(), this.#checkers, this.#marks, ...this.#zones, this.#dice, this.#air,
  );
  #labels = [html("p", { class: "seat them" }), html("p", { class: "seat us" })];
  element = html("div", { class: "table" }, this.#labels[0], this.#picture, this.#labels[1]);
  /** Who sits on their side, and on ours. */
  names = ["", ""];

  constructor() {
    this.#picture.addEventListener("pointerdown", (event) => this.#press(event));
    this.#picture.addEventListener("pointermove", (event) => this.#carry(event));
    this.#picture.addEventListener("pointerup", (event) => this.#release(event));
    this.#picture.addEventListener("pointercancel", () => this.#putDown());
    this.#picture.addEventListener("keydown", (event) => this.#key(event));
    // A finger on a checker drags it, and anywhere else scrolls the page.
    this.#picture.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { board, dice, selected, landings = [], sources = [] } = scene;
    const lifted = this.#drag?.moved ? { ours: true, point: this.#drag.from } : undefined;
    put(this.#checkers, ...pieces.checkers(board, lifted));
    put(this.#dice, ...(dice ? pieces.dice(dice, !scene.theirDice, scene.diceLeft) : []));
    const ring = (/** @type {string} */ kind, /** @type {at.Spot} */ { x, y }) => svg("circle", { class: kind, cx: x, cy: y, r: at.RADIUS - 1 });
    put(
      this.#marks,
      ...(lifted ? [] : sources).map((point) => ring(point === selected ? "selected" : "source", at.topOf(board, true, point))),
      ...landings.map((point) => ring("landing", at.landingOf(board, true, point))),
      ...(scene.arrows ?? []).flatMap(({ play, kind }) => pieces.arrows(board, play, kind)),
    );
    [board.them, board.us].forEach((side, i) => {
      put(this.#labels[i], html("b", {}, this.names[i]), !scene.editable && html("span", {}, say("pips", side.pips)));
    });
    this.#label(scene);
  }

  /**
   * Carries one checker from a board to the next.
   * @param {Scene} scene
   * @param {boolean} ours
   * @param {import("./types.js").Move & {board: Board}} move
   */
  async fly(scene, ours, { from, to, board }) {
    const [start, end] = [at.topOf(scene.board, ours, from), at.topOf(board, ours, to)];
    const duration = motion(280 + Math.hypot(end.x - start.x, end.y - start.y) * 0.45);
    if (duration > 0) {
      this.show(scene);
      put(this.#checkers, ...pieces.checkers(scene.board, { ours, point: from }));
      const flyer = pieces.checker(ours, start, "flying");
      put(this.#air, flyer);
      const frames = [start, end].map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
      await flyer.animate(frames, { duration, easing: "ease-in-out", fill: "forwards" }).finished;
      put(this.#air);
    }
    this.show({ ...scene, board });
  }

  /** @param {Scene} scene */
  #label({ board, editable, sources = [], landings = [] }) {
    this.#zones.forEach((zone, point) => {
      const place = point === at.BAR ? say("bar") : point === at.OFF ? say("off") : say("point", point);
      const contents = [board.us, board.them].flatMap((side, i) =>
        side.checkers[point] ? [`${side.checkers[point]} ${say(i ? "dark" : "light")} ${side.pinned.includes(point) ? say("pinned") : ""}`] : [],
      );
      const kind = landings.includes(point) ? "to" : editable || sources.includes(point) ? "from" : "";
      zone.setAttribute("aria-label", [place, ...contents].join(", "));
      zone.setAttribute("aria-disabled", String(!kind));
      zone.setAttribute("class", `zone ${kind}`);
      zone.setAttribute("tabindex", "-1");
    });
    // The board is one stop for Tab. Its focus moves on to what can be done next.
    const active = this.#active();
    const focused = this.#zones.find((zone) => zone === document.activeElement);
    const stop = focused && active.includes(focused) && landings.length === 0 ? focused : (this.#zones[landings[0]] ?? active[0]);
    stop?.setAttribute("tabindex", "0");
    if (focused) stop?.focus({ preventScroll: true });
  }

  /** The places that may be picked, in the order that checkers run. */
  #active() {
    return this.#zones.filter((zone) => zone.getAttribute("aria-disabled") === "false").reverse();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const point = this.#zones.findIndex((zone) => zone === event.target);
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const active = this.#active();
    if (active.length === 0) return;
    if (step) active.at((active.indexOf(this.#zones[point]) + step) % active.length)?.focus();
    else if (event.key === "Enter" || event.key === " ") this.onPick(point);
    else if (event.key === "Escape" && this.#scene?.selected) this.onPick(this.#scene.selected);
    else return;
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#picture.getScreenCTM()?.inverse());
    const point = this.#zones.map((_, place) => at.zoneOf(place)).findIndex((zone) => x >= zone.x && x < zone.x + zone.width && y >= zone.y - at.TOP * (zone.y === at.TOP ? 1 : 0) && y < zone.y + zone.height + at.TOP * (zone.y === at.TOP ? 0 : 1));
    return { x, y, point };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { point } = this.#locate(event);
    const onDice = event.target instanceof Node && this.#dice.contains(event.target);
    if (point < 0 || onDice || event.button !== 0 || !this.#scene) return;
    const { sources = [], landings = [], selected } = this.#scene;
    if (sources.includes(point) && !landings.includes(point)) {
      this.#drag = { from: point, wasSelected: selected === point, moved: false };
      this.#picture.setPointerCapture(event.pointerId);
      if (selected === point) return;
    }
    this.onPick(point);
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    if (!this.#drag || !this.#scene) return;
    const { x, y, point } = this.#locate(event);
    if (!this.#drag.moved && point === this.#drag.from) return;
    if (!this.#drag.moved) {
      this.#drag.moved = true;
      this.show(this.#scene);
    }
    put(this.#air, pieces.checker(true, { x, y }, "flying"));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (!drag) return;
    const { point } = this.#locate(event);
    this.#putDown();
    if (drag.moved ? this.#scene?.landings?.includes(point) : drag.wasSelected) this.onPick(point);
  }

  #putDown() {
    this.#drag = undefined;
    put(this.#air);
    if (this.#scene) this.show(this.#scene);
  }
}
