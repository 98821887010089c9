// The panel in which the spectator makes a choice.
import { element } from "./dom.js";
/** @import { Option, Question } from "../types" */

const MOST_BUTTONS = 21;
const MOST_BESIDE_CARDS = 6; // they are touched on the table, so their list is only for the keyboard

/**
 * The second click of a double click would land on the next question, so it does not count.
 * @param {() => unknown} action
 */
export const onSingleClick = (action) => (/** @type {MouseEvent} */ event) => event.detail < 2 && action();

/** @param {Option[]} options @param {(answer: string) => unknown} reply */
function controls(options, reply) {
  if (options.length <= (options.some((option) => option.cards?.length) ? MOST_BESIDE_CARDS : MOST_BUTTONS)) {
    return options.map(({ label, answer }) =>
      element("button", { onclick: onSingleClick(() => reply(answer)) }, label));
  }
  const list = element("select", { "aria-label": "Your choice" },
    ...options.map(({ label, answer }) => element("option", { value: answer }, label)));
  list.selectedIndex = options.length >> 1;
  return [list, element("button", { onclick: onSingleClick(() => reply(list.value)) }, "Choose")];
}

/** @param {HTMLElement} panel @param {Question} question @param {(answer: string) => unknown} reply */
export function pose(panel, { sentence, turn, touch, random, options, more }, reply) {
  const any = element("button", { class: "primary", onclick: onSingleClick(() => reply("random")) }, random ?? "");
  panel.replaceChildren(
    element("b", {}, sentence || "Your choice."),
    [turn && ` (${turn})`, touch && ` ${touch}`].filter(Boolean).join(""),
    element("div", { class: "bar" }, random ? any : "", ...controls(options, reply)),
    more ? element("p", { class: "quiet" }, more) : "",
  );
  panel.querySelector("button")?.focus({ preventScroll: true });
}
