// Web workers that run Python. A job cannot be interrupted, so stopping it means ending its worker,
// and a spare is kept ready for the page to go on with.
/** @import { Carrier, Message } from "../src/cardwright/web/static/api.js" */

/**
 * @typedef {{ request: string, hear: (message: Message) => void, end: (error?: unknown) => void, isDropped?: boolean }} Job
 * @typedef {{ worker: Worker, isReady: boolean, job?: Job, timer?: number }} Hand
 */

const MOST_HANDS = 3;
// A dropped job that is nearly done may finish unheard, which is cheaper than loading Python again.
const GRACE = 400;
const TOO_HEAVY = "The job was stopped: it needed too much time or memory.";
const NOT_LOADED = "The prover did not load. Check your connection, and then reload the page.";

export class Crew {
  /** @type {Set<Hand>} */
  hands = new Set();
  /** @type {Job[]} */
  waiting = [];
  isReady = false;

  /** @param {{ onLoading: (share: number) => void, onReady: () => void, onFailure: () => void }} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /** @type {Carrier} */
  carry = (name, given, hear, signal) => new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    /** @type {Job} */
    const job = { request: JSON.stringify({ job: name, given }), hear, end: (error) => (error ? reject(error) : resolve()) };
    signal?.addEventListener("abort", () => this.drop(job, signal.reason));
    this.waiting.push(job);
    this.start();
  });

  /** Gives out the jobs that are waiting, and loads another worker if none is left free. */
  start() {
    for (const hand of this.hands) {
      if (!hand.isReady || hand.job || !(hand.job = this.waiting.shift())) continue;
      hand.worker.postMessage(hand.job.request);
      this.allow(hand, 2_000 * BUILD.seconds);
    }
    if (this.hands.size < MOST_HANDS && [...this.hands].every(({ job }) => job)) this.hire();
  }

  /** Jobs keep to their own limits. This is for one that cannot. @param {Hand} hand @param {number} milliseconds */
  allow(hand, milliseconds) {
    clearTimeout(hand.timer);
    hand.timer = setTimeout(() => this.lose(hand), milliseconds);
  }

  hire() {
    /** @type {Hand} */
    const hand = { worker: new Worker(`${BUILD.folder}/python.js`, { type: "module" }), isReady: false };
    this.hands.add(hand);
    hand.worker.onerror = () => this.lose(hand);
    hand.worker.onmessage = ({ data: { loaded, line, isFree, isSpent, isAlive, hasFailed } }) => {
      if (loaded && !this.isReady) this.owner.onLoading(loaded / BUILD.bytes);
      if (line) hand.job?.hear(JSON.parse(line));
      if (isAlive && !hand.job?.isDropped) this.allow(hand, 2_000 * BUILD.seconds); // a download is no work
      if (hasFailed) this.lose(hand);
      if (isFree) this.free(hand, isSpent);
    };
  }

  /** @param {Hand} hand @param {boolean} isSpent */
  free(hand, isSpent) {
    clearTimeout(hand.timer);
    hand.job?.end();
    Object.assign(hand, { isReady: true, job: undefined });
    if (!this.isReady) this.owner.onReady();
    this.isReady = true;
    if (isSpent) this.lose(hand);
    else this.start();
  }

  /** @param {Job} job @param {unknown} reason */
  drop(job, reason) {
    job.hear = () => {};
    job.end(reason);
    this.waiting = this.waiting.filter((one) => one !== job);
    const hand = [...this.hands].find((one) => one.job === job);
    if (!hand) return;
    job.isDropped = true;
    this.allow(hand, GRACE);
  }

  /** One that never loaded is not replaced until the next job, or it would be tried without end.
   * @param {Hand} hand */
  lose(hand) {
    clearTimeout(hand.timer);
    hand.worker.terminate();
    this.hands.delete(hand);
    hand.job?.end(new Error(TOO_HEAVY));
    if (hand.isReady) return this.start();
    if (this.hands.size) return;
    this.isReady = false;
    this.owner.onFailure();
    for (const job of this.waiting.splice(0)) job.end(new Error(NOT_LOADED));
  }
}
