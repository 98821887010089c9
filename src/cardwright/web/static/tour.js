// "How does it work?": the idea, and then each fact of the argument lit on the run just seen.
import { byId, element } from "./dom.js";
/** @import { Performance } from "./performance.js" */
/** @import { Fact, Result, Step } from "../types" */

/** The frames at which a line has just been played, once for each time. @param {Step[]} steps @param {number} line */
function framesAfter(steps, line) {
  const isOf = (/** @type {Step | undefined} */ step) => (step?.used_at?.at(-1) ?? step?.line) === line;
  return steps.flatMap((step, frame) => (isOf(step) && !isOf(steps[frame + 1]) ? [frame] : []));
}

/** The cards that a fact names; failing those, the piles. @param {Fact} fact @param {Step} step */
function cardsOf({ test }, { names, piles }) {
  const words = new Set(test.match(/[\p{L}\p{N}_]+/gu)), lying = Object.values(piles).flat();
  const named = [
    ...Object.keys(names).filter((name) => words.has(name)).map((name) => names[name]),
    ...lying.filter(({ card }) => typeof card === "string" && words.has(card)).map(({ id }) => id),
  ];
  if (named.length) return named;
  return Object.keys(piles).filter((pile) => words.has(pile.split("[")[0])).flatMap((pile) => piles[pile].map(({ id }) => id));
}

/** @param {Performance} performance @param {Result} result */
export function tour(performance, { idea, outline = [], headline }) {
  const steps = performance.run?.steps ?? [];
  /** @type {Map<number, Fact[]>} */
  const byFrame = new Map();
  for (const fact of outline) {
    const frame = framesAfter(steps, fact.line)[(fact.turn ?? 1) - 1];
    if (frame !== undefined) byFrame.set(frame, [...(byFrame.get(frame) ?? []), fact]);
  }
  const stops = [...byFrame].sort(([a], [b]) => a - b);

  /** @param {number} n From 1; 0 is the idea. */
  function go(n) {
    const [frame, facts] = stops[n - 1] ?? [steps.length - 1, []];
    if (n) performance.light(frame, facts.flatMap((fact) => cardsOf(fact, steps[frame])));
    else performance.player.jump(frame);
    const so = facts.map(({ text }) => text).join("; ");
    const words = n ? `${steps[frame].sentence} Now ${so}.` : idea ?? `${headline} The reasons are with the lesson.`;
    const step = (/** @type {string} */ label, /** @type {number} */ to) =>
      Object.assign(element("button", { onclick: () => go(to) }, label), { disabled: to < 0 || to > stops.length });
    const next = step("Next", n + 1);
    byId("caption").replaceChildren(element("div", { class: "tour" }, words));
    byId("asking").replaceChildren(element("div", { class: "bar" },
      step("Back", n - 1), next, n ? `Step ${n} of ${stops.length}` : "See each step of it on the cards."));
    byId("asking").hidden = !stops.length;
    next.focus({ preventScroll: true });
  }
  go(0);
}
