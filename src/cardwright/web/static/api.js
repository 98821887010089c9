// Asking for a job. An answer is a series of messages: any progress, and then a result or an error.
import { isPressed, pause } from "./dom.js";

const LONGEST_PRESS = 3000, GLANCE = 30;

export const OUTAGE = "Cardwright is not answering. Is it still running?";

// It fires "answer" whenever the server is heard from.
export const server = new EventTarget();

/**
 * @typedef {{ progress?: string, early?: any, result?: any, error?: object }} Message
 * @typedef {(text: string, early?: any) => void} OnProgress
 * @typedef {(job: string, given: object, hear: (message: Message) => void, signal?: AbortSignal) => Promise<void>} Carrier
 */

/** @type {Carrier} */
async function overHttp(job, given, hear, signal) {
  const lost = (/** @type {unknown} */ error) => {
    throw signal?.aborted ? error : new Error(OUTAGE);
  };
  const response = await fetch(`/api/${job}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(given),
    signal,
  }).catch(lost);
  server.dispatchEvent(new Event("answer"));
  const reader = (response.body ?? new Blob().stream()).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read().catch(lost)).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) hear(JSON.parse(line));
  }
  if (rest) hear(JSON.parse(rest));
}

let carry = overHttp;

/** The static site has no server, and carries its jobs another way. @param {Carrier} carrier */
export function carryBy(carrier) {
  carry = carrier;
}

/**
 * @param {string} job @param {object} given @param {{ signal?: AbortSignal, onProgress?: OnProgress }} how
 * @returns {Promise<any>}
 */
export async function ask(job, given = {}, { signal, onProgress } = {}) {
  /** @type {Message} */
  let last = {};
  await carry(job, given, (message) => {
    last = message;
    if (message.progress) onProgress?.(message.progress, message.early);
  }, signal);
  // Showing an answer can move a button from under the finger, and the press would be lost.
  for (let held = 0; isPressed() && held < LONGEST_PRESS; held += GLANCE) await pause(GLANCE);
  if (last.result) return last.result;
  throw Object.assign(new Error(OUTAGE), last.error);
}

// Only the newest request of one kind counts: starting another stops the one before.
export class Latest {
  stop() {
    this.controller?.abort();
  }

  /** Resolves to null if it was stopped. @param {string} job @param {object} given @param {OnProgress} [onProgress] */
  async ask(job, given, onProgress) {
    this.stop();
    const { signal } = (this.controller = new AbortController());
    try {
      const result = await ask(job, given, { signal, onProgress });
      return signal.aborted ? null : result;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }
}
