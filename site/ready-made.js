// Answers that were worked out when the site was built.
import { answerName, requestText } from "./naming.js";

/** Null if there is none for exactly this request. @param {string} job @param {object} given */
export async function readyMade(job, given) {
  const name = answerName(job, given);
  if (!BUILD.answers.includes(name)) return null;
  const kept = await fetch(`${BUILD.folder}/answers/${name}.json`).then((reply) => reply.json()).catch(() => null);
  // Two scripts can have one hash, and a verdict must never go to the wrong one.
  return kept?.request === requestText(job, given) ? kept.result : null;
}
