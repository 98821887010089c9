// Switching between the screens. Each is started when it is first shown.
import { screenAt } from "./addresses.js";
import { ask } from "./api.js";
import { startDealing } from "./dealing.js";
import { byId, element, messageOf } from "./dom.js";
import { startGallery } from "./gallery.js";
import { startEye } from "./monte-eye.js";
import { startGame } from "./monte-game.js";
import { startTricks } from "./tricks.js";

async function startMonte() {
  /** @type {Record<string, import("../types").Curves>} */
  const curves = {};
  /** @type {import("../types").MonteFigures} */
  const figures = {
    curves: async ({ exact }) => (curves[exact] ??= await ask("monte-curves", { accuracy: exact })),
    beliefs: async ({ exact }, swaps) => (await ask("monte-beliefs", { accuracy: exact, swaps })).beliefs,
    accuracy: (rounds) => ask("monte-accuracy", { rounds }),
  };
  const setting = await ask("monte");
  startGame(setting, figures);
  await startEye(setting, figures);
}

/** @type {Record<string, () => Promise<unknown>>} */
const starters = { home: startGallery, tricks: startTricks, dealing: startDealing, monte: startMonte };
/** @type {Record<string, Promise<void>>} */
const started = {};

function showScreen() {
  const current = screenAt(location.hash);
  for (const name of Object.keys(starters)) {
    byId(`${name}-screen`).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`)?.setAttribute("aria-current", name === current ? "page" : "false");
  }
  started[current] ??= start(current);
}

/** @param {string} name */
async function start(name) {
  const screen = byId(`${name}-screen`);
  screen.querySelector(".outage")?.remove();
  try {
    await starters[name]();
  } catch (error) {
    delete started[name];
    screen.prepend(element("p", { class: "notice wrong outage", role: "alert" },
      `${messageOf(error)} `, element("button", { onclick: showScreen }, "Try again")));
  }
}

addEventListener("hashchange", showScreen);
showScreen();
