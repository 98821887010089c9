// A route in words, to follow with a deck in hand or to print.
import { element, inked, paragraph } from "./dom.js";
import { download } from "./files.js";
import { linkTo } from "./links.js";

/**
 * @typedef {{ text: string, table: [card: string, pile: number][] }} Instruction
 * @typedef {{ step: number, piles: import("../types").Piles, events: import("../types").TableEvent[] }} Frame
 * @typedef {{ title: string, headline: string, remarks: string[], warnings: string[], hold: string,
 *   other_way: string | null, steps: Instruction[], ends: string[][],
 *   script: string, sheet: string, played: { frames: Frame[], labels: Record<string, string> } | null }} Route
 */

/** @param {Instruction} instruction */
const instruction = ({ text, table }) =>
  element("li", {}, ...inked(text), ...(table.length ? [
    paragraph("The chart, row by row: each card in turn, and under it the pile that it goes on.", "quiet"),
    element("ol", { class: "dealing-table" }, ...table.map(([name, pile]) =>
      element("li", {}, ...inked(`${name} `), element("b", {}, String(pile))))),
  ] : []));

/** @param {string} heading @param {string[]} names */
const order = (heading, names) =>
  element("p", { class: "order" }, element("b", {}, heading), ...inked(` ${names.join(" ")}`));

/** @param {Route} route @param {() => unknown} dealInstead */
export function routeAnswer(route, dealInstead) {
  const { title, headline, remarks, warnings, hold, steps, ends, script, sheet, other_way, played } = route;
  const offer = element("p", { class: "other-way" }, `${other_way} `, element("button", { onclick: dealInstead }, "Show that"));
  return [
    element("h2", {}, title),
    paragraph(headline, "headline"),
    ...remarks.map((text) => paragraph(text)),
    ...warnings.map((text) => paragraph(text, "undecided")),
    ...(steps.length ? [paragraph(hold), element("ol", { id: "route-steps" }, ...steps.map(instruction))] : []),
    ...(played ? [] : [paragraph("These are too many cards to play on the table.", "quiet")]),
    element("div", { class: "bar" },
      element("button", { onclick: () => print() }, "Print"),
      element("button", { onclick: () => download("route.html", sheet) }, "Download"),
      element("a", { class: "way", href: linkTo(script) }, "Open as a trick")),
    ...(other_way ? [offer] : []),
    order("Before, from the top:", ends[0]),
    order("After:", ends[1]),
  ];
}
