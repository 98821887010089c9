// One row of the list of steps. The one in hand has its numbers and piles as controls.
import { element } from "./dom.js";
/** @import { Row, Slot } from "../types" */

/** @typedef {{ piles: string[][], select: (line: number) => void, edit: (action: string, given?: object) => void }} Owner */

const WRAPPINGS = [
  ["", "Wrap it in…"], ["repeat 2:", "a repeat"], ["repeat any number of times:", "a repeat, as often as they like"],
  ["performer:", "the performer's part"], ["in secret:", "the spectator's secret part"], ["beforehand:", "the set-up"],
];

/** @param {string[][]} options @param {string} label @param {(value: string) => void} onChange */
function menu(options, label, onChange) {
  /** @type {HTMLSelectElement} */
  const select = element("select", { "aria-label": label, "data-key": label, onchange: () => onChange(select.value) },
    ...options.map(([value, words]) => element("option", { value }, words)));
  return select;
}

/** @param {Slot} slot @param {number} place @param {Owner} owner */
function control({ words, kind, start }, place, { piles, edit }) {
  const set = (/** @type {string} */ value) => edit("set", { start, value });
  if (kind === "pile") {
    const select = menu(piles, `Pile ${place}`, set);
    select.selectedIndex = piles.findIndex(([, called]) => called === words);
    return select;
  }
  const isNumber = kind === "number", label = `${isNumber ? "Number" : "Words"} ${place}`;
  /** @type {HTMLInputElement} */
  const input = element("input", {
    type: kind, min: 0, value: isNumber ? parseInt(words) : words, "aria-label": label, "data-key": label,
    onchange: () => (!isNumber || /^\d+$/.test(input.value)) && set(input.value),
  });
  const free = element("button", { class: "free", title: "The spectator chooses", "aria-label": `The spectator chooses number ${place}`, onclick: () => edit("free", { start }) }, "any");
  return isNumber ? element("span", { class: "number" }, input, words.replace(/\d/g, ""), free) : input;
}

/** @param {Row} row @param {number} number @param {boolean} isInHand @param {Owner} owner */
export function stepRow({ first, depth, kind, parts }, number, isInHand, owner) {
  const item = element("li", { class: `${kind}${isInHand ? " in-hand" : ""}` }, element("b", {}, number ? String(number) : ""));
  item.style.marginLeft = `${1.2 * depth}rem`;
  if (!isInHand) {
    const words = parts.map((part) => (typeof part === "string" ? part : part.words));
    item.append(element("button", { class: "sentence", "data-key": "row", onclick: () => owner.select(first) }, ...words));
    return item;
  }
  let place = 0;
  const tool = (/** @type {string} */ action, /** @type {string} */ label) =>
    element("button", { "data-key": action, onclick: () => owner.edit(action) }, label);
  item.append(element("div", {},
    element("div", { class: "sentence" }, ...parts.map((part) => (typeof part === "string" ? part : control(part, ++place, owner)))),
    element("div", { class: "bar" }, tool("up", "Up"), tool("down", "Down"), tool("delete", "Delete"),
      menu(WRAPPINGS, "Wrap it in", (value) => owner.edit("wrap", { value })))));
  return item;
}
