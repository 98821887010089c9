// Piles on the felt. Each card keeps its element, so it glides when its place changes.
import { faceOf, makeCard } from "./card.js";
import { element } from "./dom.js";
import { layOut } from "./layout.js";
/** @import { Lay, Lying, Piles } from "../types" */

/**
 * How the cards are shown. Piles go by their names, and cards by their ids.
 * @typedef {object} Look
 * @property {(pile: string) => boolean} [spreads] otherwise it is squared up
 * @property {Record<string, number>} [room] the most cards that each pile must have room for
 * @property {Record<string, string>} [labels] for piles that do not go by their names
 * @property {Map<number, string>} [tags]
 * @property {Map<number, (event: MouseEvent) => unknown>} [offered] what touching a card does
 * @property {Map<number, () => unknown>} [touchable] the same, without drawing the eye
 * @property {number[]} [open] to be seen whole
 * @property {number[]} [flying] to pass over the others
 * @property {number[]} [lit] to catch the eye
 * @property {number[]} [peeked] to be seen, though they stay face down
 * @property {Lay[]} [lays]
 * @property {string[]} [sealed] predictions, which may be read once they are `opened`
 * @property {boolean} [opened]
 * @property {boolean} [uncounted] where the size of a pile could give a secret away
 */

const ALOFT = 100_000;

/** "row 1 · 5" would be hard to read. @param {string} name @param {number} size @param {Look} look */
const labelOf = (name, size, { uncounted }) => (!size ? "" : uncounted || /\d$/.test(name) ? name : `${name} · ${size}`);

/** Each pile's seat, with those that are laid out together in one group. @param {Piles} piles @param {Look} look */
function seated(piles, look) {
  const { room = {}, spreads = () => true, open = [], labels = {}, lays = [], sealed = [] } = look;
  const called = new Map(Object.entries(labels));
  const seatOf = (/** @type {string} */ pile) => {
    const cards = piles[pile] ?? [], most = Math.max(cards.length, room[pile] ?? 0);
    const depths = cards.flatMap(({ id }, i) => (open.includes(id) ? [most - cards.length + i] : []));
    const name = called.get(pile) ?? pile.replaceAll("_", " ");
    return { name, cards, label: labelOf(name, most, look), room: most, isSpread: spreads(pile), open: new Set(depths) };
  };
  const groups = Object.keys(piles).map((pile) => lays.find((lay) => lay.piles.includes(pile)) ?? pile);
  return [
    ...[...new Set(groups)].map((one) => (typeof one === "string" ? { seats: [seatOf(one)] } : { seats: one.piles.map(seatOf), lay: one }))
      .filter(({ seats }) => seats.some((seat) => seat.room)),
    ...sealed.map(() => ({ seats: [] })),
  ];
}

/** @param {string} words @param {boolean | undefined} isOpen */
const envelope = (words, isOpen) =>
  element("span", { class: `envelope${isOpen ? " opened" : ""}` }, element("small", {}, "My prediction"), isOpen ? words : "");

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
    const groups = this.width ? seated(piles, look) : [];
    const digits = Object.values(piles).flat()
      .reduce((most, { card }) => Math.max(most, typeof card === "number" ? String(card).length : 1), 1);
    const least = parseFloat(getComputedStyle(this.root).minHeight);
    const { chosen, card, places, height } = layOut(groups, { width: this.width, height: least }, this.widest, digits);
    if (groups.length) [this.widest, this.height] = [chosen, Math.max(this.height, height)];
    this.root.style.setProperty("--card", `${card.width}px`);
    this.root.style.height = `${this.height}px`;

    const unused = new Set(this.cards.keys());
    const sealed = [...(look.sealed ?? [])];
    this.labels.replaceChildren(...groups.flatMap(({ seats }, n) => {
      if (!seats.length) return moveTo(envelope(sealed.shift() ?? "", look.opened), places[n].corner);
      const isLaid = "lay" in groups[n];
      seats.forEach(({ name, cards, room }, m) => cards.forEach((lying, i) => {
        const key = `${lying.id} ${lying.card}`;
        const drawn = this.drawn(key, lying, look, `${name} ${i + 1}`);
        moveTo(drawn, places[n].slots[m][room - cards.length + i]);
        // A grid leaves no gap for a card that must be seen whole, so it lies over its neighbours.
        const isRaised = look.flying?.includes(lying.id) || (isLaid && look.open?.includes(lying.id));
        drawn.style.zIndex = String(cards.length - i + (isRaised ? ALOFT : 0));
        if (!drawn.isConnected) this.root.append(drawn);
        unused.delete(key);
      }));
      // A count follows the cards as they are dealt, though the room for it does not.
      const now = new Map(seats.map(({ label, name, cards }) => [label, labelOf(name, cards.length, look)]));
      return places[n].labels.map((label) =>
        moveTo(element("span", { class: `pile-name${label.isCentred ? " centred" : ""}` }, now.get(label.text) ?? label.text), label));
    }));
    for (const key of unused) {
      this.cards.get(key)?.remove();
      this.cards.delete(key);
    }
  }

  /** @param {string} key @param {Lying} lying @param {Look} look @param {string} where */
  drawn(key, { id, card: code, face_up }, { tags, offered, touchable, lit, peeked }, where) {
    const card = this.cards.get(key) ?? makeCard(code);
    this.cards.set(key, card);
    card.classList.toggle("up", face_up);
    card.classList.toggle("named", Boolean(tags?.has(id)));
    card.classList.toggle("lit", Boolean(lit?.includes(id)));
    card.classList.toggle("peeked", !face_up && Boolean(peeked?.includes(id)));
    card.classList.toggle("offered", Boolean(offered?.has(id)));
    card.onclick = offered?.get(id) ?? touchable?.get(id) ?? null;
    card.children[2].textContent = tags?.get(id) ?? "";
    card.role = "img";
    const isSeen = face_up || peeked?.includes(id) || this.root.classList.contains("xray");
    card.ariaLabel = `${where}: ${isSeen ? faceOf(code).name : "a card"}, face ${face_up ? "up" : "down"}`;
    return card;
  }
}

/** @param {HTMLElement} node @param {import("./layout.js").Point} point */
function moveTo(node, { x, y }) {
  node.style.transform = `translate(${x}px, ${y}px)`;
  return node;
}
