// A trick's params, as controls. They change what is asked, and leave the script as it is.
import { element } from "./dom.js";

export class Params {
  /** @type {Record<string, string>} Only those that differ from the script's. */
  settings = {};

  /** @param {HTMLElement} root @param {{ onChange: () => void, onEvery: (name: string) => void }} listeners */
  constructor(root, listeners) {
    this.root = root;
    this.listeners = listeners;
  }

  /** @param {{ name: string, label: string | null, value: string }[]} params */
  show(params) {
    this.root.replaceChildren(...params.map(({ name, label, value }) => {
      const isWhole = /^\d+$/.test(value);
      const input = element("input", {
        type: isWhole ? "number" : "text", value: this.settings[name] ?? value, size: value.length + 2,
        // Waiting for "change" would act as a button is pressed, and move that button away.
        oninput: () => {
          if ([value, ""].includes(input.value)) delete this.settings[name];
          else this.settings[name] = input.value;
          this.listeners.onChange();
        },
        onchange: () => {
          input.value ||= value;
        },
      });
      const every = element("button",
        { onclick: () => this.listeners.onEvery(name), "aria-label": `For which numbers? (${label ?? name})` },
        "For which numbers?");
      return element("div", { class: "bar" },
        element("label", {}, ...(label ? [input, label] : [name.replaceAll("_", " "), input])), ...(isWhole ? [every] : []));
    }));
  }
}
