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
  return element("div", {}, words, " ", element("b", {}, (step.noticed.length > 1 && step.outcome) || naming(run, step, step.noticed) || step.outcome));
}

/** @param {Run} run @param {Step} last @param {Element} offer @param {boolean} isXray */
function ending(run, last, offer, isXray) {
  const { mishap, claims, called, staged, play } = run;
  // In a staged trick, the cards show what went wrong.
  const why = staged && last.revealed.length && !isXray ? "" : mishap;
  const [lost, won] = play ? ["This time you lose.", "You win."] : ["This time it fails.", "The trick has worked."];
  const verdict = mishap ? `${lost} ${why}` : claims ? won : "That is the end.";
  return element("div", { class: "ending" }, element("b", {}, staged ? "" : naming(run, last, Object.keys(called))), " ",
    element("span", { class: mishap ? "refuted" : "proved" }, verdict), " ", play ?? "", " ", offer);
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
 * @param {Run} run @param {number} frame @param {Formulas[] | null} formulas @param {Element | null} offer at the end
 */
export function caption(run, frame, formulas, offer) {
  const { steps, skipped } = run;
  const step = steps.findLast(({ secret }, i) => i <= frame && (formulas || !secret));
  const facts = skipped ? `The middle ${skipped} steps are left out.` : formulas ? formulasAt(steps, frame, formulas) : "";
  // What is revealed keeps the words that led up to it.
  const lead = !formulas && step && step.said === undefined && !step.seen
    ? steps.slice(0, steps.indexOf(step)).findLast(({ secret, seen, said }) => !secret && (seen || said)) : undefined;
  return [
    lead?.said ? whatHappens(run, lead, false) : "",
    step ? whatHappens(run, step, Boolean(formulas)) : "",
    offer ? ending(run, steps[frame], offer, Boolean(formulas)) : "",
    element("div", { class: "facts" }, facts),
  ];
}
