// The chance of winning over the swaps: the expected curves, break-even, and your own path.
import { element, percent, shape } from "./dom.js";

const KEY = {
  follow: "Following the ace with your finger",
  best: "Pointing at the likeliest place",
  worst: "The same, against the most confusing swaps",
  yours: "The likeliest place, after the swaps that you have watched",
  even: "What you must win to break even",
};
const MOST_TICKS = 10;

export const chartKey = () =>
  Object.entries(KEY).map(([kind, text]) => element("li", {},
    shape("svg", { class: "chart", viewBox: "0 0 24 8" }, shape("polyline", { class: kind, points: "0,4 24,4" })),
    text));

/**
 * @param {Element} svg @param {number} breakEven
 * @param {{ curves: Record<string, number[]>, crossing: number | null }} expected @param {number[]} path
 */
export function drawChart(svg, breakEven, { curves, crossing }, path) {
  const swaps = curves.follow.length - 1;
  /** @param {number} k */
  const x = (k) => 40 + (370 * k) / swaps;
  /** @param {number} share */
  const y = (share) => 170 - 160 * Math.min(1, share);
  /** @param {string} kind @param {number[][]} points */
  const line = (kind, points) => shape("polyline", { class: kind, points: points.join(" ") });
  /** @param {string} kind @param {number[]} shares */
  const series = (kind, shares) => line(kind, shares.map((share, k) => [x(k), y(share)]));
  /** @param {string} kind @param {number} share */
  const level = (kind, share) => line(kind, [[x(0), y(share)], [x(swaps), y(share)]]);
  /** @param {string} text @param {number} left @param {number} top */
  const label = (text, left, top, anchor = "middle") => shape("text", { x: left, y: top, "text-anchor": anchor }, text);
  const step = [1, 2, 5, 10, 20, 50].find((size) => size * MOST_TICKS >= swaps) ?? 100;
  const turn = crossing !== null && crossing <= swaps ? [crossing] : [];
  svg.replaceChildren(
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((s) => [level("grid", s), label(percent(s), 34, y(s) + 4, "end")]),
    ...curves.follow.flatMap((_, k) => (k % step ? [] : [label(String(k), x(k), 186)])),
    label("swaps", 225, 203),
    ...turn.flatMap((k) => [
      line("even crossing", [[x(k), y(0)], [x(k), y(curves.follow[k])]]),
      label("the bet turns bad", x(k) + (2 * k > swaps ? -5 : 5), y(0) - 6, 2 * k > swaps ? "end" : "start"),
    ]),
    ...Object.entries(curves).reverse().map(([kind, shares]) => series(kind, shares)),
    level("even", breakEven),
    series("yours", path),
    ...path.map((share, k) => shape("circle", { cx: x(k), cy: y(share), r: 3 })),
  );
  svg.ariaLabel = `Your best chance after each swap: ${path.map(percent).join(", ")}`;
}
