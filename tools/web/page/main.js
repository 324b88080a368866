// The frame of the page: its screens by their address, its language and theme, and what went wrong.

import { ask, Lost } from "./api.js";
import { address, button, html, pause, put } from "./dom.js";
import { showPlay } from "./play.js";
import { showReview } from "./review.js";
import { showRuns } from "./runs.js";
import { showStudy } from "./study.js";
import { language, say } from "./words.js";

const SCREENS = { play: showPlay, study: showStudy, review: showReview, runs: showRuns };
const NAMES = /** @type {(keyof typeof SCREENS)[]} */ (Object.keys(SCREENS));
const HEARTBEAT_MILLISECONDS = 2000;

const [header, alert, root] = ["header", "#alert", "main"].map((part) => /** @type {HTMLElement} */ (document.querySelector(part)));
let visit = new AbortController();
let lost = false;

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Error) || error.name === "AbortError") return;
  lost ||= error instanceof Lost;
  put(alert, error.message);
}

/**
 * @param {string} setting
 * @param {string} value
 */
function choose(setting, value) {
  localStorage.setItem(setting, value);
  return show();
}

/** @param {string} current */
function showFrame(current) {
  const theme = localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  document.documentElement.lang = language();
  const links = NAMES.map((name) => html("a", { id: `to-${name}`, href: address(name), "aria-current": name === current && "page" }, say(name)));
  put(
    header,
    html("h1", {}, html("img", { src: "icon.svg", alt: "" }), html("span", {}, "tavli")),
    html("nav", {}, ...links),
    button("language", language() === "el" ? "EN" : "ΕΛ", () => choose("language", language() === "el" ? "en" : "el"), { "aria-label": say("other_language") }),
    button("theme", "◐", () => choose("theme", theme === "dark" ? "light" : "dark"), { "aria-label": say("theme") }),
  );
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, path = "", query = ""] = /^#\/(\w*)\??(.*)$/s.exec(location.hash) ?? [];
  const name = NAMES.find((each) => each === path) ?? "play";
  showFrame(name);
  put(alert);
  const { games } = /** @type {{games: import("./types.js").Game[]}} */ (await ask("info", undefined, signal));
  await SCREENS[name]({ root, params: new URLSearchParams(query), games, signal });
}

/** Notices that the server has gone even while nothing is asked of it, and that it is back. */
async function watchServer() {
  for (;;) {
    await pause(HEARTBEAT_MILLISECONDS);
    const answered = await ask("info", undefined).catch(report);
    if (!answered || !lost) continue;
    lost = false;
    show().catch(report);
  }
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => lost || put(alert), { capture: true });
addEventListener("hashchange", show);
show().catch(report);
watchServer().catch(report);
