// Ratings as a table, with bars of chances.

import { html, signed, svg, table } from "./dom.js";
import { playText, say } from "./words.js";

/** @typedef {import("./types.js").Rating} Rating */
/** @typedef {import("./types.js").RatedPlay} RatedPlay */

/**
 * @param {number} share
 * @param {number} digits
 */
function percent(share, digits = 1) {
  return `${(100 * share).toFixed(digits)}%`;
}

/** @param {Rating["chances"]} chances */
function chancesText({ win1, win2, lose1, lose2 }) {
  return say("chances_text", ...[win1 + win2, win2, lose1 + lose2, lose2].map((share) => percent(share)));
}

/**
 * From a double win on the left to a double loss on the right.
 * @param {Rating["chances"]} chances
 */
function bar(chances) {
  let x = 0;
  const parts = /** @type {const} */ (["win2", "win1", "tie", "lose1", "lose2"]).map((outcome) => {
    const width = 100 * chances[outcome];
    x += width;
    return svg("rect", { class: outcome, x: x - width, width, height: 10 });
  });
  const attributes = { class: "chances", viewBox: "0 0 100 10", preserveAspectRatio: "none", role: "img" };
  return html("div", { class: "odds" }, svg("svg", attributes, svg("title", {}, chancesText(chances)), ...parts), percent(chances.win1 + chances.win2));
}

/**
 * What plays are ranked by.
 * @param {Rating} rating
 */
function valueText({ equity, stderr, match_chance: chance, match_chance_stderr: error }) {
  const within = chance === undefined ? stderr?.toFixed(3) : error === undefined ? undefined : (100 * error).toFixed(2);
  return html("span", {}, chance === undefined ? signed(equity) : percent(chance, 2), within && html("small", {}, `± ${within}`));
}

/**
 * @param {Rating} play
 * @param {Rating} best
 */
function gapText(play, best) {
  if (play === best) return "";
  return play.match_chance === undefined ? signed(play.equity - best.equity) : `${signed(100 * (play.match_chance - (best.match_chance ?? 0)), 2)}%`;
}

/** @param {Rating} rating */
function valueTitle(rating) {
  return say(rating.match_chance === undefined ? "equity" : "match");
}

/**
 * Of a position before the roll.
 * @param {Rating} rating
 */
export function ratingTable(rating) {
  return html("div", { id: "rating" }, table([valueTitle(rating), say("chances")], [[valueText(rating), bar(rating.chances)]]), html("p", { class: "quiet" }, chancesText(rating.chances)));
}

/**
 * @param {RatedPlay[]} plays The best first.
 * @param {(play: RatedPlay) => unknown} onShow One is pointed at.
 * @param {(play: RatedPlay) => unknown} onChoose
 */
export function playsTable(plays, onShow, onChoose = onShow) {
  const rows = plays.map((play, i) => [
    html("button", { id: `play-${i}`, type: "button", class: "link" }, playText(play.play), play.asked && html("small", {}, say("yours"))),
    valueText(play),
    gapText(play, plays[0]),
    bar(play.chances),
  ]);
  const element = table([say("a_play"), valueTitle(plays[0]), say("gap"), say("chances")], rows);
  element.className = "plays";
  [...element.rows].slice(1).forEach((row, i) => {
    const show = () => {
      for (const other of element.rows) other.classList.toggle("shown", other === row);
      onShow(plays[i]);
    };
    row.addEventListener("pointerenter", show);
    row.addEventListener("focusin", show);
    row.addEventListener("click", () => onChoose(plays[i]));
  });
  return element;
}
