// Switching between the screens. Each is started when it is first shown.
import { screenAt } from "./addresses.js";
import { ask } from "./api.js";
import { startDealing } from "./dealing.js";
import { byId, element, messageOf } from "./dom.js";
import { startGallery } from "./gallery.js";
import { startMixing } from "./mixing.js";
import { startEye } from "./monte-eye.js";
import { startGame } from "./monte-game.js";
import { startRoutes } from "./routes.js";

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

/** @type {Record<string, () => unknown>} */
const starters = {
  home: startGallery,
  tricks: async () => (await import("./tricks.js")).startTricks(), // the editor is most of the page's weight
  dealing: startDealing,
  routes: startRoutes,
  mixing: startMixing,
  monte: startMonte,
};
/** @type {Record<string, Promise<void>>} */
const started = {};

function showScreen() {
  const current = screenAt(location.hash);
  byId("refusal").hidden = true;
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
  screen.inert = true; // or a press that came too soon would be lost
  try {
    await starters[name]();
  } catch (error) {
    delete started[name];
    screen.prepend(element("p", { class: "notice wrong outage", role: "alert" },
      `${messageOf(error)} `, element("button", { onclick: showScreen }, "Try again")));
  }
  screen.inert = false;
}

addEventListener("hashchange", showScreen);
// Each link leads to the start of something, however far down the gallery it was.
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a[href^='#']") && scrollTo(0, 0));
showScreen();
