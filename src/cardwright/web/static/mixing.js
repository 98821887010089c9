// The Mixing screen: how far from mixed a deck is after each riffle.
import { Latest } from "./api.js";
import { startCycles } from "./cycles.js";
import { byId, element, inputAt, messageOf, paragraph, table } from "./dom.js";
import { chartKey, Plot } from "./plot.js";
import { storage } from "./storage.js";

/**
 * @typedef {{ headline: string, meanings: string[], credit: string, enough: number, cells: string[][],
 *   distance: number[], separation: number[] }} Mix
 */

const KEY = { distance: "Distance from a perfect mix", separation: "Separation", even: "One half" };

/** @param {Mix} mix */
function chart({ distance, separation, enough, headline }) {
  const plot = new Plot(1, distance.length);
  const svg = plot.svg(`The distance after each riffle. ${headline}`);
  svg.append(
    ...plot.axes("riffles", "distance from mixed", String),
    ...plot.marker(enough, distance[enough - 1], "enough"),
    plot.level("even", 0.5),
    plot.series("separation", separation),
    plot.series("distance", distance),
    ...plot.dots(distance));
  return svg;
}

/** @param {Mix} mix */
const told = (mix) => [
  paragraph(mix.headline, "headline"),
  chart(mix),
  element("ul", { class: "key" }, ...chartKey(KEY)),
  ...mix.meanings.map((text) => paragraph(text)),
  table(mix.cells),
  paragraph(mix.credit, "quiet"),
  element("button", { onclick: () => print() }, "Print"),
];

export function startMixing() {
  const mixes = new Latest();
  const show = (/** @type {Node[]} */ ...parts) => byId("mix-answer").replaceChildren(...parts);

  async function workOut() {
    storage.write("mixing", inputAt("mix-cards").value);
    show(paragraph("Working…", "quiet"));
    await mixes.ask("mix", { cards: Number(inputAt("mix-cards").value) })
      .then((mix) => mix && show(...told(mix)), (error) => show(paragraph(messageOf(error), "notice wrong")));
  }

  byId("mix-form").onsubmit = (event) => {
    event.preventDefault();
    workOut();
  };
  inputAt("mix-cards").value = storage.read("mixing") || inputAt("mix-cards").value;
  workOut();
  startCycles();
}
