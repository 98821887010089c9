// The file in which an answer that was made at build time is kept.
import { checkOf } from "../src/cardwright/web/static/links.js";

/** The same text whatever the order of the fields. @param {string} job @param {object} given */
export const requestText = (job, given) =>
  JSON.stringify([job, Object.entries(given).filter(([, value]) => value !== undefined).sort()]);

/** @param {string} job @param {object} given */
export const answerName = (job, given) => `${job}-${checkOf(requestText(job, given))}`;
