// Making elements. Strings become text nodes, so nothing from a record is ever read as markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener, under a name such as `onclick`.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  put(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces the children. If one had the focus, it goes to the new one with the same id.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function put(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} more
 */
export function button(id, label, onclick, more = {}) {
  return html("button", { id, type: "button", onclick, ...more }, label);
}

/**
 * @param {string} name
 * @param {[string, string][]} options Each value, and its label.
 * @param {string | null} chosen
 */
export function select(name, options, chosen = null) {
  return html("select", { name, id: name }, ...options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  const ticked = control instanceof HTMLInputElement && control.type === "checkbox";
  return ticked ? html("label", { class: "tick" }, control, label) : html("label", {}, html("span", {}, label), control);
}

/**
 * @param {string} name
 * @param {boolean} checked
 */
export function checkbox(name, checked = false) {
  return html("input", { type: "checkbox", name, id: name, value: "true", checked });
}

/**
 * The controls that have a value, by name.
 * @param {HTMLFormElement} form
 */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].flatMap(([name, value]) => (value ? [[name, String(value)]] : [])));
}

/**
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(action, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
  return html("form", { onsubmit, ...attributes }, ...children);
}

/**
 * @param {string[]} head
 * @param {Child[][]} rows
 */
export function table(head, rows) {
  const heads = html("tr", {}, ...head.map((title) => html("th", { scope: "col" }, title)));
  return html("table", {}, heads, ...rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell)))));
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function signed(value, digits = 3) {
  const text = Math.abs(value).toFixed(digits);
  return (value < 0 && Number(text) > 0 ? "−" : "+") + text;
}

/**
 * Keys for the whole screen, but for while the user types.
 * @param {Record<string, () => unknown>} actions
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const { target } = event;
    const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement;
    const action = actions[event.key] ?? actions[event.code];
    if (!action || typing || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** @param {number} milliseconds */
export function motion(milliseconds) {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * The address of a screen.
 * @param {string} screen
 * @param {import("./types.js").Options} options
 */
export function address(screen, options = {}) {
  const pairs = Object.entries(options).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const query = String(new URLSearchParams(pairs)).replace(/%(2C|2F|3A)/g, decodeURIComponent);
  return `#/${screen}${query && "?"}${query}`;
}
