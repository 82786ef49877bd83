// Shows the game so far. Its text only ever goes into text nodes, so it cannot become markup.

/** @import { Entry, Game } from "./types.js" */

const PICTURE_WIDTH = 256;
const SCRIPTED_SCROLL_MILLISECONDS = 200;
/** Box drawing, blocks and shapes. Rows of them must touch, and are not worth reading aloud. */
const GRAPHICS = /([\u2500-\u25ff]+)/;

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} [text]
 * @returns {HTMLElement}
 */
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export class Log {
  /** @type {Entry[]} */
  entries = [];
  #game;
  #root;
  /** The stretch of background that is being printed on. */
  #section = element("div", "screen paper0");
  /** @type {HTMLElement | null} The line that is being printed. */
  #line = null;
  /** @type {HTMLElement | null} The first thing that the player may not have read. */
  #unread = null;
  #scrollTimer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   */
  constructor(root, game) {
    this.#game = game;
    this.#root = root;
    root.append(this.#section);
  }

  /** @param {Entry} entry */
  add(entry) {
    this.entries.push(entry);
    if (entry.kind === "text") {
      for (const piece of entry.text.split(/(\n)/)) {
        if (piece === "\n") this.#endLine();
        else if (piece) this.#print(piece, entry.classes);
      }
    } else if (entry.kind === "command") {
      this.#addBlock(element("div", `command ${entry.classes}`, entry.text));
    } else if (entry.kind === "picture") {
      const image = new Image(PICTURE_WIDTH, entry.height);
      image.src = this.#game.pictures[entry.room].address ?? "";
      image.alt = "A picture of this place";
      image.style.setProperty("--shape", String(PICTURE_WIDTH / entry.height));
      this.#addBlock(image);
    } else {
      if (this.#section.hasChildNodes()) this.#section = this.#root.appendChild(element("div", ""));
      this.#section.className = `screen paper${entry.paper}`;
      this.#root.className = `paper${entry.paper} border${entry.border}`;
      this.#line = null;
    }
    this.reveal();
  }

  /** The player has answered, so what comes next is where their reading goes on. */
  markRead() {
    this.#unread = null;
  }

  /** Scrolls to the end, but never past something unread. */
  reveal() {
    // A tool may submit hundreds of lines at once, and painting each reply would slow it down.
    const delay = this.#game.options.scripted ? SCRIPTED_SCROLL_MILLISECONDS : 0;
    clearTimeout(this.#scrollTimer);
    this.#scrollTimer = setTimeout(() => {
      this.#root.scrollTop = this.#unread ? this.#unread.offsetTop - 8 : this.#root.scrollHeight;
      this.#root.dispatchEvent(new Event("scroll"));
    }, delay);
  }

  /** @returns {boolean} Whether there is text below the window. */
  get hasMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.#root;
    return scrollHeight - scrollTop - clientHeight > 20;
  }

  /** @param {1 | -1} direction */
  turnPage(direction) {
    this.#root.scrollBy(0, 0.85 * direction * this.#root.clientHeight);
  }

  /** @returns {string} */
  get transcript() {
    let text = "";
    for (const entry of this.entries) {
      if (entry.kind === "text") text += this.#plain(entry.text);
      else if (entry.kind === "command") text += `\n> ${entry.text}\n`;
      else if (entry.kind === "screen") text += "\n";
    }
    return text.replace(/\n{3,}/g, "\n\n").replace(/^\n+/, "");
  }

  /** @param {string} text */
  #plain(text) {
    return [...text].map((character) => this.#game.graphics[character] ?? character).join("");
  }

  /** @param {HTMLElement} block */
  #addBlock(block) {
    this.#line = null;
    this.#unread ??= block;
    return this.#section.appendChild(block);
  }

  #endLine() {
    if (!this.#line) this.#addBlock(element("div", "blank")).append(element("br", ""));
    this.#line = null;
  }

  /**
   * @param {string} text
   * @param {string} classes
   */
  #print(text, classes) {
    // A line that starts in fixed pitch is a row of the original screen, and must fit the window.
    const line = (this.#line ??= this.#addBlock(element("div", classes.includes("fixed") ? "row" : "")));
    const run = line.appendChild(element("span", classes));
    text.split(GRAPHICS).forEach((piece, index) => {
      if (index % 2 === 0) return run.append(piece);
      const graphic = run.appendChild(element("span", "graphic", this.#plain(piece)));
      graphic.dataset.drawn = piece;
      graphic.setAttribute("aria-hidden", "true");
      line.classList.add("art");
    });
  }
}
