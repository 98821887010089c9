// The static site: the same page, with its jobs answered in the browser.
import { carryBy } from "../src/cardwright/web/static/api.js";
import { element } from "../src/cardwright/web/static/dom.js";
import { Crew } from "./crew.js";
import { readyMade } from "./ready-made.js";

const HEAD_START = 300; // milliseconds that the first screen has to itself
const INSTALL = `pip install --prefer-binary ${new URL(BUILD.wheel, location.href)}`;
const bar = element("progress", { max: 1, "aria-label": "Loading" });
const status = element("span", { id: "python", role: "status" }, "Loading the prover…");
document.querySelector("header")?.append(element("div", { class: "loading" }, bar, status));
document.body.append(element("footer", { class: "quiet" },
  "This page works everything out in your browser, and sends nothing anywhere. The installed program is " +
  "quicker, and has commands too. With Python 3.11 or later, run ",
  element("code", {}, INSTALL), " and then ", element("code", {}, "cardwright serve"), ". ",
  element("a", { href: "licences.txt" }, "Licences")));

/** It waits for Python, whose files it can then take from the browser's cache. */
async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    await registration.update().catch(() => {}); // which fails offline
    const keeper = registration.installing ?? registration.waiting ?? registration.active;
    const tell = () => keeper?.state === "activated" && (status.textContent = "Ready, offline too");
    keeper?.addEventListener("statechange", tell);
    tell();
  } catch {
    // Browsers allow it only over HTTPS, and not always in private windows. All else works.
  }
}

const crew = new Crew({
  onLoading: (share) => (bar.value = share),
  onReady() {
    [bar.hidden, status.textContent] = [true, "Ready"];
    keepForOffline();
  },
  onFailure: () => ([bar.hidden, status.textContent] = [true, "The prover did not load"]),
});

carryBy(async (job, given, hear, signal) => {
  // A ready-made run is always the same, so it serves only until a fresh one can be had.
  const result = job === "run" && crew.isReady ? null : await readyMade(job, given);
  if (result) return hear({ result });
  if (!crew.isReady) hear({ progress: "Waiting for the prover to load…" });
  await crew.carry(job, given, hear, signal);
});

await import("../src/cardwright/web/static/main.js");
setTimeout(() => crew.start(), HEAD_START);
