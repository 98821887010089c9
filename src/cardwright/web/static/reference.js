// The words of the language, beside the script.
import { byId, element, inputAt } from "./dom.js";
/** @import { Entry } from "./editor-words.js" */

/** @param {(Entry & { section: string })[]} entries */
export function startReference(entries) {
  const search = inputAt("reference-search");

  function show() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = entries.filter(({ form, help }) => words.every((word) => `${form} ${help}`.toLowerCase().includes(word)));
    const sections = [...new Set(found.map(({ section }) => section))];
    byId("reference").replaceChildren(...sections.flatMap((title) => [
      element("h3", {}, title),
      element("dl", {}, ...found.filter(({ section }) => section === title).flatMap(({ form, help, example }) => [
        element("dt", {}, form),
        element("dd", {}, help.replaceAll("`", ""), example && element("code", {}, example)),
      ])),
    ]), found.length ? "" : "No word matches.");
  }

  search.oninput = show;
  show();
}
