// Watching swaps with an imperfect eye. `figures` answers with the library's numbers.
import { byId, element, inputAt, pause } from "./dom.js";
import { chartKey, drawChart } from "./monte-chart.js";
import { Row } from "./monte-row.js";
/** @import { MonteFigures, MonteSetting, Swap } from "../types" */

/** @param {MonteSetting} setting @param {MonteFigures} figures */
export function startEye(setting, figures) {
  const slider = Object.assign(inputAt("accuracy"), { max: String(setting.accuracies.length - 1) });
  /** @type {Row} */
  const row = new Row(byId("eye-row"), setting.cards, (place) => isBusy || row.turn(place));
  const accuracy = () => setting.accuracies[slider.valueAsNumber];
  /** @type {Swap[]} */
  let swaps = [];
  let [isBusy, isDrawing, isOutOfDate] = [false, false, false];

  async function draw() {
    const [expected, beliefs] = await Promise.all([
      figures.curves(accuracy()), figures.beliefs(accuracy(), swaps),
    ]);
    if (isOutOfDate) return;
    const path = beliefs.map((belief) => Math.max(...belief));
    byId("beliefs").replaceChildren(...beliefs[beliefs.length - 1].map((value) =>
      element("label", {}, element("meter", { value }), `${(100 * value).toFixed(1)}%`)));
    drawChart(byId("monte-chart"), setting.breakEven, expected, path);
    const verdict = path[path.length - 1] < setting.breakEven ? "no place is worth a bet" : "the bet is still good";
    byId("eye-status").textContent = `After ${swaps.length} of ${setting.swaps} swaps, ${verdict}.`;
    const [reason, formula, upshot] = expected.why;
    byId("curve-summary").textContent = expected.summary;
    byId("chart-note").textContent = expected.note;
    byId("monte-why").replaceChildren(
      element("p", {}, reason), element("p", { class: "formula" }, formula), element("p", {}, upshot));
  }

  // One request at a time, so that dragging the slider does not queue one for every stop.
  async function redraw() {
    isOutOfDate = true;
    if (isDrawing) return;
    isDrawing = true;
    while (isOutOfDate) {
      isOutOfDate = false;
      await draw().catch((error) => (byId("eye-status").textContent = error.message));
    }
    isDrawing = false;
  }

  // The swaps so far were made at another accuracy, so they start again.
  function adjust() {
    slider.ariaValueText = byId("accuracy-label").textContent = accuracy().label;
    return restart();
  }

  function restart() {
    if (isBusy) return;
    swaps = [];
    row.hideAce(setting.start);
    row.turnAll(true);
    return redraw();
  }

  byId("swap").onclick = async () => {
    if (isBusy) return;
    if (swaps.length === setting.swaps) restart();
    isBusy = true;
    const madeAt = accuracy();
    const wasShowing = byId("eye-row").querySelector(".up");
    row.turnAll(false);
    if (wasShowing) await pause(300);
    swaps = [...swaps, row.randomPair()];
    await row.swap(swaps[swaps.length - 1], 450, Math.random() < madeAt.value);
    isBusy = false;
    if (accuracy() === madeAt) redraw();
    else restart();
  };
  byId("restart").onclick = restart;
  slider.oninput = adjust;
  for (const preset of document.querySelectorAll("button")) {
    if (!preset.dataset.accuracy) continue;
    preset.onclick = () => {
      slider.valueAsNumber = setting.accuracies.findIndex(({ exact }) => exact === preset.dataset.accuracy);
      adjust();
    };
  }
  byId("chart-key").append(...chartKey());
  slider.valueAsNumber = setting.chosen;
  return adjust();
}
