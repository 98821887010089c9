// A script carried in an address: `#script=2.CHECK.TEXT[.RUN]`, or version 1, `#script=1.TEXT`.

const START = "#script=";
const DAMAGED = "That link is damaged: part of it may be missing. Ask for it to be sent again.";

/**
 * FNV-1a. It guards against accidents only, and comes first so that cutting a link cannot lose it.
 * @param {string} text
 */
export function checkOf(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** @param {string} source */
function packed(source) {
  const bytes = Array.from(new TextEncoder().encode(source), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function unpacked(text) {
  try {
    const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(DAMAGED);
  }
}

/** @param {string} source @param {{ replay?: string, settings: object }} [run] */
export function linkTo(source, run) {
  const text = [source, ...(run ? [JSON.stringify(run)] : [])].map(packed).join(".");
  return `${location.origin}${location.pathname}${START}2.${checkOf(text)}.${text}`;
}

/**
 * The script in an address's hash, or null. Throws, with words for the user, if it cannot be read.
 * @param {string} hash
 */
export function linkedScript(hash) {
  if (!hash.startsWith(START)) return null;
  const [version, ...parts] = hash.slice(START.length).split(".");
  if (version === "1" && parts.length === 1) return { source: unpacked(parts[0]), isChecked: false };
  if (Number(version) > 2) throw new Error("That link needs a newer Cardwright.");
  const [check, ...texts] = parts;
  if (version !== "2" || !texts.length || check !== checkOf(texts.join("."))) throw new Error(DAMAGED);
  const [source, run = "null"] = texts.map(unpacked);
  return { source, run: JSON.parse(run), isChecked: true };
}
