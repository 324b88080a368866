// The errors of a record, to be played again.

import { ask } from "./api.js";
import { button, form, html, put } from "./dom.js";
import { Mover } from "./mover.js";
import { playsTable } from "./ratings.js";
import { playerName, say } from "./words.js";

/** A play that loses less is as good as the best: it would not be marked as an error. */
const TOLERANCE = 0.02;

/**
 * @param {import("./board.js").BoardView} view
 * @param {HTMLElement} panel
 * @param {(import("./types.js").Moment & {names: string[]})[]} errors
 * @param {AbortSignal} signal
 * @param {() => unknown} onLeave
 */
export function showPuzzles(view, panel, errors, signal, onLeave) {
  const solved = new Set();
  let turn = new AbortController();
  const leave = () => {
    turn.abort();
    onLeave();
  };

  /** @param {number} index */
  const pose = (index) => {
    turn.abort();
    turn = new AbortController();
    const within = AbortSignal.any([signal, turn.signal]);
    const { request, played, board, seat, names } = errors[index];
    const [result, tally] = [html("div", { id: "verdict", role: "status" }), html("p", { class: "quiet" }, say("solved", solved.size))];

    /** @param {string} [play] */
    const judge = async (play) => {
      const { plays = [], match_per_point: unit } = /** @type {import("./types.js").Answer} */ (await ask("rate", { ...request, top: 3, play }, within));
      const valueOf = (/** @type {import("./types.js").Rating} */ rating) => (unit ? (rating.match_chance ?? 0) / unit : rating.equity);
      const own = plays.find(({ asked }) => asked);
      const right = own && valueOf(plays[0]) - valueOf(own) < TOLERANCE;
      if (right) solved.add(index);
      turn.abort();
      const point = (/** @type {{play: string}} */ shown) => view.show({ board, dice: request.dice, arrows: [{ play: shown.play, kind: shown === plays[0] ? "best" : "played" }] });
      point(plays[0]);
      put(tally, say("solved", solved.size));
      put(result, own && html("p", { class: `now ${right ? "right" : "wrong"}` }, say(right ? "right" : "wrong")), playsTable(plays, point), html("p", { class: "quiet" }, say("in_the_game", played)));
      document.getElementById("next-puzzle")?.focus();
    };

    /** @type {Mover} */
    const mover = new Mover(view, request, within, () => mover.play && judge(mover.play));
    const typed = html("input", { id: "typed", placeholder: say("type_play"), "aria-label": say("type_play"), autocomplete: "off" });
    view.names = [names[1 - seat], names[seat]].map(playerName);
    put(result, html("p", { class: "now" }, say("find_best", [...(request.dice ?? "")].join("-"))), form(() => mover.make(typed.value), {}, typed));
    put(
      panel,
      html("h2", {}, say("puzzle", index + 1, errors.length)),
      result,
      html(
        "div",
        { class: "buttons" },
        button("next-puzzle", say("next"), () => pose((index + 1) % errors.length), { class: "main" }),
        button("undo", say("undo"), () => (within.aborted ? pose(index) : mover.undo())),
        button("answer", say("show_answer"), () => within.aborted || judge()),
      ),
      tally,
      button("leave", say("back"), leave, { class: "link" }),
    );
    return mover.restart();
  };
  return pose(0);
}
