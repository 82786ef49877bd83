// What a page keeps in the browser's local storage, which all the pages of a site share.

/** @import { Moment } from "./session.js" */
/** @import { Entry, Game } from "./types.js" */

/**
 * A game in progress, for a reload to go on with.
 * @typedef {{ now: Moment, history: Moment[], entries: Entry[], commands: string[] }} Progress
 */

/** How much to keep of the log and of the moves to undo: the first size that there is room for. */
const SIZES = [
  { entries: 4000, moves: 30 },
  { entries: 100, moves: 1 },
];
const COMMANDS_KEPT = 100;

/**
 * The FNV-1a hash.
 * @param {string} text
 * @returns {string}
 */
function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

/**
 * @param {string} key
 * @returns {any} `null` if there is nothing, or if the browser allows no storage.
 */
export function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(`quillsmith:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} False if the storage is full or forbidden.
 */
export function writeStored(key, value) {
  try {
    localStorage.setItem(`quillsmith:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export class Store {
  #progressKey;
  #saveKey;
  /** @type {Map<string, number[]>} The saves that the browser would not store. */
  #unstored = new Map();

  /**
   * @param {string} title
   * @param {Game} game
   */
  constructor(title, game) {
    // Progress points into the code, so it suits only this very page. A save outlasts a rebuild.
    this.#progressKey = `progress:${title}:${fingerprint(JSON.stringify(game))}`;
    this.#saveKey = `save:${title}:${fingerprint(JSON.stringify([game.objects, game.exits]))}`;
  }

  /**
   * @param {string} name Empty for this game's own save. Named saves are shared between games.
   * @returns {number[] | null} A `.tap` file.
   */
  readSave(name) {
    return this.#unstored.get(name) ?? readStored(this.#keyOfSave(name));
  }

  /**
   * @param {string} name
   * @param {number[]} tap
   * @returns {boolean}
   */
  writeSave(name, tap) {
    const isStored = writeStored(this.#keyOfSave(name), tap);
    if (isStored) this.#unstored.delete(name);
    else this.#unstored.set(name, tap);
    return isStored;
  }

  /** @returns {Progress | null} */
  readProgress() {
    return readStored(this.#progressKey);
  }

  /**
   * @param {Progress} progress
   * @returns {boolean}
   */
  writeProgress({ now, history, entries, commands }) {
    return SIZES.some((size) => {
      const screens = entries.slice(0, -size.entries).filter(({ kind }) => kind === "screen");
      return writeStored(this.#progressKey, {
        now,
        history: history.slice(-size.moves),
        entries: [...screens.slice(-1), ...entries.slice(-size.entries)],
        commands: commands.slice(-COMMANDS_KEPT),
      });
    });
  }

  /** @param {string} name */
  #keyOfSave(name) {
    return name ? `named:${name.toLowerCase()}` : this.#saveKey;
  }
}
