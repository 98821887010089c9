// Which screen, and which trick, an address's hash stands for.
import { byId } from "./dom.js";

const TRICK = "#trick/";

/** @param {string} name */
export const trickAddress = (name) => TRICK + encodeURIComponent(name);

/** @param {string} hash */
export function trickAt(hash) {
  if (!hash.startsWith(TRICK)) return null;
  try {
    return decodeURIComponent(hash.slice(TRICK.length));
  } catch {
    return hash.slice(TRICK.length);
  }
}

/** @param {string} hash */
export function screenAt(hash) {
  if (/^#(tricks$|trick\/|new$|script=)/.test(hash)) return "tricks";
  return ["dealing", "routes", "mixing", "monte"].find((name) => hash === `#${name}`) ?? "home";
}

/** The gallery is shown in its place, as any one trick would be taken for the one asked for. @param {string} reason */
export function refuseAddress(reason) {
  history.replaceState(null, "", "#home");
  dispatchEvent(new HashChangeEvent("hashchange"));
  Object.assign(byId("refusal"), { hidden: false, textContent: reason }).scrollIntoView({ block: "nearest" });
}
