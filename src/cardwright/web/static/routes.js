// The Routes screen: two orders, the way from one to the other, and that way played on the table.
import { Latest } from "./api.js";
import { openingDecks } from "./deck-file.js";
import { bringIntoView, byId, element, inputAt, messageOf, paragraph, selectAt, textAreaAt } from "./dom.js";
import { Player } from "./player.js";
import { routeAnswer } from "./route-answer.js";
import { Scene } from "./scene.js";
import { recalled, storage } from "./storage.js";
/** @import { Route } from "./route-answer.js" */

const FIRST = { start: "fournier", goal: "mnemonica", moves: ["cut", "run", "weave", "faro"], dealing: false, piles: 8 };
const PACE = 1400;

// One end of the route: a named order, or cards that are typed in.
class End {
  /** @param {string} id */
  constructor(id) {
    this.named = selectAt(id);
    this.cards = textAreaAt(`${id}-cards`);
    this.named.addEventListener("change", () => {
      this.cards.hidden = Boolean(this.named.value);
      if (!this.named.value) this.cards.focus();
    });
  }

  get text() {
    return this.named.value || this.cards.value;
  }

  set text(text) {
    this.cards.hidden = [...this.named.options].some(({ value }) => value && value === text);
    this.named.value = this.cards.hidden ? text : "";
    if (!this.cards.hidden) this.cards.value = text;
  }
}

/** Returns what puts a route on the table, or clears it. */
function stage() {
  const scene = Object.assign(new Scene(byId("route-table")), { isAllSpread: true });
  /** @type {Route | null} */
  let route = null;
  const player = new Player(byId("route-player"), (number, follows) => {
    if (!route?.played) return 0;
    const { steps, played: { frames, labels } } = route;
    const { step, piles, events } = frames[number];
    const words = step ? steps[step - 1].text : "Seen through their backs, with the top card on the left.";
    byId("route-caption").replaceChildren(element("b", {}, step ? `Step ${step}. ` : "The cards before you start. "), words);
    [...byId("route-answer").querySelectorAll("#route-steps > li")]
      .forEach((item, i) => item.classList.toggle("current", i + 1 === step));
    const before = (frames[number - 1] ?? frames[0]).piles;
    const empty = Object.fromEntries(Object.keys(before).map((name) => [name, []]));
    const settle = () => scene.show(piles, { labels }, PACE);
    return scene.act(before, follows ? events : [], { ...empty, ...piles }, { labels }, PACE, settle) + 0.7 * PACE;
  });
  return (/** @type {Route | null} */ found) => {
    route = found;
    scene.clear();
    byId("route-play").hidden = !route?.played;
    player.load(route?.played?.frames.length ?? 0);
  };
}

export function startRoutes() {
  const [searches, start, goal, play] = [new Latest(), new End("start"), new End("goal"), stage()];
  const boxes = [...byId("route-form").querySelectorAll("input")].filter(({ name }) => name === "move");

  /** @param {Node[]} parts */
  function instead(...parts) {
    searches.stop();
    play(null);
    byId("route-stop").hidden = true;
    byId("route-progress").textContent = "";
    byId("route-answer").replaceChildren(...parts);
  }

  const fail = (/** @type {unknown} */ error) => {
    const message = messageOf(error);
    instead(paragraph(message[0].toUpperCase() + message.slice(1), "notice wrong"));
  };

  /** @param {string[]} warnings */
  async function find(warnings = []) {
    const asked = {
      start: start.text,
      goal: goal.text,
      moves: boxes.filter(({ checked }) => checked).map(({ value }) => value),
      dealing: inputAt("by-dealing").checked,
      piles: Number(inputAt("route-piles").value),
    };
    storage.write("route", JSON.stringify(asked));
    instead(paragraph("Looking for the shortest way…", "quiet"));
    byId("route-stop").hidden = false;
    /** @type {Route | null | void} */
    const found = await searches.ask("route", asked, (text) => (byId("route-progress").textContent = text)).catch(fail);
    if (!found) return;
    instead(...routeAnswer({ ...found, warnings: [...warnings, ...found.warnings] }, dealInstead));
    play(found);
  }

  function dealInstead() {
    inputAt("by-dealing").checked = true;
    inputAt("route-piles").value = String(FIRST.piles);
    find();
  }

  for (const end of [start, goal]) {
    openingDecks(byId(`${end.named.id}-file`), {
      onChoice: instead,
      onError: fail,
      onRead({ text, warnings }) {
        end.text = text;
        find(warnings);
      },
    });
  }
  for (const box of boxes) box.onchange = () => (inputAt("by-moves").checked = true);
  inputAt("route-piles").oninput = () => (inputAt("by-dealing").checked = true);
  byId("route-stop").onclick = () => instead(paragraph("Stopped."));
  byId("route-swap").onclick = () => {
    [start.text, goal.text] = [goal.text, start.text];
    find();
  };
  byId("route-form").onsubmit = (event) => {
    event.preventDefault();
    find().then(() => bringIntoView(byId("route-answer")));
  };

  const last = { ...FIRST, .../** @type {object | null} */ (recalled("route")) };
  [start.text, goal.text, inputAt("route-piles").value] = [last.start, last.goal, String(last.piles)];
  for (const box of boxes) box.checked = last.moves.includes(box.value);
  inputAt(last.dealing ? "by-dealing" : "by-moves").checked = true;
  find();
}
