// Building elements. Strings become text nodes, so nothing from a script is ever read as markup.

/** @typedef {Record<string, string | number | ((event: MouseEvent) => unknown)>} Attributes */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @template {HTMLElement} Kind @param {new () => Kind} kind */
const finder = (kind) => (/** @type {string} */ id) => {
  const found = byId(id);
  if (!(found instanceof kind)) throw new Error(`#${id} is no ${kind.name}.`);
  return found;
};

export const inputAt = finder(HTMLInputElement);
export const selectAt = finder(HTMLSelectElement);
export const buttonAt = finder(HTMLButtonElement);
export const detailsAt = finder(HTMLDetailsElement);
export const textAreaAt = finder(HTMLTextAreaElement);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** With its top in view, if there is not room for it all. @param {Element} part */
export function bringIntoView(part) {
  const { top, height } = part.getBoundingClientRect();
  part.scrollIntoView({ block: height > innerHeight || top < 0 ? "start" : "nearest" });
}

export const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @template {Element} Made
 * @param {Made} node @param {Attributes} attributes @param {(Node | string)[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(node, { [name]: value });
    else node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} text @param {string} kind */
export const paragraph = (text, kind = "") => element("p", { class: kind }, text);

/** Text with its red cards in red. @param {string} text */
export const inked = (text) =>
  text.split(/(\w+[♥♦])/).map((part, i) => (i % 2 ? element("span", { class: "red" }, part) : part));

/** @param {string[][]} rows The first has the headings. */
export const table = ([headings, ...rows]) =>
  element("table", { class: "crib" },
    element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", {}, text)))),
    element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map((text) => element("td", {}, ...inked(text)))))));

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const isPressed = () => Boolean(document.querySelector(":is(button, summary, a):active"));

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;
