// Monte for play money. The dealer is honest: only your own eye can lose the ace.
import { buttonAt, byId, inputAt, isStill, pause, percent } from "./dom.js";
import { Purse } from "./monte-purse.js";
import { Row } from "./monte-row.js";
/** @import { MonteFigures, MonteSetting, Round } from "../types" */

const FEWEST_TO_JUDGE = 5, WIDEST_INTERVAL = 0.5;

/** @param {MonteSetting} setting @param {MonteFigures} figures */
export function startGame(setting, figures) {
  const { cards, start, stake, payout, swaps: most, terms } = setting;
  const purse = new Purse(setting);
  const say = (/** @type {string} */ text) => (byId("game-status").textContent = text);
  const money = (/** @type {number} */ amount) => String(Math.round(100 * amount) / 100);
  /** @type {((place: number) => void) | null} */
  let point = null;
  let isPlaying = false;
  const row = new Row(byId("game-row"), cards, (place) => point?.(place));

  function layOut() {
    row.hideAce(start);
    row.turnAll(true);
  }

  /** @param {number} swaps */
  async function play(swaps) {
    layOut();
    say("Here is the ace.");
    await pause(800);
    row.turnAll(false);
    await pause(400);
    say("Watch…");
    for (let done = 0; done < swaps; done++) {
      const pair = row.randomPair();
      if (isStill()) say(`Swap ${done + 1}: ${pair.join(" and ")}`);
      await row.swap(pair, (isStill() ? 2400 : 1200) / 1.3 ** (inputAt("speed").valueAsNumber - 1));
    }
    say("Where is the ace? Touch a card.");
    row.slots[0].focus({ preventScroll: true });
    const place = await new Promise((resolve) => (point = resolve));
    row.turnAll(true);
    return place === row.ace;
  }

  function showPurse() {
    byId("bankroll").textContent = String(purse.money);
    byId("rounds").textContent = `${purse.wins} of ${purse.rounds.length}`;
    button.disabled = isPlaying || purse.isSpent;
    again.disabled = isPlaying;
    again.hidden = !purse.rounds.length;
    undo.hidden = !again.hidden || !purse.former.length || isPlaying;
    if (purse.isSpent && !isPlaying) say("You have not enough left to bet.");
    showAccuracy(purse.rounds).catch((error) => (byId("own-interval").textContent = error.message));
  }

  /** @param {Round[]} rounds */
  async function showAccuracy(rounds) {
    const found = rounds.length >= FEWEST_TO_JUDGE && (await figures.accuracy(rounds));
    if (String(rounds) !== String(purse.rounds)) return;
    const isTold = found && found.high - found.low <= WIDEST_INTERVAL;
    byId("own-accuracy").textContent = isTold ? percent(found.accuracy) : "too few rounds to tell";
    byId("own-accuracy").classList.toggle("unknown", !isTold);
    byId("own-interval").textContent = !found ? ""
      : `With 99% confidence it lies between ${percent(found.low)} and ${percent(found.high)}.`;
  }

  const [button, again, undo] = ["play-round", "new-game", "old-game"].map(buttonAt);
  button.onclick = async () => {
    if (!inputAt("game-swaps").reportValidity()) return;
    const swaps = inputAt("game-swaps").valueAsNumber;
    isPlaying = button.disabled = again.disabled = undo.hidden = true;
    const won = await play(swaps);
    isPlaying = false;
    purse.keep([...purse.rounds, [swaps, won]]);
    say(won ? `You win ${money(payout - stake)}.` : `You lose ${money(stake)}.`);
    showPurse();
    (purse.isSpent ? again : button).focus({ preventScroll: true });
  };
  again.onclick = () => {
    purse.startAgain();
    say("Keep your eye on the ace.");
    layOut();
    showPurse();
    button.focus({ preventScroll: true });
  };
  undo.onclick = () => {
    purse.keep(purse.former);
    showPurse();
    button.focus({ preventScroll: true });
  };
  addEventListener("storage", showPurse);
  Object.assign(byId("game-swaps"), { max: most, required: true });
  byId("terms").textContent = terms;
  layOut();
  showPurse();
}
