// A person's play, made at the board one checker at a time. The server says what is legal.

import { ask } from "./api.js";

/** @typedef {import("./types.js").BoardAnswer} BoardAnswer */

export class Mover {
  /** @type {BoardAnswer | undefined} */
  #answer;
  /** @type {string[][]} The moves of each drag or click, so that Undo takes back one of those. */
  #steps = [];
  /** @type {number | undefined} */
  #selected;
  #waiting = false;
  /** @type {import("./board.js").Scene["arrows"]} They are shown until a checker is touched. */
  arrows = [];

  /**
   * It has the board until another takes it.
   * @param {import("./board.js").BoardView} view
   * @param {import("./types.js").Question} question
   * @param {AbortSignal} signal
   * @param {() => unknown} onChange
   */
  constructor(view, question, signal, onChange) {
    this.view = view;
    // The score has no bearing on what is legal.
    this.question = { ...question, to: undefined, score: undefined, game: undefined };
    this.signal = signal;
    this.onChange = onChange;
    view.onPick = (point) => void this.#pick(point);
  }

  /** The play, once it is whole. */
  get play() {
    return this.#answer?.play;
  }

  get hasMoved() {
    return this.#steps.length > 0;
  }

  /** @param {string[][]} steps */
  async restart(steps = []) {
    return this.#load({ moves: steps.flat() }, () => steps);
  }

  async undo() {
    return this.restart(this.#steps.slice(0, -1));
  }

  /** @param {string} play As it is written. */
  async make(play) {
    return this.#load({ play }, (answer) => [answer.moves ?? []]);
  }

  show() {
    if (!this.#answer || this.signal.aborted) return;
    const { board, dice, dice_left: diceLeft, routes = [] } = this.#answer;
    this.view.show({
      board,
      dice,
      diceLeft,
      selected: this.#selected,
      sources: [...new Set(routes.map((route) => route.from))],
      landings: routes.filter((route) => route.from === this.#selected).map((route) => route.to),
      arrows: this.hasMoved ? [] : this.arrows,
    });
  }

  /**
   * @param {import("./types.js").Options} more
   * @param {(answer: BoardAnswer) => string[][]} stepsOf
   */
  async #load(more, stepsOf) {
    this.#waiting = true;
    try {
      const answer = /** @type {BoardAnswer} */ (await ask("board", { ...this.question, ...more }, this.signal));
      [this.#answer, this.#steps, this.#selected] = [answer, stepsOf(answer), undefined];
    } finally {
      this.#waiting = false;
    }
    this.show();
    this.onChange();
  }

  /** @param {number} point */
  async #pick(point) {
    if (this.#waiting || this.signal.aborted) return;
    const routes = this.#answer?.routes ?? [];
    const landing = routes.find((route) => route.from === this.#selected && route.to === point);
    if (landing) return this.restart([...this.#steps, landing.moves]);
    const isSource = point !== this.#selected && routes.some((route) => route.from === point);
    this.#selected = isSource ? point : undefined;
    this.show();
  }
}
