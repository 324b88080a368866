// Talking to the server.

import { say } from "./words.js";

/** @typedef {import("./types.js").Progress} Progress */

/** The server cannot be reached. */
export class Lost extends Error {
  constructor() {
    super(say("lost"));
  }
}

/**
 * Each line of an answer, as it comes. Throws what the server refuses.
 * @param {string} path
 * @param {RequestInit} request
 */
async function* lines(path, request) {
  const lose = (/** @type {Error} */ error) => {
    throw error.name === "AbortError" ? error : new Lost();
  };
  const response = await fetch(`/api/${path}`, request).catch(lose);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; reader; ) {
    const { value, done } = await reader.read().catch(lose);
    if (done) return;
    const parts = (text + value).split("\n");
    text = parts.pop() ?? "";
    for (const part of parts) {
      const json = JSON.parse(part);
      if (json.error) throw new Error(json.error);
      yield json;
    }
  }
}

/**
 * @template Answer
 * @param {string} path
 * @param {object | undefined} body With none, it is a GET. A File is sent as it is.
 * @param {AbortSignal} [signal] Aborting it ends the server's work too.
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Answer>}
 */
export async function ask(path, body, signal, onProgress) {
  const isFile = body instanceof File;
  const headers = { Accept: "application/x-ndjson", "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const request = body ? { method: "POST", headers, body: isFile ? body : JSON.stringify(body), signal } : { signal };
  let answer;
  for await (const line of lines(path, request)) {
    if ("job" in line) onProgress?.(line);
    else answer = line;
  }
  if (!answer) throw new Lost();
  return answer;
}
