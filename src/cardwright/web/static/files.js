// Files, to and from the visitor's disk.
import { element } from "./dom.js";

// As hexadecimal, this is as much as a request can hold.
const MOST_BYTES = 900_000;
/** @type {Record<string, string>} iOS renames a file to fit its type, so a .trick must not be called text. */
const TYPES = { html: "text/html;charset=utf-8", txt: "text/plain;charset=utf-8", json: "application/json" };

/** @param {string} name @param {string} text */
export function download(name, text) {
  const type = TYPES[name.replace(/.*\./, "")] ?? "application/octet-stream";
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** The server reads the bytes, as it knows every encoding that the commands do. @param {File} file */
export async function hexOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large to open here.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whether it worked. @param {string} text */
export const copy = async (text) =>
  (await navigator.clipboard?.writeText(text).then(() => true, () => false)) ?? false;
