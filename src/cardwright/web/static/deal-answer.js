// What a deal comes to, in words: for a magician's stack, or for the Josephus circle.
import { element, inked, paragraph } from "./dom.js";
import { copy, download } from "./files.js";

/**
 * @typedef {"stack" | "circle"} View
 * @typedef {Record<View, string>} Words
 * @typedef {{ recurrence: string[], closed_form: string | null, argument: string[], latex: string }} Formula
 * @typedef {{ last: Words, warnings: string[], too_many?: string, formula?: Formula }} Outline
 * @typedef {Outline & { how: Words, names: string[], wanted: string[], order: number[] }} Deal
 */

/** @param {Deal} deal */
function stack({ names, wanted, how }) {
  const lead = "Hold the packet face down. From the top, stack it like this:";
  const numbered = names.map((name, i) => `${i + 1}. ${name}`);
  const text = [lead, ...numbered, how.stack, ""].join("\n");
  // With its words as comments, the file opens again as a deck.
  const file = [`# ${lead}`, ...numbered, `# ${how.stack}`, ""].join("\n");
  const status = element("span", { role: "status" });
  const onCopy = async () => (status.textContent = (await copy(text)) ? "Copied." : "This browser will not copy.");
  return [
    element("h2", {}, `A stack of ${names.length} for dealing`),
    paragraph(lead, "headline"),
    element("ol", { id: "stack", class: "stack" }, ...names.map((name) => element("li", {}, ...inked(`${name} `)))),
    paragraph(how.stack),
    element("p", {}, "They come out in this order: ", ...inked(`${wanted.join(" ")}.`)),
    element("div", { class: "bar" },
      element("button", { onclick: onCopy }, "Copy"),
      element("button", { onclick: () => download("stack.txt", file) }, "Download"),
      element("button", { onclick: () => print() }, "Print"),
      status),
  ];
}

/** @param {Deal} deal */
function circle({ last, how, order }) {
  const gone = order.slice(0, -1);
  return [
    paragraph(last.circle, "headline"),
    ...(gone.length ? [paragraph(how.circle), paragraph(`The others go in this order: ${gone.join(", ")}.`)] : []),
  ];
}

/** @param {Formula} formula */
function formulaFor({ recurrence, closed_form, argument, latex }) {
  const status = element("span", { role: "status" });
  const onCopy = async () => (status.textContent = (await copy(latex)) ? "Copied." : "This browser will not copy.");
  return element("details", { class: "working" },
    element("summary", {}, "A formula for the last one"),
    ...[...(closed_form ? [closed_form] : []), ...recurrence].map((line) => element("p", {}, element("b", {}, line))),
    ...argument.map((text) => paragraph(text)),
    element("div", { class: "bar" }, element("button", { onclick: onCopy }, "Copy as LaTeX"), status));
}

/** @param {Outline | Deal} deal @param {View} view */
export function dealAnswer(deal, view) {
  const parts = "order" in deal
    ? { stack, circle }[view](deal)
    : [paragraph(deal.last[view], "headline"), paragraph(deal.too_many ?? "", "quiet")];
  const warnings = deal.warnings.map((warning) => paragraph(warning, "undecided"));
  return [...parts, ...warnings, ...(deal.formula ? [formulaFor(deal.formula)] : [])];
}
