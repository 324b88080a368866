// A game or a match against the engine. The server keeps it; this shows it, and passes on actions.

import { ask } from "./api.js";
import { BoardView } from "./board.js";
import { address, button, checkbox, field, form, html, motion, onKeys, pause, put } from "./dom.js";
import { levelChoice, showLobby } from "./lobby.js";
import { Mover } from "./mover.js";
import { playsTable } from "./ratings.js";
import { playerName, playText, rulesText, say, term } from "./words.js";

/** @typedef {import("./types.js").Sitting} Sitting */
/** @typedef {import("./types.js").Options} Options */

class Table {
  #view = new BoardView();
  #heading = html("div");
  #status = html("div", { id: "status", role: "status", tabindex: -1 });
  #controls = html("div", { class: "buttons" });
  #extra = html("div", { id: "extra", role: "status" });
  #typed = html("input", { id: "typed", placeholder: say("type_play"), "aria-label": say("type_play"), autocomplete: "off" });
  #footer = html("footer");
  /** @type {Mover | undefined} */
  #mover;
  /** Aborted when the turn in hand is over. */
  #turn = new AbortController();
  #busy = false;

  /**
   * @param {import("./types.js").Screen} screen
   * @param {Sitting} state
   */
  constructor({ root, signal }, state) {
    this.signal = signal;
    this.state = state;
    const typing = form(() => this.#type(), {}, this.#typed);
    put(root, this.#view.element, html("aside", {}, this.#heading, this.#status, this.#controls, this.#extra, typing, this.#footer));
    this.#view.onDice = () => void this.#finish();
    onKeys({ KeyD: () => this.#finish(), KeyU: () => this.#undo(), KeyH: () => this.#hint() }, signal);
  }

  start() {
    return this.#alone(() => this.#run());
  }

  /** Plays on until the person has a choice, or the game is over. */
  async #run() {
    for (;;) {
      const { awaits, forced, request, board } = this.state;
      this.#showState();
      this.#view.show({ board, dice: request?.dice, theirDice: awaits === "engine" });
      if (!request) return;
      if (awaits === "play" && !forced) {
        this.#turn = new AbortController();
        this.#mover = new Mover(this.#view, request, AbortSignal.any([this.signal, this.#turn.signal]), () => this.#moved());
        return this.#mover.restart();
      }
      await pause(motion(650));
      if (awaits === "engine") await this.#act({ action: "engine" });
      else await this.#act({ action: "play", sure: true, play: await this.#onlyPlay(request) });
      await this.#replay();
    }
  }

  /** @param {import("./types.js").Question} request */
  async #onlyPlay(request) {
    const { plays = [] } = /** @type {import("./types.js").Answer} */ (await ask("rate", { ...request, ply: 0 }, this.signal));
    return plays[0].play;
  }

  async #replay() {
    const { last, two_players: turned } = this.state;
    if (!last || turned) return;
    let scene = { board: last.board, dice: last.dice, theirDice: !last.ours };
    for (const move of last.moves) {
      await this.#view.fly(scene, last.ours, move);
      scene = { ...scene, board: move.board };
    }
    await pause(motion(350));
  }

  /** @param {Options} action */
  async #act(action) {
    const { id, stamp } = this.state;
    this.state = /** @type {Sitting} */ (await ask("sitting", { id, stamp, ...action }, this.signal));
    return this.state;
  }

  /**
   * One thing at a time, so that a double click acts once.
   * @param {() => Promise<unknown>} work
   */
  async #alone(work) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await work();
    } finally {
      this.#busy = false;
      this.#showControls();
    }
  }

  /**
   * @param {Options} action One that ends the turn in hand, unless the tutor objects.
   * @returns {Promise<void>}
   */
  #advance(action) {
    return this.#alone(async () => {
      const { warning } = await this.#act(action);
      if (warning) {
        const again = button("again", say("think_again"), () => this.#mover?.restart(), { class: "main" });
        return this.#query(say("warning", warning.toFixed(2)), again, button("anyway", say("anyway"), () => this.#advance({ ...action, sure: true })));
      }
      this.#turn.abort();
      this.#mover = undefined;
      put(this.#extra);
      return this.#run();
    });
  }

  /**
   * @param {string} question
   * @param {HTMLElement[]} answers
   */
  #query(question, ...answers) {
    put(this.#extra, html("div", { class: "notice" }, html("p", {}, question), html("div", { class: "buttons" }, ...answers)));
    answers[0].focus();
  }

  #finish() {
    return this.#mover?.play && this.#advance({ action: "play", play: this.#mover.play });
  }

  async #type() {
    if (!this.#mover || !this.#typed.value.trim()) return this.#finish();
    await this.#mover.make(this.#typed.value);
    this.#typed.value = "";
    return this.#finish();
  }

  #undo() {
    return this.#mover?.hasMoved ? this.#mover.undo() : this.#advance({ action: "undo" });
  }

  #hint() {
    return this.#alone(async () => {
      const mover = this.#mover;
      const plays = mover && (await this.#act({ action: "hint" })).hint?.plays;
      if (!mover || !plays) return;
      const point = (/** @type {{play: string}} */ { play }) => {
        mover.arrows = [{ play, kind: "best" }];
        mover.show();
      };
      await mover.restart();
      point(plays[0]);
      put(this.#extra, playsTable(plays, point, ({ play }) => mover.make(play)));
    });
  }

  #resign() {
    return this.#alone(async () => {
      const { cost } = await this.#act({ action: "resign" });
      const sure = button("sure", say("resign"), () => this.#advance({ action: "resign", sure: true }));
      this.#query(say(cost === 2 ? "resign_2" : "resign_1"), button("on", say("play_on"), () => put(this.#extra), { class: "main" }), sure);
    });
  }

  #moved() {
    this.#extra.querySelector(".notice")?.remove();
    const byKeyboard = document.activeElement?.matches(".zone:focus-visible, #done") || document.activeElement === document.body;
    this.#showControls();
    const next = this.#mover?.play ? "#done" : '.zone[tabindex="0"]';
    const target = document.querySelector(next);
    if (byKeyboard && (target instanceof HTMLElement || target instanceof SVGElement)) target.focus({ preventScroll: true });
  }

  #showControls() {
    const { awaits, id } = this.state;
    if (awaits === "next_game" || awaits === "nothing") {
      const onward = awaits === "next_game"
        ? button("next", say("next_game"), () => this.#advance({ action: "next_game" }), { class: "main" })
        : html("a", { id: "next", class: "button main", href: address("play", { new: 1 }) }, say("new_game"));
      put(this.#controls, onward, html("a", { id: "review", class: "button", href: address("review", { sitting: id }) }, say("review_it")));
      // Not the button itself, where one Enter too many would hide the result.
      if (document.activeElement !== this.#typed) this.#status.focus({ preventScroll: true });
      return;
    }
    const disabled = !this.#mover;
    put(
      this.#controls,
      button("done", say("done"), () => this.#finish(), { class: "main", disabled: !this.#mover?.play }),
      button("undo", say("undo"), () => this.#undo(), { disabled }),
      button("hint", say("hint"), () => this.#hint(), { disabled }),
      button("resign", say("resign"), () => this.#resign(), { disabled }),
    );
  }

  #statusText() {
    const { awaits, request, points, to, score, viewer, two_players: twoPeople } = this.state;
    const names = this.state.names.map(playerName);
    if (request?.dice) {
      const dice = [...request.dice].join("-");
      return awaits === "engine" ? say("thinking") : twoPeople ? say("turn_of", names[viewer], dice) : say("your_turn", dice);
    }
    if (!points) return say("tie");
    const result = say(Math.abs(points) === 2 ? "wins_2" : "wins_1", names[points > 0 ? 0 : 1]);
    return awaits === "nothing" && to ? `${result} ${say("match_won", names[score[0] > score[1] ? 0 : 1])}` : result;
  }

  #showState() {
    const { game, number, to, score, viewer, last, rules, request, opening_throw: thrown } = this.state;
    const names = this.state.names.map(playerName);
    this.#view.names = [1 - viewer, viewer].map((seat) => (to ? `${names[seat]} · ${score[seat]}` : names[seat]));
    const facts = [to ? say("match_to", to) : "", say("game_number", number), rulesText(rules)];
    put(this.#heading, html("h2", {}, term(game)), html("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")));
    const before = last ? say("last_play", names[last.ours ? viewer : 1 - viewer], [...last.dice].join("-"), playText(last.play)) : thrown && say("opening_throw", ...thrown);
    put(this.#status, html("p", { class: "quiet" }, before), html("p", { class: "now" }, this.#statusText()));
    this.#showControls();

    const [level, tutor] = [levelChoice(this.state.level), checkbox("tutor", this.state.tutor)];
    const change = () => this.#alone(() => this.#act({ level: level.value, tutor: tutor.checked }));
    for (const control of [level, tutor]) control.addEventListener("change", change);
    put(
      this.#footer,
      !this.state.two_players && field(say("level"), level),
      field(say("tutor"), tutor),
      html("p", { class: "links" }, html("a", { href: address("play", { new: 1 }) }, say("new_game")), request && html("a", { href: address("study", request) }, say("study_it"))),
      html("p", { class: "quiet keys" }, say("play_keys")),
    );
  }
}

/** @param {import("./types.js").Screen} screen */
export async function showPlay(screen) {
  const id = screen.params.get("id") ?? (screen.params.has("new") ? null : sessionStorage.getItem("sitting"));
  sessionStorage.removeItem("sitting");
  if (!id) return showLobby(screen);
  const state = /** @type {Sitting} */ (await ask("sitting", { id }, screen.signal));
  // So that a look at another screen comes back to this game.
  if (state.awaits !== "nothing") sessionStorage.setItem("sitting", id);
  return new Table(screen, state).start();
}
