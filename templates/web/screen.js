// Turns what a game prints into events for the log, in the colours and the font of the moment.

/** @import { Flow, Game, GameEvent } from "./types.js" */

/**
 * The game's colours, numbered 0 to 7 as on the Spectrum.
 * @typedef {object} Colours
 * @property {number} ink It may also be `CONTRAST`.
 * @property {number} paper
 * @property {number} border
 * @property {number} background The paper as it was when the screen was last cleared.
 */

/** Black or white, whichever stands out from the other colour. */
export const CONTRAST = 8;
/** The low bits of a packed style. */
const EMPHASES = ["inverse", "bright", "flash", "fixed"];
const WHITE = 7;

export class Screen {
  /** @type {GameEvent[]} */
  events = [];
  /** @type {Colours} */
  colours = { ink: CONTRAST, paper: 0, border: 0, background: 0 };
  /** Whether nothing has been printed since the last clear. */
  isBlank = true;
  #game;
  #usesSecondFont;

  /**
   * @param {Game} game
   * @param {() => boolean} usesSecondFont
   */
  constructor(game, usesSecondFont) {
    this.#game = game;
    this.#usesSecondFont = usesSecondFont;
  }

  /**
   * @param {Flow} flow
   * @returns {boolean} False if the text stops at a bad control code.
   */
  print(flow) {
    let style = 0;
    for (const piece of flow) {
      if (piece === null) return false;
      if (typeof piece === "number") style = piece;
      else this.#add({ kind: "text", text: piece, classes: this.#classes(style) });
    }
    return true;
  }

  /**
   * Prints words of our own. They keep out of the game's font, which may have redrawn any sign.
   * @param {string} text
   */
  say(text) {
    this.#add({ kind: "text", text, classes: `notice ${this.#classes(0)}` });
  }

  /**
   * Prints one of the notices that every engine shares.
   * @param {string | number} which Its name or its number.
   */
  notify(which) {
    const notice = this.#game.notices.find(({ name }, number) => which === name || which === number);
    if (!notice || (notice.isAdvice && this.#game.options.scripted)) return;
    // The command line shows that a key is wanted, so this one is for screen readers alone.
    if (notice.name === "KeyToClear") this.#add({ kind: "text", text: notice.text, classes: "spoken" });
    else this.say(notice.text);
  }

  /** @param {string} text A line that the player typed. */
  echo(text) {
    this.isBlank = false;
    this.show({ kind: "command", text, classes: this.#classes(0) });
  }

  clear() {
    if (this.#game.options.scripted && !this.isBlank) this.print(["\n"]);
    this.colours.background = this.colours.paper;
    this.repaint();
    this.isBlank = true;
  }

  /** Starts a new stretch of background. */
  repaint() {
    const { background, border } = this.#game.options.mono ? { background: 0, border: 0 } : this.colours;
    this.show({ kind: "screen", paper: background, border });
  }

  /**
   * Gives an event that scripted play does without.
   * @param {GameEvent} event
   */
  show(event) {
    if (!this.#game.options.scripted) this.events.push(event);
  }

  /**
   * @param {number} colour
   * @returns {number} Black or white.
   */
  against(colour) {
    return this.#game.legible[colour % CONTRAST][CONTRAST];
  }

  /** @param {GameEvent} event */
  #add(event) {
    this.isBlank = false;
    this.events.push(event);
  }

  /**
   * @param {number} style As `Style::packed` gives it. A colour of 0 there is the game's own.
   * @returns {string} The classes of `page.css` that show it.
   */
  #classes(style) {
    const { legible, options } = this.#game;
    const classes = EMPHASES.filter((_, bit) => style & (1 << bit));
    if (this.#usesSecondFont()) classes.push("second-font");
    if (options.mono) return [...classes, `ink${WHITE}`].join(" ");

    // Reflowed text takes a new paper only at the next clear, or it would be in stripes.
    const { background } = this.colours;
    const isCleared = !options.keepsRows && !options.scripted;
    const lastingPaper = isCleared ? background : this.colours.paper;
    const [ownInk, ownPaper] = [((style >> 4) & 15) - 1, (style >> 8) - 1];
    const ink = ownInk < 0 ? this.colours.ink : ownInk;
    let paper = ownPaper < 0 ? lastingPaper : ownPaper;
    if (paper === CONTRAST) paper = ink === CONTRAST ? lastingPaper : this.against(ink);
    classes.push(`ink${legible[paper][ink]}`);
    if (paper !== background || options.scripted) classes.push(`paper${paper}`);
    return classes.join(" ");
  }
}
