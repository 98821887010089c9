// Asking the server. An answer is lines of JSON: any progress, and then a result or an error.

export const OUTAGE = "Cardwright is not answering. Is it still running?";

// It fires "answer" whenever the server is heard from.
export const server = new EventTarget();

/** @typedef {(text: string, early?: any) => void} OnProgress */

/**
 * @param {string} job @param {object} given @param {{ signal?: AbortSignal, onProgress?: OnProgress }} how
 * @returns {Promise<any>}
 */
export async function ask(job, given = {}, { signal, onProgress } = {}) {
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
  /** @type {any} */
  let message = {};
  for (let chunk; !(chunk = await reader.read().catch(lost)).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      message = JSON.parse(line);
      if (message.progress) onProgress?.(message.progress, message.early);
    }
  }
  if (rest) message = JSON.parse(rest);
  if (message.result) return message.result;
  throw Object.assign(new Error(OUTAGE), message.error);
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
