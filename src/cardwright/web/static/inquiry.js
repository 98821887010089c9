// Asking a question about the trick, and keeping its answer on show.
import { Latest } from "./api.js";
import { bringIntoView, byId, element } from "./dom.js";
import { download } from "./files.js";
import { resultParts } from "./results.js";
/** @import { Fault, Result, Subject } from "../types" */

/**
 * @typedef {object} Owner
 * @property {() => Subject} subject
 * @property {() => string} name
 * @property {(source: string) => void} apply
 * @property {(source: string) => void} preview
 * @property {(replay: string) => void} watch
 * @property {(line: number) => void} onFailure
 * @property {(fault: Fault) => string} onError gives the words that it showed
 */

export class Inquiry {
  /** @type {Result | null} */
  result = null;
  latest = new Latest();
  turn = 0;
  mayScroll = true;
  /** @type {Subject & { result: Result | null } | undefined} */
  applied;

  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
    for (const job of ["prove", "explain", "odds", "repair", "solve"]) byId(job).onclick = () => this.ask(job);
    byId("stop").onclick = () => {
      this.latest.stop();
      byId("result").prepend(element("p", {}, "Stopped."));
    };
    addEventListener("beforeprint", () => byId("result").querySelectorAll("details").forEach((one) => (one.open = true)));
  }

  forget() {
    this.latest.stop();
    this.show(null);
  }

  /** @param {string} job */
  async ask(job, more = {}, mayScroll = true) {
    this.mayScroll = mayScroll;
    const mine = ++this.turn;
    const progress = (/** @type {string} */ text, /** @type {Result | undefined} */ early = undefined) => {
      byId("progress").textContent = text;
      if (early) this.show(early);
    };
    byId("stop").hidden = false;
    this.show(null);
    progress("Working…");
    try {
      /** @type {Result | null} */
      const result = await this.latest.ask(job, { ...this.owner.subject(), ...more }, progress);
      if (result) this.show(result);
      if (result?.counterexample) this.owner.onFailure(result.counterexample.line);
    } catch (error) {
      this.show({ headline: this.owner.onError(/** @type {Fault} */ (error)), verdict: "refuted" });
    }
    if (mine !== this.turn) return;
    byId("stop").hidden = true;
    progress("");
  }

  /** @param {Result | null} result */
  show(result) {
    const isFirst = result && !this.result;
    this.result = result;
    const apply = (/** @type {string} */ source) => this.apply(source);
    byId("result").replaceChildren(...(result ? resultParts(result, this.actionsFor(result), apply, this.owner.preview) : []));
    // Someone who has scrolled away while waiting is left where they are.
    const { top } = byId("questions").getBoundingClientRect();
    if (isFirst && this.mayScroll && top >= 0 && top < innerHeight) bringIntoView(byId("questions"));
  }

  /** @param {string} source */
  apply(source) {
    this.applied = { result: this.result, ...this.owner.subject() };
    this.owner.apply(source);
  }

  // After an undo the answer comes back too, so that another change can be tried.
  recall() {
    const { result, ...subject } = this.applied ?? {};
    if (result && JSON.stringify(subject) === JSON.stringify(this.owner.subject())) this.show(result);
  }

  /** @param {Result} result */
  actionsFor({ counterexample: found, files = [] }) {
    /** @type {[string, () => unknown][]} */
    const actions = files.map(([label, name, text]) => [label, () => download(`${this.owner.name()} ${name}`, text)]);
    const alike = found?.look_alike;
    if (alike) actions.unshift(["Watch the run that looks the same", () => this.owner.watch(alike.replay)]);
    if (found) actions.unshift(["Watch it fail", () => this.owner.watch(found.replay)]);
    if (files.length) actions.push(["Print", () => print()]);
    return actions;
  }
}
