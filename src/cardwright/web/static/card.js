// One card, with a face and a back.
import { element, shape } from "./dom.js";
/** @import { Code } from "../types" */

/** @type {Record<string, string>} */
const SUITS = { C: "clubs", H: "hearts", S: "spades", D: "diamonds" };
/** @type {Record<string, string>} */
const VALUES = { A: "ace", J: "jack", Q: "queen", K: "king" };

// How far down the card the pips lie, in twelfths: in each side column, and in the middle one.
/** @type {Record<string, number[][]>} */
const PIPS = {
  A: [[], [6]], 2: [[], [0, 12]], 3: [[], [0, 6, 12]], 4: [[0, 12], []], 5: [[0, 12], [6]],
  6: [[0, 6, 12], []], 7: [[0, 6, 12], [3]], 8: [[0, 6, 12], [3, 9]], 9: [[0, 4, 8, 12], [6]],
  10: [[0, 4, 8, 12], [2, 10]],
};

/** @param {Code} code */
export function faceOf(code) {
  const text = String(code);
  if (text.startsWith('"')) return { suit: undefined, index: text[1], name: `the ${text.slice(1, -1)}`, label: text.slice(1, -1) };
  const suit = typeof code === "string" ? SUITS[text[1]] : undefined;
  const index = suit ? text[0].replace("T", "10") : text.replace("JOKER", "★");
  const name = suit ? `the ${VALUES[index] ?? index} of ${suit}` : `the ${text.toLowerCase()}`;
  return { suit, index, name, label: "" };
}

/** @param {string} suit @param {string} index */
function pips(suit, index) {
  const [sides, middle] = PIPS[index];
  const size = index === "A" ? 44 : 17;
  const pip = (/** @type {number} */ x, /** @type {number} */ down) => shape("use", {
    href: `#cw-${suit}`, x: -size / 2, y: -size / 2, width: size, height: size,
    transform: `translate(${x} ${38 + (16 * down) / 3}) rotate(${down > 6 ? 180 : 0})`,
  });
  return shape("svg", { class: "picture", viewBox: "0 0 100 140" },
    ...sides.flatMap((down) => [pip(34, down), pip(66, down)]), ...middle.map((down) => pip(50, down)));
}

/** @param {Code} code */
function picture(code) {
  const { suit, index, label } = faceOf(code);
  if (label) return element("span", { class: "picture numeral worded", "data-index": label });
  if (suit && index in PIPS) return pips(suit, index);
  if (suit || code === "JOKER") {
    const src = new URL(`built/courts/${code}.svg`, import.meta.url).href;
    return element("img", { class: "picture court", alt: "", loading: "lazy", src });
  }
  return element("span", { class: "picture numeral", "data-index": index.length < 4 ? index : "" });
}

/** @param {Element} card @param {Code} code */
export function paintCard(card, code) {
  const { suit, index } = faceOf(code);
  const corner = (/** @type {string} */ where) => element("span", { class: `index ${where}`, "data-index": index },
    suit ? shape("svg", {}, shape("use", { href: `#cw-${suit}` })) : "");
  // A spread shows the right edge of each card, so there is an index on that side too.
  const corners = suit ? ["left", "right", "low left", "low right"] : ["right"];
  card.classList.toggle("red", suit === "hearts" || suit === "diamonds");
  card.children[0].replaceChildren(picture(code), ...corners.map(corner));
}

/** @param {Code} code */
export function makeCard(code) {
  const card = element("span", { class: "card" }, ...["face", "back", "tag"].map((name) => element("span", { class: name })));
  paintCard(card, code);
  return card;
}
