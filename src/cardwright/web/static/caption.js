// What is said above the table at each step of a run, and at its end.
import { faceOf } from "./card.js";
import { element } from "./dom.js";
/** @import { Formulas, Run, Step } from "../types" */

/** Which cards these names stand for, in sentences. @param {Run} run @param {Step} step @param {string[]} which */
export function naming({ called }, { names, piles, held }, which) {
  const cards = [...Object.values(piles).flat(), ...held];
  return which.flatMap((name) => cards.filter(({ id }) => id === names[name])
    .map(({ card }) => `${called[name]} is ${faceOf(card).name}.`)).join(" ");
}

/** @param {Run} run @param {Step} step @param {boolean} isXray */
function whatHappens(run, step, isXray) {
  if (step.said !== undefined) return element("div", { class: "patter" }, `“${step.said}”`);
  const words = isXray ? step.sentence || element("code", {}, step.statement) : step.seen;
  return element("div", {}, words, " ", element("b", {}, naming(run, step, step.noticed) || step.outcome));
}

/** @param {Run} run @param {Step} last */
function ending(run, last) {
  const { mishap, claims, called } = run;
  const verdict = mishap ? `This time it fails. ${mishap}` : claims ? "The trick has worked." : "That is the end.";
  return element("div", {}, element("b", {}, naming(run, last, Object.keys(called))), " ",
    element("span", { class: mishap ? "refuted" : "proved" }, verdict));
}

/** The n-th time that a line is played goes with the n-th formulas for that line.
 * @param {Step[]} steps @param {number} frame @param {Formulas[]} formulas */
function formulasAt(steps, frame, formulas) {
  const { line, names, piles } = steps[frame];
  const time = steps.slice(0, frame).filter((step) => step.line === line).length;
  const { cards = {}, sizes = {} } = formulas.filter((one) => one.line === line)[time] ?? {};
  return [
    ...Object.keys(cards).filter((name) => name in names).map((name) => `${name} is ${cards[name]}`),
    ...Object.keys(sizes).filter((pile) => piles[pile]?.length).map((pile) => `${pile} has ${sizes[pile]}`),
  ].join("; ");
}

/**
 * With no `formulas` there is no X-ray: what only the performer does is passed over.
 * @param {Run} run @param {number} frame @param {Formulas[] | null} formulas @param {boolean} isEnd
 */
export function caption(run, frame, formulas, isEnd) {
  const { steps, skipped } = run;
  const step = steps.findLast(({ secret }, i) => i <= frame && (formulas || !secret));
  const facts = skipped ? `The middle ${skipped} steps are left out.` : formulas ? formulasAt(steps, frame, formulas) : "";
  return [
    step ? whatHappens(run, step, Boolean(formulas)) : "",
    isEnd ? ending(run, steps[frame]) : "",
    element("div", { class: "facts" }, facts),
  ];
}
