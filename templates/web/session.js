// A game being played: lines go in, and events come out. It does not touch the page.

import { hostCalls } from "./host.js";
import { Machine } from "./machine.js";
import { fromTap, toTap } from "./position.js";
import { Screen } from "./screen.js";

/** @import { Memory } from "./machine.js" */
/** @import { Position } from "./position.js" */
/** @import { Colours } from "./screen.js" */
/** @import { Store } from "./store.js" */
/** @import { Game, GameEvent } from "./types.js" */

/**
 * What the host keeps for the game.
 * @typedef {object} Kept
 * @property {Record<number, number[]>} banks Copies of the state.
 * @property {number[]} seen The rooms whose pictures have been drawn.
 * @property {number[] | null} slot A `.tap` file: where scripted play saves, and what LOAD falls
 *   back on otherwise.
 * @property {boolean} hasEnded
 */

/**
 * The whole of a game at a prompt, for `#undo` and for a reload.
 * @typedef {{ memory: Memory, colours: Colours, kept: Kept }} Moment
 */

const UNDO_DEPTH = 1000;
const HELP = `[Commands are one or two words, such as GET LAMP. These take no turn:
#undo - take back the last move
#save, #restore - keep your position in this browser, and go back to it
#save NAME, #restore NAME - the same under a name, which a game's next part can use too
#transcript - download the game so far
#restart - start a new game
#quit - stop playing
#state - show the room, the flags and each object's place
#roll N - make every random roll N, from 1 to 100]
`;
const STORED = "[Saved in this browser. The menu can export it as a file.]\n";
const NOT_STORED =
  "[Saved only until this page is closed, since the browser stores nothing more. " +
  "The menu can export a file.]\n";
const HOW_TO_IMPORT = "[The menu can import a file, such as one exported from an earlier part.]\n";
const ENDED = "[The game has ended. Type #undo, #restore or #restart.]\n";

export class Session {
  /** @type {Moment[]} */
  history = [];
  /** The last line for the game, with the known words that it has not yet taken. */
  line = { firstLetter: 0, words: /** @type {number[]} */ ([]) };
  #store;
  #calls;
  /** @type {string | null} What follows the `#save` or `#restore` being carried out, if one is. */
  #saveName = null;
  /** @type {number[] | null} The file that is being imported. */
  #imported = null;
  /** Whether the last move is a `#restore` that has not succeeded. */
  #isRestoring = false;

  /**
   * @param {Game} game
   * @param {Store} store
   */
  constructor(game, store) {
    const { font } = game.layout;
    this.game = game;
    this.machine = new Machine(game);
    this.screen = new Screen(game, () => font !== null && this.machine.memory.state[font] === 255);
    /** @type {Kept} */
    this.kept = { banks: {}, seen: [], slot: game.options.position, hasEnded: false };
    this.#store = store;
    this.#calls = hostCalls(this);
    this.machine.memory.globals.FixedRoll = game.options.scripted;
    this.playFrom("NewGame");
  }

  /** @returns {Moment} */
  get moment() {
    const { machine, screen, kept } = this;
    return structuredClone({ memory: machine.memory, colours: screen.colours, kept });
  }

  set moment({ memory, colours, kept }) {
    this.machine.memory = memory;
    this.screen.colours = colours;
    this.kept = kept;
  }

  /** @returns {Position} As SAVE would write it now. */
  get position() {
    const { state, globals } = this.machine.memory;
    return { tapeFlag: globals.TapeFlag & 255, state: state.slice(0, this.game.layout.savedSize) };
  }

  /**
   * Runs the game until it wants a line.
   * @returns {GameEvent[]} All that has happened since the last time.
   */
  run() {
    for (let call = this.machine.run(); call.name !== "ReadLine"; call = this.machine.run()) {
      const { frames } = this.machine.memory;
      const result = this.#calls[call.name](...call.values);
      const hasJumped = frames !== this.machine.memory.frames;
      if (!hasJumped) this.machine.answer(Number(result ?? 0));
    }
    // A `#restore` that was refused changed nothing, so it is no move to undo.
    if (this.#isRestoring) this.moment = this.history.pop() ?? this.moment;
    this.#isRestoring = false;
    this.#saveName = null;
    this.#imported = null;
    return this.screen.events.splice(0);
  }

  /**
   * Takes a typed line. `run` must be called next.
   * @param {string} typed
   */
  enter(typed) {
    if (typed === "" || (this.kept.hasEnded && this.game.options.scripted)) return;
    this.screen.echo(typed);
    const meta = /^\s*#(\S*)(.*)/s.exec(typed);
    if (meta) {
      this.#obey(meta[1].toLowerCase(), meta[2].trim());
    } else if (this.kept.hasEnded) {
      this.screen.say(ENDED);
    } else {
      this.line = this.#parse(typed);
      this.#move("Line");
    }
  }

  /**
   * Takes a file to go on from, as `#restore` does. `run` must be called next.
   * @param {number[]} bytes
   */
  import(bytes) {
    this.#imported = bytes;
    this.#obey("restore", "");
  }

  /** @param {string} outcome The step of the turn cycle to go on from. */
  playFrom(outcome) {
    this.#isRestoring = false;
    this.machine.jump("Play", this.game.names.outcomes.indexOf(outcome));
  }

  /** A page cannot exit, so it goes on reading lines and takes only the `#` commands. */
  end() {
    this.kept.hasEnded = true;
    if (!this.game.options.scripted) this.screen.say(ENDED);
    this.playFrom("Listen");
  }

  /** @returns {boolean} Whether the position was saved. */
  writePosition() {
    const tap = toTap(this.position);
    if (this.game.options.scripted) {
      this.kept.slot = tap;
    } else if (!this.#store.writeSave(this.#saveName ?? "", tap)) {
      this.screen.say(NOT_STORED);
      return false;
    } else if (this.#saveName === null) {
      this.screen.say(STORED);
    }
    return true;
  }

  /**
   * @param {string} name
   * @returns {number[] | null} The save of that name. With no name, the one that LOAD would take.
   */
  findSave(name) {
    if (this.game.options.scripted) return this.kept.slot;
    return this.#store.readSave(name) ?? (name ? null : this.kept.slot);
  }

  /** @returns {number} The tape flag of the position that was loaded, or -1. */
  readPosition() {
    const { layout, objects } = this.game;
    const { state } = this.machine.memory;
    const tap = this.#imported ?? this.findSave(this.#saveName ?? "");
    if (!tap) {
      this.screen.notify("NoPosition");
      if (!this.game.options.scripted) this.screen.say(HOW_TO_IMPORT);
      return -1;
    }
    let position = fromTap(tap, layout.savedSize);
    // The slot is exempt, since `--position` is the way in for a part with other objects.
    const end = layout.firstObject + objects.length;
    const isMarked = tap !== this.kept.slot && state[end] === layout.listEnd;
    if (typeof position !== "string" && isMarked && (position.state[end] ?? state[end]) !== state[end]) {
      position = "that position is from another game, with another number of objects";
    }
    if (typeof position === "string") {
      this.screen.say(`[Not loaded: ${position}.]\n`);
      return -1;
    }
    Object.assign(state, position.state);
    if (this.#imported) this.kept.slot = tap;
    return position.tapeFlag;
  }

  /** @param {string} typed */
  #parse(typed) {
    const { keys, lineLength, wordLength, words } = this.game;
    const accepted = [...typed.normalize().replace(/\s/g, " ")]
      .map((key) => keys[1][keys[0].indexOf(key)] ?? "")
      .join("")
      .slice(0, lineLength);
    const known = accepted.split(" ").flatMap((word) => {
      return words.find(([spelling]) => spelling === word.slice(0, wordLength))?.[1] ?? [];
    });
    return { firstLetter: accepted.charCodeAt(0) || 0, words: known };
  }

  /** @param {string} request What `ReadLine` is to return. */
  #answer(request) {
    this.machine.answer(this.game.names.requests.indexOf(request));
  }

  /** @param {string} request */
  #move(request) {
    if (this.history.push(this.moment) > UNDO_DEPTH) this.history.shift();
    this.kept.hasEnded = false;
    this.#answer(request);
  }

  /**
   * @param {string} command What follows the `#`, in lower case.
   * @param {string} argument
   */
  #obey(command, argument) {
    switch (command) {
      case "help":
        return this.screen.say(HELP);
      case "undo":
        return this.#undo();
      case "save":
        this.#saveName = argument;
        return this.#answer("Save");
      case "restore":
        this.#saveName = argument;
        this.#isRestoring = true;
        return this.#move("Restore");
      case "transcript":
        return this.screen.show({ kind: "transcript" });
      case "restart":
        return this.#move("Restart");
      case "quit":
        this.history.push(this.moment);
        return this.end();
      case "state":
        return this.screen.say(this.#describeState());
      case "roll":
        if (!/^\+?0*([1-9]\d?|100)$/.test(argument)) return this.screen.notify("BadRoll");
        this.machine.memory.globals.FixedRoll = Number(argument);
        return;
      default:
        return this.screen.notify("UnknownCommand");
    }
  }

  #undo() {
    const earlier = this.history.pop();
    if (!earlier) return this.screen.notify("CannotUndo");
    const { background } = this.screen.colours;
    this.moment = earlier;
    if (background !== earlier.colours.background) this.screen.repaint();
    this.screen.notify("Undone");
  }

  /** @returns {string} */
  #describeState() {
    const { layout, objects } = this.game;
    const { state } = this.machine.memory;
    const flags = state.slice(layout.firstFlag, layout.firstFlag + layout.flagsShown);
    const places = state.slice(layout.firstObject, layout.firstObject + objects.length);
    return `[${["state room", state[layout.room], "flags", ...flags, "objects", ...places].join(" ")}]\n`;
  }
}
