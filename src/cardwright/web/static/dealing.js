// The Dealing screen: the form, its answer in words, and the deal played beside its circle.
import { Latest } from "./api.js";
import { dealAnswer } from "./deal-answer.js";
import { drawCircle, triangle } from "./deal-pictures.js";
import { openingDecks } from "./deck-file.js";
import { bringIntoView, byId, element, inputAt, messageOf, selectAt, textAreaAt } from "./dom.js";
import { Felt } from "./felt.js";
import { Player } from "./player.js";
import { recalled, storage } from "./storage.js";
/** @import { Deal, Outline, View } from "./deal-answer.js" */
/** @import { Triangle } from "./deal-pictures.js" */

/**
 * @typedef {{ note: Record<View, string>, packet: number[], dealt: number }} Frame
 * @typedef {Deal & { stack: import("../types").Code[], frames: Frame[] }} Played
 * @typedef {(Outline | Played) & { triangles: Record<"stack" | "order", Triangle> }} Answer
 */

/** @type {Record<View, Record<string, string>>} */
const QUESTIONS = {
  stack: { nth: "Which card is taken by deal number…", when: "Which deal takes the card at position…" },
  circle: { nth: "Who goes at turn…", when: "At which turn goes number…" },
};
const PACE = 600, ROOM_TO_PLAY = 120;

/** @param {Latest} job @param {Element} place */
const working = (job, place) => element("span", { class: "quiet" }, "Working… ", element("button", {
  type: "button",
  onclick() {
    job.stop();
    place.replaceChildren("Stopped.");
  },
}, "Stop"));

export function startDealing() {
  const [deals, questions, felt] = [new Latest(), new Latest(), new Felt(byId("deal-table"))];
  const [pattern, named, cards] = [inputAt("pattern"), selectAt("named"), textAreaAt("wanted")];
  const view = () => (inputAt("as-circle").checked ? "circle" : "stack");
  /** @type {Answer | null} */
  let deal = null;
  let asked = {};
  const player = new Player(byId("deal-player"), (number) => {
    if (!deal || !("frames" in deal)) return 0;
    const { stack, order, frames: { [number]: frame } } = deal;
    const lying = (/** @type {number[]} */ ids, /** @type {boolean} */ face_up) =>
      ids.map((id) => ({ id, card: stack[id - 1], face_up }));
    felt.show({ packet: lying(frame.packet, false), "dealt, first to last": lying(order.slice(0, frame.dealt), true) });
    byId("deal-caption").textContent = frame.note[view()];
    drawCircle(byId("circle"), order, frame);
    return PACE;
  });

  /** @param {Answer | null} found */
  function show(found) {
    deal = found;
    const played = deal && "frames" in deal ? deal : null;
    questions.stop();
    felt.clear();
    byId("deal-question").hidden = !deal;
    byId("deal-play").hidden = !played;
    byId("triangles").replaceChildren(...(deal ? [
      triangle("The stack for each size", deal.triangles.stack, played?.order.length),
      triangle("Who goes when, for each size", deal.triangles.order, played?.order.length),
    ] : []));
    player.load(played?.frames.length ?? 0);
    tell();
  }

  function tell() {
    storage.write("dealing", JSON.stringify({ ...asked, view: view() }));
    for (const option of selectAt("question").options) option.text = QUESTIONS[view()][option.value];
    byId("deal-reply").textContent = "";
    byId("deal-play").classList.toggle("of-people", view() === "circle");
    player.jump(player.frame);
    if (deal) byId("deal-answer").replaceChildren(...dealAnswer(deal, view()));
  }

  /** @param {Node[]} parts */
  function instead(...parts) {
    show(null);
    byId("deal-answer").replaceChildren(...parts);
  }

  const fail = (/** @type {unknown} */ error) => instead(element("p", { class: "notice wrong" }, messageOf(error)));

  /** @param {string[]} warnings */
  async function stack(warnings = []) {
    asked = { pattern: pattern.value, cards: cards.value };
    instead(working(deals, byId("deal-answer")));
    const found = await deals.ask("deal", asked).catch(fail);
    if (found) show({ ...found, warnings: [...new Set([...warnings, ...found.warnings])] });
    return found?.frames;
  }

  const findName = () => {
    named.value = [...named.options].some(({ value }) => value === pattern.value) ? pattern.value : "";
  };
  pattern.oninput = findName;
  named.onchange = () => {
    if (!named.value) return pattern.select();
    pattern.value = named.value;
    stack();
  };
  byId("as-stack").onchange = byId("as-circle").onchange = tell;
  openingDecks(byId("open-deck"), {
    onChoice: instead,
    onError: fail,
    onRead({ text, warnings }) {
      cards.value = text;
      stack(warnings);
    },
  });
  byId("deal-form").onsubmit = async (event) => {
    event.preventDefault();
    const isPlayed = await stack();
    bringIntoView(byId("deal-result"));
    // On a small screen the deal is out of sight, and waits to be played.
    if (isPlayed && byId("deal-caption").getBoundingClientRect().top < innerHeight - ROOM_TO_PLAY) player.playFrom(0);
  };
  byId("deal-question").onsubmit = async (event) => {
    event.preventDefault();
    const given = { ...asked, question: selectAt("question").value, number: inputAt("question-number").value };
    const say = (/** @type {string} */ text) => (byId("deal-reply").textContent = text);
    byId("deal-reply").replaceChildren(working(questions, byId("deal-reply")));
    await questions.ask("deal-question", given).then((words) => words && say(words[view()]), (e) => say(e.message));
  };

  const last = /** @type {Record<string, string> | null} */ (recalled("dealing"));
  [pattern.value, cards.value] = [last?.pattern ?? pattern.value, last?.cards ?? cards.value];
  inputAt(last?.view === "circle" ? "as-circle" : "as-stack").checked = true;
  findName();
  stack();
}
