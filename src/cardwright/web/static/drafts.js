// What the user has written, by name. Each draft has a key of its own, so tabs can share the shelf.
import { storage } from "./storage.js";

const DRAFT = "draft.";
const RENAMED = "renamed.";
export const EARLIER = "earlier.";

/** @param {string[]} keys */
const namesAmong = (keys) =>
  keys.filter((key) => key.startsWith(DRAFT)).map((key) => key.slice(DRAFT.length)).sort();

/** @param {string} source */
export const titleIn = (source) => source.match(/^trick ["“](.{1,60}?)["”]/im)?.[1].trim() || undefined;

export const drafts = {
  /** A draft goes by its title. The name that it is kept under shows only to tell two apart. @param {string} name @returns {string} */
  titleOf(name) {
    const titled = (/** @type {string} */ one) => titleIn(drafts.read(one) ?? "") ?? one;
    const isShared = drafts.names().some((other) => other !== name && titled(other) === titled(name));
    return !isShared ? titled(name) : name.startsWith(titled(name)) ? name : `${titled(name)} (${name})`;
  },
  names: () => namesAmong(storage.keys()),
  unkept: () => namesAmong(storage.unkept()),
  /** @param {string} name */
  read: (name) => storage.read(DRAFT + name),
  /** @param {string} name @param {string} source */
  write(name, source) {
    storage.write(DRAFT + name, source);
    storage.remove(RENAMED + name);
    storage.askToPersist();
  },
  /** @param {string} name */
  remove(name) {
    storage.remove(DRAFT + name);
    storage.remove(EARLIER + name);
  },
  /** Other tabs, which may have it open, find its new name here. @param {string} name @param {string} to */
  noteRenaming(name, to) {
    storage.write(RENAMED + name, to);
    storage.write(EARLIER + to, storage.read(EARLIER + name) ?? "[]");
  },
  /** What a draft that has gone is called now, or else its old name. @param {string} name */
  nameNow(name) {
    const passed = new Set();
    while (drafts.read(name) === null && !passed.has(name)) {
      passed.add(name);
      name = storage.read(RENAMED + name) ?? name;
    }
    return drafts.read(name) === null ? [...passed][0] : name;
  },
  get current() {
    return storage.read("current") ?? "";
  },
  set current(name) {
    storage.write("current", name);
  },
};
