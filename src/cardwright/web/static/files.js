// Files, to and from the visitor's disk.
import { element } from "./dom.js";

// As hexadecimal, this is as much as a request can hold.
const MOST_BYTES = 900_000;

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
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
