// The parts of a chart of shares, from 0 to 1, over some whole numbers.
import { element, shape } from "./dom.js";

const MOST_TICKS = 12;

/** @param {Record<string, string>} meanings By the class of each line. */
export const chartKey = (meanings) =>
  Object.entries(meanings).map(([kind, text]) => element("li", {},
    shape("svg", { class: "chart", viewBox: "0 0 24 8" }, shape("polyline", { class: kind, points: "0,4 24,4" })),
    text));

/** @param {string} kind @param {number[][]} points */
const line = (kind, points) => shape("polyline", { class: kind, points: points.join(" ") });

/** @param {string} text @param {number} x @param {number} y */
const label = (text, x, y, anchor = "middle") => shape("text", { x, y, "text-anchor": anchor }, text);

/** @param {number} share */
const height = (share) => 170 - 160 * Math.min(1, share);

export class Plot {
  /** @param {number} first @param {number} last */
  constructor(first, last) {
    this.first = first;
    this.last = last;
  }

  /** @param {number} number */
  across(number) {
    return 52 + (358 * (number - this.first)) / (this.last - this.first);
  }

  /** @param {string} summary */
  svg(summary) {
    return shape("svg", { class: "chart", viewBox: "0 0 420 210", role: "img", "aria-label": summary });
  }

  /** @param {string} name @param {string} upright @param {(share: number) => string} written */
  axes(name, upright, written) {
    const step = [1, 2, 5, 10, 20, 50].find((size) => size * MOST_TICKS >= this.last) ?? 100;
    const ticks = Array.from({ length: this.last + 1 }, (_, n) => n).filter((n) => n >= this.first && !(n % step));
    return [
      ...[0, 0.25, 0.5, 0.75, 1].flatMap((s) => [this.level("grid", s), label(written(s), 47, height(s) + 4, "end")]),
      ...ticks.map((n) => label(String(n), this.across(n), 186)),
      label(name, 225, 203),
      shape("text", { transform: "translate(9 90) rotate(-90)", "text-anchor": "middle" }, upright),
    ];
  }

  /** @param {string} kind @param {number} share */
  level(kind, share) {
    return line(kind, [this.first, this.last].map((n) => [this.across(n), height(share)]));
  }

  /** @param {string} kind @param {number[]} shares */
  series(kind, shares) {
    return line(kind, shares.map((share, i) => [this.across(this.first + i), height(share)]));
  }

  /** @param {number[]} shares */
  dots(shares) {
    return shares.map((share, i) => shape("circle", { cx: this.across(this.first + i), cy: height(share), r: 3 }));
  }

  /** An upright line to a point, with words at its foot. @param {number} at @param {number} share @param {string} text */
  marker(at, share, text) {
    const [x, isLate] = [this.across(at), 2 * at > this.first + this.last];
    return [
      line("even crossing", [[x, height(0)], [x, height(share)]]),
      label(text, x + (isLate ? -5 : 5), height(0) - 6, isLate ? "end" : "start"),
    ];
  }
}
