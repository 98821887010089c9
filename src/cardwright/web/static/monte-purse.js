// A player's rounds of monte, which outlast a reload, and the money that follows from them.
import { recalled, storage } from "./storage.js";

/** @typedef {[swaps: number, won: boolean]} Round */

const STAKES_AT_FIRST = 10;

export class Purse {
  /** @param {{ cards: number, stake: number, payout: number, swaps: number }} setting */
  constructor(setting) {
    const { cards, stake, payout } = (this.setting = setting);
    this.key = `monte.${cards}.${stake}.${payout}`;
  }

  /** They are read afresh each time, as another tab may have played. @returns {Round[]} */
  get rounds() {
    return this.read(this.key);
  }

  /** Those of the game before this one. */
  get former() {
    return this.read(`${this.key}.former`);
  }

  startAgain() {
    storage.write(`${this.key}.former`, JSON.stringify(this.rounds));
    this.keep([]);
  }

  /** @param {string} key @returns {Round[]} */
  read(key) {
    const kept = recalled(key);
    return (Array.isArray(kept) ? kept : []).filter((round) =>
      Number.isInteger(round?.[0]) && round[0] > 0 && round[0] <= this.setting.swaps && typeof round[1] === "boolean");
  }

  get wins() {
    return this.rounds.filter(([, won]) => won).length;
  }

  /** To the nearest hundredth. */
  get money() {
    const { stake, payout } = this.setting;
    return Math.round(100 * ((STAKES_AT_FIRST - this.rounds.length) * stake + this.wins * payout)) / 100;
  }

  get isSpent() {
    return this.money < Math.round(100 * this.setting.stake) / 100;
  }

  /** @param {Round[]} rounds */
  keep(rounds) {
    storage.write(this.key, JSON.stringify(rounds));
  }
}
