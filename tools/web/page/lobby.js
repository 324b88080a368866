// Choosing a game: a new one, or one that is saved.

import { ask } from "./api.js";
import { BoardView } from "./board.js";
import { address, checkbox, field, form, html, put, select, valuesOf } from "./dom.js";
import { playerName, say, term } from "./words.js";

/** @typedef {import("./types.js").Summary} Summary */

/** @param {string | null} chosen */
export function levelChoice(chosen) {
  return select("level", ["beginner", "casual", "strong", "expert"].map((level) => [level, term(level)]), chosen);
}

/**
 * Begins a sitting, and goes to its board.
 * @param {import("./types.js").Options} options
 */
export async function begin(options) {
  const { id } = /** @type {Summary} */ (await ask("sittings", options));
  location.hash = address("play", { id });
}

/** @param {AbortSignal} signal */
export async function savedGames(signal) {
  const { sittings } = /** @type {{sittings: Summary[]}} */ (await ask("sittings", undefined, signal));
  const items = sittings.map(({ id, name, game, to, score, names, awaits, own_dice: ownDice }) =>
    html(
      "li",
      {},
      html("div", {}, html("b", {}, to ? say("match_to", to) : term(game)), ` ${playerName(names[0])} ${score.join("–")} ${playerName(names[1])}`, html("small", {}, name)),
      awaits !== "nothing" && !ownDice && html("a", { href: address("play", { id }) }, say("go_on")),
      html("a", { href: address("review", { sitting: id }) }, say("review")),
    ),
  );
  return items.length > 0 && html("section", {}, html("h2", {}, say("saved")), html("ul", { class: "saved" }, ...items));
}

/** @param {import("./types.js").Screen} screen */
export async function showLobby({ root, params, games, signal }) {
  const view = new BoardView();
  const last = new URLSearchParams(localStorage.getItem("choices") ?? "to=5&level=casual&tutor=true");
  const game = select("game", ["all", ...games.map(({ name }) => name)].map((name) => [name, term(name)]), last.get("game"));
  const preview = async () => {
    const position = game.value === "all" ? games[0].name : game.value;
    view.show(/** @type {import("./types.js").BoardAnswer} */ (await ask("board", { position }, signal)));
  };
  const start = () => {
    localStorage.setItem("choices", String(new URLSearchParams(valuesOf(choices))));
    return begin({ tutor: false, seed: params.get("seed") ?? undefined, ...valuesOf(choices) });
  };
  const lengths = [3, 5, 7].map((to) => /** @type {[string, string]} */ ([String(to), say("match_to", to)]));
  const tick = (/** @type {string} */ name) => field(term(name), checkbox(name, last.has(name)));
  const choices = form(
    start,
    { class: "choices" },
    html("h2", {}, say("new_game")),
    field(say("game"), game),
    html("div", { class: "pair" }, field(say("length"), select("to", [["", say("once")], ...lengths], last.get("to"))), field(say("level"), levelChoice(last.get("level")))),
    tick("tutor"),
    tick("two_players"),
    html("details", { open: games.some(({ option }) => last.has(option)) }, html("summary", {}, say("rules")), ...games.map(({ option }) => tick(option))),
    html("button", { id: "start", class: "main" }, say("start")),
  );
  game.addEventListener("change", preview);
  await preview();
  view.element.classList.add("preview");
  put(root, view.element, html("aside", {}, choices, await savedGames(signal)));
}
