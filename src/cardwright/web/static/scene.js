// One step of a run on the felt: its events one after another, and then the table that it leaves.
import { isStill } from "./dom.js";
import { Felt } from "./felt.js";
/** @import { Look } from "./felt.js" */
/** @import { Piles, TableEvent } from "../types" */

const SMALL_PACKET = 13, IN_A_ROW = 4;

/** The table before the first event and after each. A card is turned as it is moved.
 * @param {Piles} before @param {TableEvent[]} events @param {Piles} after */
export function tablesAlong(before, events, after) {
  const turned = new Map(Object.values(after).flat().map((lying) => [lying.id, lying]));
  // The hands go on either side of the pile that the move ends on, so that a riffle falls inwards.
  const hands = [...new Set(events.map(({ pile }) => pile))].filter((name) => !(name in after));
  const seats = Object.keys(after).flatMap((name) =>
    (name === events.at(-1)?.pile ? [...hands.slice(0, -1), name, ...hands.slice(-1)] : [name]));
  const empty = [...seats, ...hands].map((name) => [name, []]);
  /** @type {Piles[]} */
  const tables = [{ ...Object.fromEntries(empty), ...before }];
  for (const { cards, pile, under } of events) {
    const rest = Object.fromEntries(Object.entries(tables[tables.length - 1])
      .map(([name, lying]) => [name, lying.filter(({ id }) => !cards.includes(id))]));
    const block = cards.flatMap((id) => turned.get(id) ?? []);
    tables.push({ ...rest, [pile]: under ? [...rest[pile], ...block] : [...block, ...rest[pile]] });
  }
  return tables;
}

export class Scene {
  /** @type {number[]} */
  timers = [];
  isAllSpread = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.felt = new Felt(root);
  }

  stop() {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
  }

  clear() {
    this.stop();
    this.felt.clear();
  }

  /** A pile is spread if there is something below its top to see or to touch. @param {Piles[]} tables @param {Look} look */
  spreading(tables, look) {
    const all = Object.values(tables[0]).flat().map(({ id }) => id);
    const [isSmall, open] = [all.length <= SMALL_PACKET, all.length <= IN_A_ROW ? all : look.open];
    const spread = new Set(tables.flatMap((piles) => Object.keys(piles)
      .filter((name) => piles[name].some(({ id, face_up }, depth) => (face_up && depth) || look.offered?.has(id) || look.peeked?.includes(id)))));
    return { ...look, open, spreads: (/** @type {string} */ name) => this.isAllSpread || isSmall || spread.has(name) };
  }

  /** @param {Piles} piles @param {Look} look @param {number} pace */
  show(piles, look, pace) {
    this.stop();
    this.felt.root.style.setProperty("--pace", `${pace / 3}ms`);
    this.felt.show(piles, this.spreading([piles], look));
  }

  /**
   * Plays the events and calls `then`. Returns how many milliseconds that will take.
   * @param {Piles} before @param {TableEvent[]} events @param {Piles} after
   * @param {Look} look @param {number} pace @param {() => void} then
   */
  act(before, events, after, look, pace, then) {
    this.stop();
    if (!events.length || isStill()) {
      then();
      return 0;
    }
    const tables = tablesAlong(before, events, after);
    const room = Object.fromEntries(Object.keys(tables[0])
      .map((name) => [name, Math.max(...tables.map((piles) => piles[name].length))]));
    const during = this.spreading(tables, { ...look, room });
    const flight = pace / 4;
    // A long deal goes faster, but a block always has time to land.
    const beats = events.map(({ cards }) =>
      (cards.length > 6 ? 1.5 * flight : Math.min(1.2 * flight, (2.5 * pace) / events.length)));
    this.felt.root.style.setProperty("--pace", `${flight}ms`);
    this.felt.show(tables[0], during);
    let time = flight;
    events.forEach(({ cards }, n) => {
      this.timers.push(setTimeout(() => this.felt.show(tables[n + 1], { ...during, flying: cards }), time));
      time += beats[n];
    });
    this.timers.push(setTimeout(then, time + flight));
    return time + flight;
  }
}
