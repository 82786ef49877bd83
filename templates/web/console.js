// Joins a session to the log and the command line: it paces the game's events, and keeps the game
// in the browser for a reload.

import { Log } from "./log.js";
import { Session } from "./session.js";
import { Store } from "./store.js";

/** @import { Entry, Game, GameEvent } from "./types.js" */

/**
 * What the console needs of the page around it.
 * @typedef {object} Surroundings
 * @property {HTMLElement} logElement
 * @property {(wait: "key" | "pause" | null) => void} showWait Says what the game is waiting for.
 * @property {() => void} downloadTranscript
 */

const STORE_DELAY_MILLISECONDS = 300;

/**
 * @param {GameEvent} event
 * @returns {event is Entry}
 */
function isEntry(event) {
  return !["key", "pause", "transcript"].includes(event.kind);
}

export class GameConsole {
  /** @type {string[]} What has been typed, oldest first. */
  commands = [];
  /** @type {GameEvent[]} What is held back behind a wait. The game itself has already run on. */
  #held = [];
  /** @type {"key" | "pause" | null} */
  #wait = null;
  #pauseTimer = 0;
  #storeTimer = 0;
  #hasWarned = false;
  #store;
  #page;

  /**
   * Goes on with the game that the browser has kept, or else starts one.
   * @param {string} title
   * @param {Game} game
   * @param {Surroundings} page
   */
  constructor(title, game, page) {
    this.#page = page;
    this.#store = new Store(title, game);
    this.session = new Session(game, this.#store);
    this.log = new Log(page.logElement, game);
    const progress = this.#store.readProgress();
    if (progress) {
      this.session.moment = progress.now;
      this.session.history = progress.history;
      this.commands = progress.commands;
      for (const entry of progress.entries) this.log.add(entry);
      this.log.markRead();
    }
    this.#held = this.session.run();
    this.#showHeld();
  }

  /** @returns {boolean} */
  get isWaiting() {
    return this.#wait !== null;
  }

  /** @param {string} line Typed, or sent by a button. It goes past any waits. */
  enter(line) {
    this.#play(() => this.session.enter(line));
  }

  /** @param {number[]} bytes A saved position. */
  import(bytes) {
    this.#play(() => this.session.import(bytes));
  }

  /** Ends the current wait. */
  goOn() {
    this.log.markRead();
    this.#showHeld();
  }

  /** Stores the game now, if it has changed. */
  store() {
    if (!this.#storeTimer) return;
    clearTimeout(this.#storeTimer);
    this.#storeTimer = 0;
    const { moment, history, game } = this.session;
    const entries = [...this.log.entries, ...this.#held.filter(isEntry)];
    const isStored = this.#store.writeProgress({ now: moment, history, entries, commands: this.commands });
    if (isStored || this.#hasWarned || game.options.scripted) return;
    this.#hasWarned = true;
    this.session.screen.say("[This browser will not store the game. To keep it, export it from the menu.]\n");
    this.#held.push(...this.session.run());
    if (!this.isWaiting) this.#showHeld();
  }

  /** @param {() => void} move */
  #play(move) {
    this.log.markRead();
    this.#held = this.#held.filter(isEntry);
    move();
    this.#held = this.#held.concat(this.session.run());
    this.#showHeld();
    clearTimeout(this.#storeTimer);
    this.#storeTimer = setTimeout(() => this.store(), STORE_DELAY_MILLISECONDS);
  }

  /** Shows events as far as the next wait. */
  #showHeld() {
    clearTimeout(this.#pauseTimer);
    const earlierWait = this.#wait;
    this.#wait = null;
    while (!this.#wait && this.#held.length > 0) {
      const [event] = this.#held.splice(0, 1);
      if (isEntry(event)) this.log.add(event);
      else if (event.kind === "transcript") this.#page.downloadTranscript();
      else this.#wait = event.kind;
      if (event.kind === "pause") this.#pauseTimer = setTimeout(() => this.#showHeld(), event.milliseconds);
    }
    if (this.#wait !== earlierWait) this.#page.showWait(this.#wait);
  }
}
