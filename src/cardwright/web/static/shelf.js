// Choosing, opening, saving and sharing scripts. Nothing here ever overwrites a draft.
import { refuseAddress, screenAt, trickAddress, trickAt } from "./addresses.js";
import { ask } from "./api.js";
import { backup, draftsIn } from "./backup.js";
import { byId, element, inputAt, messageOf, selectAt } from "./dom.js";
import { drafts, titleIn } from "./drafts.js";
import { copy, download, hexOf } from "./files.js";
import { linkedScript, linkTo } from "./links.js";
/** @import { Editor } from "./editor.js" */
/** @import { Listed, SharedRun } from "../types" */

const BLANK = `trick "My trick"
`;

const UNCHECKED = "This older kind of link cannot tell if it was cut short. Check the end of the script.";

export class Shelf {
  name = "";
  /** @type {string | null} The draft as this tab last read or wrote it. */
  seen = null;

  /**
   * @param {Listed[]} catalogue @param {Editor} editor
   * @param {{ onOpen: (opened: { run?: SharedRun, isOwn: boolean }) => void, notify: (text: string, isWrong?: boolean) => void }} owner
   */
  constructor(catalogue, editor, { onOpen, notify }) {
    this.catalogue = new Map(catalogue.map((trick) => [trick.name, trick]));
    this.editor = editor;
    this.onOpen = onOpen;
    this.notify = notify;
    byId("trick").onchange = () => this.go(selectAt("trick").value);
    byId("new").onclick = () => (location.hash = "#new");
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = () => this.openFile(inputAt("file"));
    byId("save").onclick = () => download(`${this.title}.trick`, editor.text);
    byId("save-all").onclick = () => download("cardwright-tricks.json", backup());
    byId("revert").onclick = () => this.revert();
    byId("rename").onclick = () => this.rename();
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("storage", () => this.catchUp());
    addEventListener("beforeunload", (event) => drafts.unkept().length && event.preventDefault());
  }

  get title() {
    return this.catalogue.has(this.name) ? this.name : drafts.titleOf(this.name);
  }

  start() {
    this.open(this.sourceOf(drafts.current) === null ? "final-three" : drafts.current);
    this.followAddress();
  }

  followAddress() {
    if (screenAt(location.hash) !== "tricks") return;
    const named = trickAt(location.hash);
    const name = named === null || this.catalogue.has(named) ? named : drafts.nameNow(named);
    try {
      if (location.hash === "#new") this.begin();
      else if (name !== null && this.sourceOf(name) === null) throw new Error(`There is no trick called “${name}” in this browser.`);
      else if (name !== null && name !== this.name) this.open(name);
      // The address of a shared run stays, so that a reload shows that run again.
      else if (this.followLink()?.run) return;
      this.showAddress();
    } catch (error) {
      refuseAddress(messageOf(error));
    }
  }

  begin() {
    this.open(this.stored("My trick", BLANK));
  }

  showAddress() {
    if (screenAt(location.hash) === "tricks") history.replaceState(null, "", trickAddress(this.name));
  }

  /** @param {string} name */
  go(name) {
    history.pushState(null, "", trickAddress(name));
    this.open(name);
  }

  /** @param {string} name */
  sourceOf(name) {
    return drafts.read(name) ?? this.catalogue.get(name)?.source ?? null;
  }

  /** @param {string} name @param {{ run?: SharedRun }} [link] the one that it came in */
  open(name, link) {
    drafts.current = this.name = name;
    this.seen = drafts.read(name);
    this.editor.text = this.sourceOf(name) ?? "";
    byId("parted").textContent = "";
    this.list();
    this.onOpen({ run: link?.run, isOwn: this.seen !== null && !link });
  }

  /** @param {string} wish @param {string} source */
  freeName(wish, source) {
    let name = wish;
    for (let n = 2; ![null, source].includes(this.sourceOf(name)); n++) name = `${wish} ${n}`;
    return name;
  }

  /** @param {string} wish @param {string} source */
  stored(wish, source) {
    const name = this.freeName(wish, source);
    drafts.write(name, source);
    return name;
  }

  /** @param {string} wish @param {string} source */
  add(wish, source) {
    this.go(this.stored(wish, source));
  }

  // Another tab has written. If it threw this draft away, the text stays here to be kept again.
  catchUp() {
    this.followRenaming();
    const stored = drafts.read(this.name);
    if (stored !== null && stored !== this.seen) this.open(this.name);
    else this.list();
  }

  /** Another tab may have renamed this draft. */
  followRenaming() {
    const name = this.seen === null ? this.name : drafts.nameNow(this.name);
    if (name === this.name) return;
    drafts.current = this.name = name;
    this.showAddress();
    this.onOpen({ isOwn: true });
  }

  keep() {
    this.followRenaming();
    const { text } = this.editor;
    if (![null, this.seen].includes(drafts.read(this.name))) {
      // Another tab got in first, and news of it has not come yet.
      drafts.current = this.name = this.freeName(this.name, text);
      byId("parted").textContent = `Another tab changed this trick too, so yours is kept as “${this.name}”.`;
    }
    if (text === this.catalogue.get(this.name)?.source) drafts.remove(this.name);
    else drafts.write(this.name, text);
    this.seen = drafts.read(this.name);
    this.showAddress();
    this.list();
  }

  rename() {
    const name = prompt("What shall this trick be called?", this.title)?.trim();
    if (!name || name === this.name) return;
    if (this.sourceOf(name) !== null) return this.notify(`There is already a trick called “${name}”.`);
    const title = `trick "${name.replace(/["“”]/g, "'")}"`;
    drafts.write(name, titleIn(this.editor.text) ? this.editor.text.replace(/^trick .*/im, () => title) : this.editor.text);
    if (drafts.unkept().includes(name) && !drafts.unkept().includes(this.name)) {
      drafts.remove(name);
      return this.notify("The browser has no room to rename it, so it keeps its old name.");
    }
    drafts.noteRenaming(this.name, name);
    drafts.remove(this.name);
    this.open(name);
    this.showAddress();
  }

  list() {
    const option = (/** @type {string} */ name, /** @type {string} */ label) => element("option", { value: name }, label);
    const edited = (/** @type {string} */ name) => (drafts.read(name) === null ? "" : " (edited)");
    const own = [...new Set([...drafts.names(), this.name])].filter((n) => !this.catalogue.has(n));
    byId("trick").replaceChildren(
      ...own.map((name) => option(name, drafts.titleOf(name))),
      element("optgroup", { label: "Catalogue" },
        ...[...this.catalogue.values()].map(({ name, title }) => option(name, title + edited(name)))),
    );
    selectAt("trick").value = this.name;
    byId("unkept").hidden = !drafts.unkept().length;
    byId("shared").hidden = true;
    byId("save-all").hidden = !drafts.names().length;
    byId("rename").hidden = byId("revert").hidden = !edited(this.name);
    byId("revert").textContent = this.catalogue.has(this.name) ? "Undo my edits" : "Delete";
  }

  revert() {
    if (!confirm("Throw away what you have written here?")) return;
    drafts.remove(this.name);
    this.open(this.catalogue.has(this.name) ? this.name : "final-three");
    this.showAddress();
  }

  followLink() {
    const linked = linkedScript(location.hash);
    if (!linked) return null;
    const known = [...this.catalogue.keys()].find((name) => this.sourceOf(name) === linked.source);
    this.open(known ?? this.stored(titleIn(linked.source) ?? "From a link", linked.source), linked);
    if (!linked.isChecked) this.notify(UNCHECKED, false);
    return linked;
  }

  /** An edited catalogue trick goes back in its place, if that has no edits now.
   * @param {{ name: string, source: string }[]} saved */
  restore(saved) {
    for (const { name, source } of saved) {
      if (drafts.read(name) === null) drafts.write(name, source);
      else this.stored(name, source);
    }
    this.catchUp();
    this.notify(`Tricks brought back: ${saved.length}.`, false);
  }

  /** @param {HTMLInputElement} input */
  async openFile(input) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      const saved = await draftsIn(file);
      if (saved) this.restore(saved);
      else this.add(file.name.replace(/\.\w+$/, ""), (await ask("decode", { hex: await hexOf(file) })).text);
    } catch (error) {
      this.notify(messageOf(error));
    }
    input.value = "";
  }

  /** @param {SharedRun} [run] */
  async share(run) {
    const link = linkTo(this.editor.text, run);
    Object.assign(inputAt("shared"), { hidden: false, value: link }).select();
    const copied = await copy(link);
    this.notify(copied ? "The link is copied." : "Copy the link from the box.", false);
  }
}
