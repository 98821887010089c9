// How likely each value of a report is: a list for a few, and columns for many numbers.
import { element, shape } from "./dom.js";

/** @typedef {[value: string, share: number, chance: string]} Bar */
/** @typedef {{ name: string, bars: Bar[], more: number, mean?: string }} Spread */

const MOST_LISTED = 12;
const [LEFT, WIDTH, FLOOR, HEIGHT] = [40, 370, 120, 105];

/** @param {Bar[]} bars */
function list(bars) {
  const max = Math.max(...bars.map(([, share]) => share));
  return element("div", { class: "spread" }, ...bars.flatMap(([label, value, chance]) => [
    element("span", {}, label),
    element("meter", { value, max, "aria-label": label }),
    element("span", {}, chance),
  ]));
}

/** @param {Bar[]} bars Each value is a whole number. */
function columns(bars) {
  const values = bars.map(([value]) => Number(value));
  const [low, high, most] = [Math.min(...values), Math.max(...values), Math.max(...bars.map((bar) => bar[1]))];
  const step = WIDTH / (high - low + 1);
  /** @param {string} text @param {number} x @param {number} y @param {string} anchor */
  const label = (text, x, y, anchor) => shape("text", { x, y, "text-anchor": anchor }, text);
  const ticks = [0, 1, 2, 3, 4].map((quarter) => Math.round(low + (quarter * (high - low)) / 4));
  const summary = `The chance of each value from ${low} to ${high}`;
  return shape("svg", { class: "chart columns-of", viewBox: "0 0 420 140", role: "img", "aria-label": summary },
    label(`${Number((100 * most).toPrecision(2))}%`, LEFT - 4, FLOOR - HEIGHT + 4, "end"),
    label("0%", LEFT - 4, FLOOR, "end"),
    ...ticks.map((tick) => label(String(tick), LEFT + step * (tick - low + 0.5), FLOOR + 14, "middle")),
    ...bars.map(([value, share, chance]) => {
      const [x, height] = [LEFT + step * (Number(value) - low), (HEIGHT * share) / most];
      return shape("rect", { x, y: FLOOR - height, width: Math.max(0.85 * step, 0.5), height },
        shape("title", {}, `${value}: ${chance}`));
    }));
}

/** @param {Spread} spread */
export function chart({ name, bars, more, mean }) {
  const isDrawn = bars.length > MOST_LISTED && bars.every(([value]) => Number.isSafeInteger(Number(value || NaN)));
  const figures = element("details", {}, element("summary", {}, "The chance of each value"), list(bars));
  return element("div", {},
    element("h2", {}, name),
    ...(mean ? [element("p", {}, mean)] : []),
    ...(isDrawn ? [columns(bars), figures] : [list(bars)]),
    ...(more ? [element("p", { class: "quiet" }, `… and ${more} more values, which are not shown`)] : []));
}
