// The cycles of a fixed move, on the Mixing screen.
import { Latest } from "./api.js";
import { byId, inputAt, messageOf, paragraph } from "./dom.js";

export function startCycles() {
  const [jobs, answer] = [new Latest(), byId("cycle-answer")];
  byId("cycle-form").onsubmit = async (event) => {
    event.preventDefault();
    const ticked = [...byId("cycle-moves").querySelectorAll("input")].filter((box) => box.checked);
    const moves = [...ticked, inputAt("cycle-own")].map((input) => input.value).join("\n");
    const wait = (/** @type {string} */ words) => answer.replaceChildren(paragraph(words, "quiet"));
    wait("Working…");
    try {
      const found = await jobs.ask("cycles", { moves, cards: Number(inputAt("cycle-cards").value) }, wait);
      if (found) answer.innerHTML = found.html; // in which the job has escaped all text
    } catch (error) {
      answer.replaceChildren(paragraph(messageOf(error), "notice wrong"));
    }
  };
}
