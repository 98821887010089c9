// A row of cards with one ace, which can be swapped, turned over and touched. Places count from 1.
import { makeCard, paintCard } from "./card.js";
import { element, pause } from "./dom.js";

const OTHERS = "23456789T";

export class Row {
  ace = 0;

  /** @param {HTMLElement} root @param {number} size @param {(place: number) => unknown} onTouch */
  constructor(root, size, onTouch) {
    this.root = root;
    /** @type {HTMLButtonElement[]} */
    this.slots = Array.from({ length: size }, () => {
      const onclick = () => onTouch(this.slots.indexOf(slot) + 1);
      /** @type {HTMLButtonElement} */
      const slot = element("button", { class: "slot", onclick }, makeCard("2S"));
      slot.style.width = `${100 / size}%`;
      return slot;
    });
    this.made = [...this.slots];
    this.settle();
  }

  settle() {
    this.slots.forEach((slot, i) => {
      slot.style.left = `${(100 * i) / this.slots.length}%`;
      this.label(i + 1);
    });
    // In the order shown, so that neither the keyboard nor the page gives the ace away.
    if (this.slots.some((slot, i) => this.root.children[i] !== slot)) this.root.append(...this.slots);
  }

  /** @param {number} place */
  hideAce(place) {
    this.ace = place;
    const others = this.slots.filter((_, i) => i + 1 !== place).sort((a, b) => this.made.indexOf(a) - this.made.indexOf(b));
    paintCard(this.slots[place - 1].children[0], "AS");
    others.forEach((slot, i) => paintCard(slot.children[0], `${OTHERS[i % OTHERS.length]}S`));
  }

  /** @param {number} place @param {boolean} [faceUp] */
  turn(place, faceUp) {
    this.slots[place - 1].children[0].classList.toggle("up", faceUp);
    this.label(place);
  }

  /** @param {number} place */
  label(place) {
    const slot = this.slots[place - 1];
    const face = place === this.ace ? ": the ace" : ": not the ace";
    slot.ariaLabel = `Card ${place}${slot.children[0].classList.contains("up") ? face : ""}`;
  }

  /** @param {boolean} faceUp */
  turnAll(faceUp) {
    this.slots.forEach((_, i) => this.turn(i + 1, faceUp));
  }

  /** @returns {import("../types").Swap} */
  randomPair() {
    const below = (/** @type {number} */ n) => Math.floor(Math.random() * n);
    const [size, first] = [this.slots.length, below(this.slots.length)];
    return [first + 1, ((first + 1 + below(size - 1)) % size) + 1];
  }

  /**
   * The two cards are seen to change places. Unless `isReal`, the ace stays where it was.
   * @param {import("../types").Swap} places @param {number} milliseconds
   */
  async swap([i, j], milliseconds, isReal = true) {
    const [a, b] = [this.slots[i - 1], this.slots[j - 1]];
    this.root.style.setProperty("--pace", `${milliseconds}ms`);
    void this.root.offsetWidth; // lay the row out first, or the slide would be skipped
    [a.style.left, b.style.left] = [b.style.left, a.style.left];
    for (const slot of [a, b]) slot.classList.add("swapping");
    await pause(milliseconds);
    for (const slot of [a, b]) slot.classList.remove("swapping");
    [this.slots[i - 1], this.slots[j - 1]] = [b, a];
    this.settle();
    this.hideAce((isReal && { [i]: j, [j]: i }[this.ace]) || this.ace);
  }
}
