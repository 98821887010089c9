// Opening a file of cards, and asking which stack is meant if it has several.
import { ask } from "./api.js";
import { element } from "./dom.js";
import { hexOf } from "./files.js";

/**
 * @param {HTMLElement} button
 * @param {{ onRead: (read: { text: string, warnings: string[] }) => void,
 *   onChoice: (...parts: Node[]) => void, onError: (error: unknown) => void }} owner
 */
export function openingDecks(button, { onRead, onChoice, onError }) {
  const input = element("input", { type: "file", hidden: "" });

  /** @param {File} file @param {number[]} choices */
  async function read(file, choices) {
    try {
      const found = await ask("deck", { hex: await hexOf(file), suffix: file.name.match(/\.\w+$/)?.[0] ?? "", choices });
      if (!found.stacks) return onRead(found);
      const offer = (/** @type {string} */ name, /** @type {number} */ n) =>
        element("button", { type: "button", onclick: () => read(file, [...choices, n + 1]) }, name);
      onChoice(
        element("p", { class: "headline" }, "That file has several stacks. Which one?"),
        element("div", { class: "bar" }, ...found.stacks.map(offer)));
    } catch (error) {
      onError(error);
    }
  }

  button.after(input);
  button.onclick = () => input.click();
  input.onchange = async () => {
    if (input.files?.length) await read(input.files[0], []);
    input.value = "";
  };
}
