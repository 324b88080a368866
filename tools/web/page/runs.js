// Training runs and contests, as they go.

import { ask } from "./api.js";
import { chart } from "./chart.js";
import { button, field, html, pause, put, select, signed, table } from "./dom.js";
import { begin } from "./lobby.js";
import { language, say, term } from "./words.js";

/** @typedef {import("./types.js").Folder} Folder */

const REFRESH_MILLISECONDS = 2000;

/** @param {number} value */
function count(value) {
  return Math.round(value).toLocaleString(language());
}

/**
 * @param {import("./types.js").Run} run
 * @param {number} place
 */
function runCard({ game, metrics, models, verdict }, place) {
  const last = metrics.at(-1);
  const facts = !last ? [] : [say("games_played", count(last.games)), say("a_second", count(last.games_per_second)), last.seconds_left > 0 ? say("minutes_left", count(Math.ceil(last.seconds_left / 60))) : say("finished")];
  const measured = metrics.filter(({ against }) => against !== undefined && against === metrics.findLast((line) => line.against)?.against);
  const losses = metrics.flatMap(({ games, loss }) => (loss ? [{ x: games, y: loss }] : []));
  const id = `model-${place}`;
  const before = document.getElementById(id);
  const chosen = before instanceof HTMLSelectElement ? before.value : models.find(({ name }) => name === "model")?.id;
  const model = select(id, models.map((each) => [each.id, each.name]), chosen);
  return [
    html("p", { class: "quiet" }, [term(game), ...facts].join(" · ")),
    html(
      "div",
      { class: "charts" },
      measured.length > 0 && chart(say("strength", measured[0].against ?? ""), measured.map((line) => ({ x: line.games, y: line.points_per_game ?? 0, error: line.stderr }))),
      losses.length > 0 && chart(say("loss"), losses),
    ),
    verdict && html("pre", {}, verdict),
    html("div", { class: "buttons" }, field(say("model"), model), button(`play-model-${place}`, say("play_it"), () => begin({ game, opponent: model.value }), { class: "main" })),
  ];
}

/** @param {import("./types.js").Contest} contest */
function contestCard({ players, pairings, finished }) {
  const within = (/** @type {number} */ value, /** @type {number} */ error) => `${signed(value)} ± ${error.toFixed(3)}`;
  return [
    html("p", { class: "quiet" }, `${say("games_played", count(pairings.reduce((sum, { games }) => sum + games, 0)))} · ${say(finished ? "finished" : "unfinished")}`),
    table([say("player"), say("points_a_game"), "Elo", say("games")], players.map(({ name, rating, stderr, elo, games }) => [name, within(rating, stderr), signed(elo, 0), count(games)])),
    table([say("pairing"), say("points_a_game"), say("games")], pairings.map((each) => [each.players.join(" – "), within(each.points_per_game, each.stderr), count(each.games)])),
  ];
}

/**
 * @param {Folder} folder
 * @param {number} place
 */
function card({ name, run, contest, error }, place) {
  const body = run ? runCard(run, place) : contest ? contestCard(contest) : [html("p", { class: "notice" }, error)];
  return html("section", { class: "card" }, html("h2", {}, name), ...body);
}

/** @param {import("./types.js").Screen} screen */
export async function showRuns({ root, signal }) {
  const page = html("div", { class: "page" });
  put(root, page);
  for (let shown = ""; ; await pause(REFRESH_MILLISECONDS)) {
    const { folders } = /** @type {{folders: Folder[]}} */ (await ask("runs", undefined, signal));
    if (folders.length === 0) return put(page, html("p", {}, say("no_runs")), html("pre", {}, "tavli serve run results"));
    // Drawing again would close a list that is open.
    if (JSON.stringify(folders) === shown || page.querySelector("select:focus")) continue;
    shown = JSON.stringify(folders);
    put(page, ...folders.map(card));
  }
}
