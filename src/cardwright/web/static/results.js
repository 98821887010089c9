// Showing what a question about a trick found.
import { element, paragraph, table } from "./dom.js";
import { chart } from "./spread.js";
/** @import { Result } from "../types" */

/** @param {{ line: number, sentence: string, facts: string[] }} passage */
const passage = ({ line, sentence, facts }) =>
  element("div", { class: "passage" },
    element("span", { class: "quiet" }, String(line)),
    element("div", {}, sentence, element("div", { class: "facts" }, facts.join("; "))));

/** The job has escaped all of the script's own text in this. @param {string} html */
const lesson = (html) => Object.assign(element("div", { class: "why" }), { innerHTML: html });

/** @param {Result} result @param {[string, () => unknown][]} actions
 * @param {(source: string) => void} rewrite @param {(source: string) => void} preview */
export function resultParts(result, actions, rewrite, preview) {
  const charts = (result.charts ?? []).map(chart);
  const applying = (/** @type {string} */ label, /** @type {string | null | undefined} */ source) =>
    (source ? element("button", { onclick: () => rewrite(source) }, label) : "");
  const bar = element("div", { class: "bar" }, ...actions.map(([label, onclick]) => element("button", { onclick }, label)));
  return [
    ...(result.charts_first ? charts : []),
    element("p", { class: `headline ${result.verdict ?? ""}` }, result.headline),
    ...(result.why ? [bar, lesson(result.why)] : [...(result.lines ?? []).map((line) => paragraph(line)), bar]),
    ...(result.diffs ?? []).map(([place, before, after], i) => element("div", { class: "diff" },
      element("div", { class: "quiet" }, place),
      element("code", { class: "refuted" }, before), element("code", { class: "proved" }, after),
      applying("Make this change", result.mended?.[i]))),
    ...(result.solutions ?? []).map(([words, source, idea]) =>
      element("div", { class: "solution" },
        element("span", {}, words, idea ? element("div", { class: "quiet" }, idea) : ""),
        element("button", { onclick: () => preview(source) }, "Watch it"), applying("Use this", source))),
    ...(result.tables ?? []).map(table),
    ...(result.left_out ?? []).map((line) => element("p", { class: "quiet" }, line)),
    ...(result.charts_first ? [] : charts),
    ...(result.passages?.length ? [element("details", { class: "working" },
      element("summary", {}, "Line by line"),
      ...(result.notes ?? []).map((line) => paragraph(line)), ...result.passages.map(passage))] : []),
  ];
}
