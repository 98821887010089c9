// The trick language for CodeMirror: its colours, and completion from the table of moves.
import { autocompletion, completeAnyWord, snippetCompletion } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/**
 * @typedef {{ statements: string[], links: string[], builtins: string[] }} Words
 * @typedef {{ form: string, help: string, example: string }} Entry
 */

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.atom, color: "var(--builtin)" },
  { tag: tags.string, color: "var(--green)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

/** A word is a keyword only where it cannot be a name. @param {Words} words */
const language = (words) => StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    const isFirst = !stream.string.slice(0, stream.pos).trim();
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^["“][^"”]*["”]?/)) return "string";
    if (stream.match(/^\d[\w.]*/)) return "number";
    if (!stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) stream.next();
    const word = stream.current().toLowerCase();
    if ((isFirst ? words.statements : words.links).includes(word)) return "keyword";
    return words.builtins.includes(word) ? "atom" : null;
  },
});

/** Its capitals become gaps to fill, and what is optional is left out. @param {Entry} entry */
function completion({ form, help, example }) {
  let gaps = 0;
  const template = form.replace(/ \[.*?\]/g, "").replace(/\b[A-Z][A-Z ]*\b(?<! )(?<!UD)/g, (gap) => `\${${++gaps}:${gap}}`);
  const info = help.replaceAll("`", "") + (example ? `\nFor example: ${example}` : "");
  return snippetCompletion(template, { label: form, info });
}

/** @param {Words} words @param {Entry[]} reference */
export function trickLanguage(words, reference) {
  const statements = reference.filter(({ form }) => words.statements.includes(form.split(/\W/)[0])).map(completion);
  const functions = reference.filter(({ form }) => /^\w+\(/.test(form)).map(completion);
  /** @type {import("@codemirror/autocomplete").CompletionSource} */
  const complete = async (context) => {
    const before = context.matchBefore(/.*/)?.text ?? "";
    const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
    const isInProse = /#|["“]/.test(before.replace(/["“][^"”]*["”]/g, ""));
    if (isInProse || !(word || context.explicit)) return null;
    const from = word?.from ?? context.pos;
    if (before.trim() === (word?.text ?? "")) return { from, options: statements };
    return { from, options: [...functions, ...((await completeAnyWord(context))?.options ?? [])] };
  };
  // Nothing is picked until an arrow key is pressed, so that Enter still ends a line.
  const completing = autocompletion({ override: [complete], selectOnOpen: false, icons: false, maxRenderedOptions: 9 });
  return [language(words), syntaxHighlighting(COLOURS), completing];
}
