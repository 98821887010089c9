// One file that holds every draft, for a browser that forgets and for moving to another.
import { drafts } from "./drafts.js";

const FORMAT = "cardwright drafts 1";

export function backup() {
  const all = drafts.names().map((name) => ({ name, source: drafts.read(name) }));
  return JSON.stringify({ format: FORMAT, drafts: all }, null, 1);
}

/** The drafts in it, or null if this is some other file. @param {File} file
 * @returns {Promise<{ name: string, source: string }[] | null>} */
export async function draftsIn(file) {
  if (!(await file.slice(0, 100).text()).includes(`"${FORMAT}"`)) return null;
  const found = await file.text().then(JSON.parse).then((whole) => whole.drafts).catch(() => null);
  if (Array.isArray(found) && found.every((one) => typeof one?.name === "string" && typeof one.source === "string")) return found;
  throw new Error(`${file.name} is damaged, so no trick was taken from it.`);
}
