// The browser's storage. What it refuses, when full or switched off, is held until the page closes.

const PREFIX = "cardwright.1.";

/** @type {Map<string, string>} */
const refused = new Map();
/** @type {Promise<boolean> | undefined} */
let persisting;

/** @template Result @param {(kept: Storage) => Result} action @param {Result} otherwise */
function attempt(action, otherwise) {
  try {
    return action(localStorage);
  } catch {
    return otherwise;
  }
}

export const storage = {
  keys() {
    const kept = attempt(Object.keys, []).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...kept.map((key) => key.slice(PREFIX.length)), ...refused.keys()])];
  },

  /** The keys whose values will be lost when the page closes. */
  unkept: () => [...refused.keys()],

  /** @param {string} key */
  read: (key) => refused.get(key) ?? attempt((kept) => kept.getItem(PREFIX + key), null),

  /** @param {string} key @param {string} value */
  write(key, value) {
    refused.set(key, value);
    attempt((kept) => {
      kept.setItem(PREFIX + key, value);
      refused.delete(key);
    }, undefined);
  },

  /** Safari clears the rest after a week without a visit. Firefox asks the user, so once is enough. */
  askToPersist() {
    persisting ??= navigator.storage?.persist?.().catch(() => false);
  },

  /** @param {string} key */
  remove(key) {
    refused.delete(key);
    attempt((kept) => kept.removeItem(PREFIX + key), undefined);
  },
};

/**
 * What was written under this key as JSON, or null.
 * @param {string} key @returns {unknown}
 */
export function recalled(key) {
  try {
    return JSON.parse(storage.read(key) ?? "null");
  } catch {
    return null;
  }
}
