// Undoing a repair or a solution. What each replaced is kept with the drafts, so it outlasts a reload.
import { byId } from "./dom.js";
import { EARLIER } from "./drafts.js";
import { recalled, storage } from "./storage.js";
/** @import { Subject } from "../types" */

/** @typedef {Subject & { became: string }} Earlier */

const MOST_KEPT = 10;

export class Changes {
  /** @param {{ name: () => string, subject: () => Subject, rewrite: (to: Subject) => void, onUndo: () => void }} owner */
  constructor(owner) {
    this.owner = owner;
    byId("undo").onclick = () => this.undo();
  }

  /** @returns {Earlier[]} */
  get earlier() {
    const kept = recalled(EARLIER + this.owner.name());
    return Array.isArray(kept) ? kept : [];
  }

  set earlier(versions) {
    const key = EARLIER + this.owner.name();
    if (versions.length) storage.write(key, JSON.stringify(versions.slice(-MOST_KEPT)));
    else storage.remove(key);
    this.show();
  }

  /** @param {string} source */
  apply(source) {
    const versions = [...this.earlier, { ...this.owner.subject(), became: source }];
    this.owner.rewrite({ source, settings: {} });
    this.earlier = versions;
    byId("undo").focus({ preventScroll: true });
  }

  undo() {
    const versions = this.earlier;
    const last = versions.pop();
    if (!last) return;
    const isEdited = last.became !== this.owner.subject().source;
    if (isEdited && !confirm("This also undoes what you have typed since. Go on?")) return;
    this.owner.rewrite(last);
    this.earlier = versions;
    this.owner.onUndo();
  }

  show() {
    byId("changed").hidden = !this.earlier.length;
    byId("change").textContent = this.earlier.length ? "The script was changed for you." : "";
  }
}
