// The trick as a list of plain steps, with the cards as they lie after the step in hand.
import { ask, Latest } from "./api.js";
import { byId, detailsAt, element, messageOf, textAreaAt } from "./dom.js";
import { Felt } from "./felt.js";
import { copy } from "./files.js";
import { stepRow } from "./step-row.js";
/** @import { Editor } from "./editor.js" */
/** @import { Offer, Offers, StepsView, Tableau } from "../types" */

const AT_THE_END = 1 << 30, LONGEST_STEP = 200, SMALL_PACKET = 13;

export class Steps {
  line = AT_THE_END;
  views = new Latest();
  offers = new Latest();
  endings = new Latest();
  felt = new Felt(byId("steps-table"));
  /** @type {StepsView | null} */
  view = null;
  /** One edit waits for the last, since each is made to the script that the last one left. */
  editing = Promise.resolve();

  /** @param {Editor} editor @param {(source: string) => void} rewrite */
  constructor(editor, rewrite) {
    this.editor = editor;
    this.rewrite = rewrite;
    const words = textAreaAt("step-words");
    detailsAt("steps").ontoggle = () => this.refresh();
    byId("step-form").onsubmit = (event) => {
      event.preventDefault();
      this.read(words.value.trim());
    };
    words.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.read(words.value.trim());
    };
    byId("step-menu").onclick = () => this.offer({});
    byId("step-undo").onclick = () => editor.undo();
    byId("step-redo").onclick = () => editor.redo();
    byId("assistant").onclick = async () => {
      const { text } = await ask("guide", { source: editor.text });
      this.say((await copy(text)) ? "Copied. Paste the script that you get back into the box above." : "This browser will not copy.");
    };
  }

  startAfresh() {
    this.line = AT_THE_END;
    this.felt.startAfresh();
    textAreaAt("step-words").value = "";
    this.say("");
  }

  /** @param {...(Node | string)} parts */
  say(...parts) {
    byId("step-offers").replaceChildren(...parts);
  }

  /** @param {string} words */
  async read(words) {
    if (!words) return;
    this.say(element("p", { class: "quiet" }, "Reading…"));
    const isAText = words.includes("\n") || words.length > LONGEST_STEP;
    if (isAText) await this.edit("paste", { value: words });
    else await this.offer({ words });
  }

  /** A step with just one reading is taken at once. @param {{ words?: string, pile?: string, position?: number }} given */
  async offer(given) {
    await this.editing;
    /** @type {Offers | null} */
    const found = await this.offers.ask("offer", { source: this.editor.text, line: this.line, ...given })
      .catch((error) => (this.say(messageOf(error)), null));
    if (!found) return;
    const take = (/** @type {Offer} */ { lines }) => this.edit("add", { value: lines || `# ${given.words}` });
    if (given.words && !found.question) return take(found.offers[0]);
    this.say(...this.choices(found, take));
    byId("step-offers").scrollIntoView({ block: "nearest" });
  }

  /** @param {Offers} found @param {(offer: Offer) => unknown} take */
  choices({ question, offers }, take) {
    return [element("p", {}, question ?? "Which will it be?"), ...offers.map((offer) => {
      const [peek, leave] = [() => this.lay(offer.table), () => this.view && this.lay(this.view.table)];
      return element("button", { class: "offer", onclick: () => take(offer), onfocus: peek, onpointerenter: peek, onblur: leave, onpointerleave: leave },
        offer.words);
    })];
  }

  /** @param {string} action @param {object} given */
  edit(action, given = {}) {
    this.editing = this.editing.then(async () => {
      const before = this.editor.text;
      const { source, line } = await ask("edit", { source: before, line: this.line, action, ...given });
      if (this.editor.text !== before) return; // the script was typed in meanwhile
      this.line = line;
      this.say("");
      if (["add", "paste"].includes(action)) textAreaAt("step-words").value = "";
      if (source !== before) this.rewrite(source);
    }).catch((error) => this.say(messageOf(error)));
    return this.editing;
  }

  async refresh() {
    if (!detailsAt("steps").open) return;
    const source = this.editor.text;
    byId("step-endings").replaceChildren();
    /** @type {StepsView | null} */
    const view = await this.views.ask("steps", { source, line: this.line }).catch((error) => (this.say(messageOf(error)), null));
    if (!view || source !== this.editor.text) return; // its lines would be those of an older script
    [this.view, this.line] = [view, view.line];
    this.list(view);
    this.text(view);
    this.lay(view.table);
    if (byId("step-form").contains(document.activeElement)) byId("step-form").scrollIntoView({ block: "nearest" });
    const found = await this.endings.ask("endings", { source }).catch(() => null);
    if (!found?.endings.length || source !== this.editor.text) return;
    byId("step-endings").replaceChildren(element("h2", {}, "How it could end"), ...found.endings.map((/** @type {string[]} */ [words, ended]) =>
      element("div", { class: "solution" }, element("span", {}, words), element("button", { onclick: () => this.rewrite(ended) }, "End with this"))));
  }

  /** @param {StepsView} view */
  list({ rows, piles }) {
    const list = byId("step-list"), focused = list.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
    const select = (/** @type {number} */ line) => {
      this.line = line;
      this.refresh();
    };
    let number = 0;
    list.replaceChildren(...rows.map((row) =>
      stepRow(row, row.numbered ? ++number : 0, row.first === this.line, { piles, select, edit: (action, given) => this.edit(action, given) })));
    // The keyboard stays on the control that it was on, or else with the step in hand.
    const same = focused && (list.querySelector(`.in-hand [data-key="${focused}"]`) ?? list.querySelector(".in-hand [data-key]"));
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  }

  /** @param {StepsView} view */
  text({ text, asking }) {
    byId("step-text").hidden = !text.length;
    byId("sentences").replaceChildren(...text.map(([sentence, isDone], number) => {
      /** @type {HTMLInputElement} */
      const box = element("input", { type: "checkbox", onchange: () => this.edit(box.checked ? "tick" : "untick", { number }) });
      box.checked = isDone;
      const take = (/** @type {Offer} */ { lines }) => this.edit("take", { number, value: lines });
      const help = asking?.offers.length ? this.choices(asking, take) : [element("p", { class: "quiet" }, "Build this in steps, and tick it off.")];
      return element("li", {}, element("label", {}, box, sentence), ...(asking?.number === number ? help : []));
    }));
  }

  /** A card that is touched offers what can be done there. @param {Tableau} table */
  lay({ piles, tags, labels }) {
    const offered = new Map(Object.entries(piles).flatMap(([pile, cards]) =>
      (pile === "(held)" ? [] : cards.map(({ id }, i) => [id, () => this.offer({ pile, position: i + 1 })]))));
    const named = new Map(tags);
    const spreads = (/** @type {string} */ pile) => !["spare", "discards"].includes(pile) || piles[pile].length <= SMALL_PACKET;
    this.felt.show(piles, { labels, tags: named, touchable: offered, spreads });
    this.felt.root.classList.toggle("overflows", this.felt.root.scrollHeight > this.felt.root.clientHeight + 1);
  }
}
