// A record, turn by turn: its equity curve, and each error beside the better play.

import { ask } from "./api.js";
import { BoardView } from "./board.js";
import { chart } from "./chart.js";
import { address, button, field, form, html, onKeys, put, select, signed, table, valuesOf } from "./dom.js";
import { savedGames } from "./lobby.js";
import { showPuzzles } from "./puzzles.js";
import { playsTable } from "./ratings.js";
import { playerName, playText, rulesText, say, term } from "./words.js";

/** @typedef {import("./types.js").Analysis} Analysis */
/** @typedef {import("./types.js").Screen} Screen */

const MOST_BYTES = 1 << 20;

/** @type {{analysis: Analysis, index: number} | undefined} The last file, to come back to. */
let kept;

class Review {
  #view = new BoardView();
  #panel = html("aside");
  #puzzling = false;

  /**
   * @param {Screen} screen
   * @param {{analysis: Analysis, index: number}} place The index counts the turns of all the games.
   */
  constructor({ root, signal }, place) {
    this.signal = signal;
    this.place = place;
    const { timeline, each_game: games } = place.analysis;
    this.turns = timeline.flatMap((turns, game) => turns.map((moment, turn) => ({ ...moment, game, turn, names: games[game].names })));
    put(root, this.#view.element, this.#panel);
    const step = (/** @type {() => number} */ to) => () => this.#puzzling || this.show(to());
    onKeys(
      {
        ArrowLeft: step(() => place.index - 1),
        ArrowRight: step(() => place.index + 1),
        ArrowUp: step(() => this.#error(-1)),
        ArrowDown: step(() => this.#error(1)),
        Home: step(() => 0),
        End: step(() => this.turns.length - 1),
      },
      signal,
    );
  }

  /** @param {1 | -1} way */
  #error(way) {
    let index = this.place.index + way;
    while (this.turns[index] && !this.turns[index].mark) index += way;
    return index;
  }

  #puzzles() {
    this.#puzzling = true;
    const leave = () => {
      this.#puzzling = false;
      this.show(this.place.index);
    };
    return showPuzzles(this.#view, this.#panel, this.turns.filter(({ mark }) => mark), this.signal, leave);
  }

  /** @param {number} index */
  show(index) {
    if (!this.turns[index]) return;
    this.place.index = index;
    const { analysis } = this.place;
    const { game, turn, seat, names } = this.turns[index];
    const { game: number, variation, rules } = analysis.each_game[game];
    const choice = select("game", analysis.each_game.map((each, i) => [String(i), `${say("game_number", each.game)}: ${term(each.variation)}`]), String(game));
    choice.setAttribute("aria-label", say("game"));
    choice.addEventListener("change", () => this.show(this.turns.findIndex((moment) => moment.game === choice.selectedIndex)));
    const curve = analysis.timeline[game].map(({ equity, mark }, i) => ({ x: i + 1, y: equity, mark }));
    const move = (/** @type {string} */ id, /** @type {string} */ label, /** @type {number} */ to) => button(id, label, () => this.show(to), { disabled: !this.turns[to] });
    this.#view.names = [names[1 - seat], names[seat]].map(playerName);
    put(
      this.#panel,
      html("div", {}, analysis.each_game.length > 1 ? choice : html("h2", {}, term(variation)), html("p", { class: "quiet" }, rulesText(rules))),
      ...problemsOf(analysis),
      chart(say("curve", playerName(names[0])), curve, { current: turn, onPick: (picked) => this.show(index - turn + picked) }),
      html("div", { class: "buttons small" }, move("previous", `← ${say("previous")}`, index - 1), move("next", `${say("next")} →`, index + 1), move("next-error", say("next_error"), this.#error(1))),
      this.#verdict(index, number),
      table([say("player"), say("errors"), say("blunders"), "PR", say("luck")], analysis.players.map((player) => [playerName(player.name), String(player.errors), String(player.blunders), player.performance_rating.toFixed(1), signed(player.luck, 2)])),
      html(
        "div",
        { class: "buttons small" },
        this.turns.some(({ mark }) => mark) && button("puzzles", say("puzzles"), () => this.#puzzles(), { class: "main" }),
        html("a", { class: "button", href: address("study", this.turns[index].request) }, say("study_it")),
      ),
      html("p", { class: "quiet keys" }, say("review_keys")),
    );
  }

  /**
   * Shows the turn on the board too.
   * @param {number} index
   * @param {number} number The game's.
   */
  #verdict(index, number) {
    const { turn, seat, names, board, request, played, loss, mark } = this.turns[index];
    const { plays = [] } = this.place.analysis.decisions.find((decision) => decision.game === number && decision.turn === turn + 1) ?? {};
    const point = (/** @type {string} */ better) => {
      const kinds = /** @type {const} */ ([[played, "played"], [better, "best"]]);
      this.#view.show({ board, dice: request.dice, arrows: kinds.slice(better === played ? 1 : 0).map(([play, kind]) => ({ play, kind })) });
    };
    point(mark ? plays[0].play : played);
    const said = say("last_play", playerName(names[seat]), [...(request.dice ?? "")].join("-"), playText(played));
    return html(
      "div",
      { id: "turn", role: "status" },
      html("p", { class: "now" }, html("span", { class: "quiet" }, `${say("turn", turn + 1)} · `), said),
      mark && html("p", { class: `mark ${mark}` }, html("b", {}, `${say(mark)} ${signed(-loss)}. `), say("better", plays[0].play)),
      plays.length > 1 && playsTable(plays.filter(({ play }, i) => i < 3 || play === played), ({ play }) => point(play)),
    );
  }
}

/** @param {Analysis} analysis */
function problemsOf({ problems }) {
  return problems.map(({ line, message }) => html("p", { class: "notice" }, say("line", line, message)));
}

/**
 * @param {Screen} screen
 * @param {string} path
 * @param {object} body
 * @param {HTMLElement} where For its progress.
 */
async function analyse({ signal }, path, body, where) {
  const meter = html("progress", { max: 1, "aria-label": say("analysing") });
  put(where, say("analysing"), meter);
  try {
    return /** @type {Analysis} */ (await ask(path, body, signal, ({ share }) => (meter.value = share)));
  } finally {
    put(where);
  }
}

/**
 * @param {Screen} screen
 * @param {{analysis: Analysis, index: number}} place
 */
function review(screen, place) {
  if (place.analysis.timeline.flat().length > 0) return new Review(screen, place).show(place.index);
  put(screen.root, html("aside", {}, html("p", {}, say("no_turns")), ...problemsOf(place.analysis)));
}

/** @param {Screen} screen */
export async function showReview(screen) {
  const { root, params, games, signal } = screen;
  const progress = html("div", { class: "buttons", role: "status" });
  const sitting = params.get("sitting");
  if (sitting) {
    put(root, html("aside", {}, progress));
    return review(screen, { analysis: await analyse(screen, "analyse", { sitting }, progress), index: 0 });
  }
  if (params.has("file") && kept) return review(screen, kept);

  const open = async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    if (file.size > MOST_BYTES) throw new Error(say("too_large"));
    kept = { analysis: await analyse(screen, `analyse?${new URLSearchParams({ name: file.name, ...valuesOf(options) })}`, file, progress), index: 0 };
    location.hash = address("review", { file: Date.now() });
  };
  /** @type {HTMLInputElement} */
  const chooser = html("input", { id: "file", type: "file", onchange: () => open(chooser.files?.[0]).finally(() => (chooser.value = "")) });
  const options = form(
    () => {},
    { class: "pair" },
    field(say("if_unnamed"), select("game", [["", say("backgammon")], ...games.map(({ name }) => /** @type {[string, string]} */ ([name, term(name)]))])),
    field(say("encoding"), select("encoding", [["", "Unicode"], ["cp1253", say("greek_windows")], ["cp1252", say("western_windows")]])),
  );
  const drop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    return event.type === "drop" && open(event.dataTransfer?.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "drop"])) document.addEventListener(type, drop, { signal });
  put(root, html("div", { class: "page" }, html("label", { class: "drop" }, say("drop"), chooser), options, progress, await savedGames(signal)));
}
