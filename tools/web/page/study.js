// Any position, rated at any depth and score. All that is asked is in the address.

import { ask, Lost } from "./api.js";
import { BoardView } from "./board.js";
import { address, button, checkbox, field, form, html, put, select, valuesOf } from "./dom.js";
import { editor } from "./editor.js";
import { begin } from "./lobby.js";
import { Mover } from "./mover.js";
import { playsTable, ratingTable } from "./ratings.js";
import { playText, say, term } from "./words.js";

/** @typedef {import("./types.js").Answer} Answer */
/** @typedef {import("./types.js").BoardAnswer} BoardAnswer */
/** @typedef {import("./types.js").Options} Options */

const SHOWN_PLAYS = 8;
const ROLLED_OUT_PLAYS = 3;

/** @param {Options} options */
function go(options) {
  const next = address("study", options);
  if (next === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = next;
}

/**
 * What is being studied, as controls.
 * @param {import("./types.js").Screen} screen
 * @param {BoardAnswer | undefined} shown Nothing if the address holds a bad position.
 */
function settings({ params, games }, shown) {
  const text = (/** @type {string} */ name, /** @type {string} */ placeholder) => html("input", { id: name, name, placeholder, value: params.get(name) ?? "", autocomplete: "off" });
  const position = html("textarea", { id: "position", name: "position", rows: 2, spellcheck: "false" }, shown?.position ?? params.get("position") ?? "");
  const dice = html("input", { id: "roll", name: "dice", placeholder: "65", value: shown?.dice ?? params.get("dice") ?? "", autocomplete: "off" });
  const option = games.find(({ name }) => name === shown?.board.game)?.option;
  const submit = () => {
    const values = valuesOf(element);
    go({ ...values, game: values.to && position.value === shown?.position ? (params.get("game") ?? "") : "" });
  };
  // Another position has dice of its own, or none.
  position.addEventListener("paste", () => (dice.value = ""));
  position.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    submit();
  });
  const element = form(
    submit,
    { class: "choices" },
    field(say("position"), position),
    html(
      "div",
      { class: "four" },
      field(say("dice"), dice),
      field(say("depth"), select("ply", [0, 1, 2, 3, 4].map((ply) => [String(ply), String(ply)]), params.get("ply") ?? "2")),
      field(say("match_length"), text("to", "7")),
      field(say("score"), text("score", "0-0")),
    ),
    html("div", { class: "buttons" }, html("button", { id: "rate", class: "main" }, say("rate")), option && field(term(option), checkbox(option, params.has(option)))),
  );
  element.addEventListener("change", ({ target }) => (target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === "checkbox")) && submit());
  return element;
}

class Study {
  #view = new BoardView();
  #progress = html("div", { id: "progress", class: "buttons" });
  #results = html("div", { id: "results" });
  #job = new AbortController();
  /** @type {string | undefined} The user's own play. */
  #own;

  /**
   * @param {import("./types.js").Screen} screen
   * @param {Options} options
   * @param {BoardAnswer} shown
   */
  constructor(screen, options, shown) {
    const { ply = "2", ...rest } = options;
    this.screen = screen;
    this.shown = shown;
    this.ply = ply;
    this.question = { ...rest, position: shown.position, dice: shown.dice };
    this.mover = new Mover(this.#view, this.question, screen.signal, () => this.#moved());
    this.#view.names = [say("Black"), say("White")];
  }

  async start() {
    const { shown, question, ply } = this;
    const die = () => 1 + Math.floor(6 * Math.random());
    const tools = html(
      "div",
      { class: "buttons small" },
      button("throw", say("roll"), () => go({ ...question, ply, dice: `${die()}${die()}` })),
      button("edit", say("set_up"), () => this.#edit()),
      button("swap", say("swap"), () => this.#turnTo(shown.flipped)),
      button("from", say("play_from"), () => begin({ ...this.mover.question, position: undefined, dice: undefined, from: `${shown.position} ${shown.dice ?? ""}` })),
    );
    put(this.screen.root, this.#view.element, html("aside", {}, settings(this.screen, shown), tools, this.#results, this.#progress));
    await this.mover.restart();
    await this.#rate();
  }

  /** @param {string} position With the other side on roll. */
  #turnTo(position) {
    const score = String(this.screen.params.get("score") ?? "").split("-").reverse().join("-");
    go({ ...this.question, ply: this.ply, position, dice: undefined, score });
  }

  #edit() {
    this.#job.abort();
    const finish = async (/** @type {string | undefined} */ position) => {
      const set = position ? /** @type {BoardAnswer} */ (await ask("board", { position, numbering: "mine" })) : this.shown;
      go({ ...this.question, ply: this.ply, game: undefined, position: set.position });
    };
    put(this.screen.root, this.#view.element, html("aside", {}, editor(this.#view, this.shown.board, this.screen.games, finish)));
    document.getElementById("brush-us")?.focus();
  }

  async #moved() {
    if (!this.mover.play || !this.mover.hasMoved) return;
    this.#own = this.mover.play;
    await this.#rate();
  }

  #rate() {
    return this.#run("rate", { ply: this.ply, top: SHOWN_PLAYS });
  }

  /**
   * @param {string} command
   * @param {Options} options
   */
  async #run(command, options) {
    this.#job.abort();
    this.#job = new AbortController();
    const signal = AbortSignal.any([this.screen.signal, this.#job.signal]);
    const [meter, count] = [html("progress", { max: 1, "aria-label": say("roll_out") }), html("span", { class: "quiet" })];
    const follow = (/** @type {import("./types.js").Progress} */ { job, share, trials, ply }) => {
      meter.value = share;
      put(count, trials ? say("trials", trials) : ply > 0 && say("ply", ply));
      if (!meter.isConnected) put(this.#progress, button("stop", say("stop"), () => ask("stop", { job })), meter, count);
    };
    try {
      await this.#show(/** @type {Answer} */ (await ask(command, { ...this.question, play: this.#own, ...options }, signal, follow)));
    } finally {
      if (!signal.aborted) put(this.#progress, button("rollout", say("roll_out"), () => this.#run("rollout", { top: ROLLED_OUT_PLAYS })));
    }
  }

  /** @param {Answer} answer */
  async #show(answer) {
    const { plays, trials, ply } = answer;
    const depth = html("p", { id: "depth", class: "quiet" }, trials ? say("trials", trials) : say("ply", ply), plays && ` · ${say("try_own")}`);
    if (!plays) return put(this.#results, ratingTable(answer), depth);
    const onward = html("div", { class: "buttons small" });
    const point = (/** @type {import("./types.js").RatedPlay} */ { play, after }) => {
      this.mover.arrows = [{ play, kind: play === plays[0].play ? "best" : "played" }];
      this.mover.show();
      put(onward, after && button("follow", `${say("follow")}: ${playText(play)}`, () => this.#turnTo(after)));
    };
    put(this.#results, playsTable(plays, point), depth, onward);
    await this.mover.restart();
    point(plays.find(({ asked }) => asked) ?? plays[0]);
  }
}

/** @param {import("./types.js").Screen} screen */
export async function showStudy(screen) {
  const options = { position: screen.games[0].name, ...Object.fromEntries(screen.params) };
  if (screen.params.size === 0) Object.assign(options, { dice: "31" });
  const { position, dice } = /** @type {Options} */ (options);
  let shown;
  try {
    shown = /** @type {BoardAnswer} */ (await ask("board", { position, dice }, screen.signal));
  } catch (error) {
    if (!(error instanceof Lost) && !screen.signal.aborted) put(screen.root, html("aside", {}, settings(screen, undefined)));
    throw error;
  }
  return new Study(screen, options, shown).start();
}
