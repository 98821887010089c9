// The script's editor. The page loads its bundle, built/editor.js, which holds CodeMirror.
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { trickLanguage } from "./editor-words.js";

/** @typedef {"current" | "wrong"} Kind */

const BY_THE_PAGE = Annotation.define();
const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--code)" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--quiet)" },
  ".cm-tooltip": { border: "1px solid var(--edge)", background: "var(--panel)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "none" }, // it turns pages instead of scrolling
  ".current": { background: "var(--lit)" },
  ".wrong": { background: "var(--alarm)" },
  ".culprit": { textDecoration: "underline wavy var(--red)" },
});

/** One kind of mark, which keeps its place as the text changes. */
function marker() {
  /** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
  const effect = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (marks, change) => change.effects.find((one) => one.is(effect))?.value ?? marks.map(change.changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  return { effect, field };
}

/** Keeps the indentation, and adds to it after a colon. @param {EditorView} view */
function newLine(view) {
  const { from } = view.state.selection.main;
  const before = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
  const indent = before.replace(/\S.*/, "") + (/:\s*$/.test(before) ? "    " : "");
  view.dispatch(view.state.replaceSelection(`\n${indent}`), { scrollIntoView: true, userEvent: "input" });
  return true;
}

export class Editor {
  markers = { current: marker(), wrong: marker() };

  /**
   * @param {HTMLElement} root
   * @param {{ words: import("./editor-words.js").Words, reference: import("./editor-words.js").Entry[] }} library
   * @param {() => void} onEdit
   */
  constructor(root, { words, reference }, onEdit) {
    this.extensions = [
      THEME, lineNumbers(), history(), EditorView.lineWrapping, trickLanguage(words, reference),
      // Tab is left alone, so that the keyboard can always leave the editor.
      keymap.of([{ key: "Enter", run: newLine }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
      EditorView.updateListener.of((update) =>
        update.docChanged && !update.transactions.some((one) => one.annotation(BY_THE_PAGE)) && queueMicrotask(onEdit)),
      Object.values(this.markers).map(({ field }) => field),
    ];
    // In a shadow root, CodeMirror needs no <style> element, which the server's policy forbids.
    this.view = new EditorView({ parent: root.attachShadow({ mode: "open" }) });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(doc) {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Unlike setting the text, this is an edit, which the keyboard can undo. @param {string} insert */
  replace(insert) {
    const annotations = [BY_THE_PAGE.of(true), isolateHistory.of("full")];
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert }, annotations });
  }

  undo() {
    undo(this.view);
  }

  redo() {
    redo(this.view);
  }

  /** With no line, the mark is cleared. @param {Kind} kind @param {number} [number] @param {number} [column] */
  mark(kind, number, column) {
    const { state, scrollDOM: scroller } = this.view;
    const line = number && number <= state.doc.lines ? state.doc.line(number) : null;
    const marks = line ? [Decoration.line({ class: kind }).range(line.from)] : [];
    if (line?.length && column) {
      const offset = Math.min([...line.text].slice(0, column - 1).join("").length, line.length - 1);
      const from = line.from + offset;
      marks.push(Decoration.mark({ class: "culprit" }).range(from, Math.max(state.wordAt(from)?.to ?? 0, from + 1)));
    }
    this.view.dispatch({ effects: this.markers[kind].effect.of(Decoration.set(marks, true)) });
    if (!line || this.view.hasFocus) return;
    // Only the editor scrolls, and not the page, which is showing the table.
    const { top, bottom } = this.view.lineBlockAt(line.from);
    const isHidden = top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight;
    if (isHidden) scroller.scrollTop = top - scroller.clientHeight / 2;
  }
}
