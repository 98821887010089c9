// The chance of winning over the swaps: the expected curves, break-even, and your own path.
import { percent } from "./dom.js";
import { chartKey as keyOf, Plot } from "./plot.js";

const KEY = {
  follow: "Following the ace with your finger",
  best: "Pointing at the likeliest place",
  worst: "The same, against the most confusing swaps",
  yours: "The likeliest place, after the swaps that you have watched",
  even: "What you must win to break even",
};

export const chartKey = () => keyOf(KEY);

/**
 * @param {Element} svg @param {number} breakEven
 * @param {{ curves: Record<string, number[]>, crossing: number | null }} expected @param {number[]} path
 */
export function drawChart(svg, breakEven, { curves, crossing }, path) {
  const swaps = curves.follow.length - 1;
  const plot = new Plot(0, swaps);
  svg.replaceChildren(
    ...plot.axes("swaps", "chance of winning", percent),
    ...(crossing !== null && crossing <= swaps ? plot.marker(crossing, curves.follow[crossing], "the bet turns bad") : []),
    // They often coincide, so each is drawn over a broader one.
    ...["best", "follow", "worst"].map((kind) => plot.series(kind, curves[kind])),
    plot.level("even", breakEven),
    plot.series("yours", path),
    ...plot.dots(path),
  );
  svg.ariaLabel = `Your best chance after each swap: ${path.map(percent).join(", ")}`;
}
