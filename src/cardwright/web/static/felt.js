// Piles on the felt. Each card keeps its element, so it glides when its place changes.
import { faceOf, makeCard } from "./card.js";
import { element } from "./dom.js";
import { layOut } from "./layout.js";
/** @import { Lying, Piles } from "../types" */

/**
 * How the cards are shown. Piles go by their names, and cards by their ids.
 * @typedef {object} Look
 * @property {(pile: string) => boolean} [spreads] otherwise it is squared up
 * @property {Record<string, number>} [room] the most cards that each pile must have room for
 * @property {Record<string, string>} [labels] for piles that do not go by their names
 * @property {Map<number, string>} [tags]
 * @property {Map<number, (event: MouseEvent) => unknown>} [offered] what touching a card does
 * @property {number[]} [open] to be seen whole
 * @property {number[]} [flying] to pass over the others
 */

const ALOFT = 100_000;

/** "row 1 · 5" would be hard to read. @param {string} name @param {number} size */
const labelOf = (name, size) => (!size ? "" : /\d$/.test(name) ? name : `${name} · ${size}`);

export class Felt {
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  /** @type {[Piles, Look]} */
  last = [{}, {}];
  width = 0;
  // Cards only shrink and the felt only grows, so that a run does not jump about.
  widest = Infinity;
  height = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.labels = root.appendChild(element("div"));
    new ResizeObserver(() => root.clientWidth !== this.width && requestAnimationFrame(() => {
      this.startAfresh();
      this.show(...this.last);
    })).observe(root);
  }

  startAfresh() {
    [this.widest, this.height] = [Infinity, 0];
  }

  clear() {
    this.startAfresh();
    this.show({});
  }

  /** @param {Piles} piles @param {Look} look */
  show(piles, look = {}) {
    this.last = [piles, look];
    this.width = this.root.clientWidth;
    const { room = {}, spreads = () => true, open = [], labels = {} } = look;
    const called = new Map(Object.entries(labels));
    const seats = Object.entries(piles).map(([pile, cards]) => {
      const most = Math.max(cards.length, room[pile] ?? 0);
      const depths = cards.flatMap(({ id }, i) => (open.includes(id) ? [most - cards.length + i] : []));
      const name = called.get(pile) ?? pile;
      return { name, cards, label: labelOf(name, most), room: most, isSpread: spreads(pile), open: new Set(depths) };
    }).filter((seat) => seat.room && this.width);
    const digits = Object.values(piles).flat()
      .reduce((most, { card }) => Math.max(most, typeof card === "number" ? String(card).length : 1), 1);
    const least = parseFloat(getComputedStyle(this.root).minHeight);
    const { chosen, card, places, height } = layOut(seats, { width: this.width, height: least }, this.widest, digits);
    if (seats.length) [this.widest, this.height] = [chosen, Math.max(this.height, height)];
    this.root.style.setProperty("--card", `${card.width}px`);
    this.root.style.height = `${this.height}px`;

    const unused = new Set(this.cards.keys());
    this.labels.replaceChildren(...seats.map(({ name, cards, room: most }, n) => {
      cards.forEach((lying, i) => {
        const key = `${lying.id} ${lying.card}`;
        const drawn = this.drawn(key, lying, look, `${name} ${i + 1}`);
        moveTo(drawn, places[n].slots[most - cards.length + i]);
        drawn.style.zIndex = String(cards.length - i + (look.flying?.includes(lying.id) ? ALOFT : 0));
        if (!drawn.isConnected) this.root.append(drawn);
        unused.delete(key);
      });
      return moveTo(element("span", { class: "pile-name" }, labelOf(name, cards.length)), places[n].label);
    }));
    for (const key of unused) {
      this.cards.get(key)?.remove();
      this.cards.delete(key);
    }
  }

  /** @param {string} key @param {Lying} lying @param {Look} look @param {string} where */
  drawn(key, { id, card: code, face_up }, { tags, offered }, where) {
    const card = this.cards.get(key) ?? makeCard(code);
    this.cards.set(key, card);
    card.classList.toggle("up", face_up);
    card.classList.toggle("named", Boolean(tags?.has(id)));
    card.classList.toggle("offered", Boolean(offered?.has(id)));
    card.onclick = offered?.get(id) ?? null;
    card.children[2].textContent = tags?.get(id) ?? "";
    card.role = "img";
    const isSeen = face_up || this.root.classList.contains("xray");
    card.ariaLabel = `${where}: ${isSeen ? faceOf(code).name : "a card"}, face ${face_up ? "up" : "down"}`;
    return card;
  }
}

/** @param {HTMLElement} node @param {import("./layout.js").Point} point */
function moveTo(node, { x, y }) {
  node.style.transform = `translate(${x}px, ${y}px)`;
  return node;
}
