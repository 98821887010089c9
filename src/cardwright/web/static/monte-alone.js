// Monte in one file, with no server. `carried` holds the library's figures, worked out beforehand.
import { startEye } from "./monte-eye.js";
import { startGame } from "./monte-game.js";
/** @import { Curves, MonteFigures, MonteSetting, Round, Swap } from "../types" */

/** @typedef {{ setting: MonteSetting, curves: Record<string, Curves>, follow: number[][], reach: number }} Carried */

/** @param {MonteSetting} setting @param {number} accuracy @param {Swap[]} swaps */
export function beliefsAlong({ cards, start }, accuracy, swaps) {
  const history = [Array.from({ length: cards }, (_, i) => Number(i + 1 === start))];
  for (const [i, j] of swaps) {
    const [p, other] = [history[history.length - 1], { [i]: j, [j]: i }];
    history.push(p.map((own, k) => (1 - accuracy) * own + accuracy * p[(other[k + 1] ?? k + 1) - 1]));
  }
  return history;
}

/** @param {Carried} carried @param {Round[]} rounds */
export function likeliestAccuracy({ follow, reach }, rounds) {
  const scores = follow.map((rates) =>
    rounds.reduce((sum, [swaps, won]) => sum + Math.log(won ? rates[swaps] : 1 - rates[swaps]), 0));
  const top = Math.max(...scores);
  const isNear = (/** @type {number} */ score) => score >= top - reach;
  const [accuracy, low, high] = [scores.indexOf(top), scores.findIndex(isNear), scores.findLastIndex(isNear)];
  return { accuracy: accuracy / 100, low: low / 100, high: high / 100 };
}

/** @param {Carried} carried */
export function startAlone(carried) {
  /** @type {MonteFigures} */
  const figures = {
    curves: ({ exact }) => carried.curves[exact],
    beliefs: ({ value }, swaps) => beliefsAlong(carried.setting, value, swaps),
    accuracy: (rounds) => likeliestAccuracy(carried, rounds),
  };
  startEye(carried.setting, figures);
  startGame(carried.setting, figures);
}
