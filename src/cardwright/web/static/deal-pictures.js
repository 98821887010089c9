// A deal drawn as the Josephus circle, and every size of it as a triangle of numbers.
import { element, shape } from "./dom.js";

/**
 * @param {Element} svg @param {number[]} order The starting positions, as they are dealt.
 * @param {{ packet: number[], dealt: number }} frame
 */
export function drawCircle(svg, order, { packet, dealt }) {
  const size = order.length;
  const radius = Math.min(11, 270 / size);
  /** @param {number} position @param {number} reach */
  const point = (position, reach) => {
    const angle = (2 * Math.PI * (position - 1)) / size;
    return { x: reach * Math.sin(angle), y: -reach * Math.cos(angle) };
  };
  const seats = order.map((position, turn) => {
    const { x, y } = point(position, 92);
    const kinds = [turn < dealt ? "dealt" : position === packet[0] ? "top" : "", turn === size - 1 ? "last" : ""];
    return shape("g", { class: kinds.join(" "), "font-size": Math.min(9, 1.1 * radius) },
      shape("circle", { cx: x, cy: y, r: radius, "stroke-width": 0.6 }),
      shape("text", { x, y, class: "turn" }, turn < dealt ? String(turn + 1) : ""),
      shape("text", { ...point(position, 101 + radius), class: "place" }, String(position)));
  });
  const path = order.slice(0, dealt).map((position) => Object.values(point(position, 92)));
  const star = shape("text", { ...point(order[size - 1], 84 - radius), class: "star" }, "★");
  svg.replaceChildren(shape("polyline", { points: path.join(" ") }), ...seats, star);
  svg.ariaLabel = `Gone so far: ${order.slice(0, dealt).join(", ") || "none"}. Last: ${order.at(-1)}.`;
}

/** @typedef {{ rows: number[][], oeis: string | null }} Triangle */

/** @param {string} title @param {Triangle} numbers @param {number} [size] */
export const triangle = (title, { rows, oeis }, size) =>
  element("section", { class: "panel" },
    element("h2", {}, title + (oeis ? ` (OEIS ${oeis})` : "")),
    element("table", { class: "triangle" }, ...rows.map((row) =>
      element("tr", { class: row.length === size ? "current" : "" },
        ...row.map((term) => element("td", {}, String(term)))))));
