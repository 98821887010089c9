// What the user has written, by name. Each draft has a key of its own, so tabs can share the shelf.
import { storage } from "./storage.js";

const DRAFT = "draft.";

/** @param {string[]} keys */
const namesAmong = (keys) =>
  keys.filter((key) => key.startsWith(DRAFT)).map((key) => key.slice(DRAFT.length)).sort();

export const drafts = {
  names: () => namesAmong(storage.keys()),
  unkept: () => namesAmong(storage.unkept()),
  /** @param {string} name */
  read: (name) => storage.read(DRAFT + name),
  /** @param {string} name @param {string} source */
  write: (name, source) => storage.write(DRAFT + name, source),
  /** @param {string} name */
  remove: (name) => storage.remove(DRAFT + name),
  get current() {
    return storage.read("current") ?? "";
  },
  set current(name) {
    storage.write("current", name);
  },
};
