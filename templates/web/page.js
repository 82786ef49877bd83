// Starts the game, and wires up the page's controls.

import { GameConsole } from "./console.js";
import { toTap } from "./position.js";
import { readStored, writeStored } from "./store.js";

/** @import { Game } from "./types.js" */

/** A tape with many saved positions on it is still far smaller than this. */
const LARGEST_IMPORT = 1 << 20;
const PLACEHOLDERS = { key: "Press Enter to go on", pause: "…", line: "Type a command" };

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onClick(id, action) {
  byId(id, HTMLElement).addEventListener("click", action);
}

/**
 * @param {string} ending Follows the game's title in the file's name.
 * @param {BlobPart} content
 */
function download(ending, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: document.title + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Game} */
const game = JSON.parse(byId("game", HTMLScriptElement).text);
const logElement = byId("log", HTMLElement);
const form = byId("prompt", HTMLFormElement);
const input = byId("command", HTMLInputElement);
const menu = byId("menu", HTMLDialogElement);
const gameConsole = new GameConsole(document.title, game, {
  logElement,
  downloadTranscript,
  showWait(wait) {
    input.placeholder = PLACEHOLDERS[wait ?? "line"];
    byId("send", HTMLElement).textContent = wait ? "Go on" : "Enter";
    form.classList.toggle("waiting", wait === "key");
  },
});
const { log, session } = gameConsole;

function downloadTranscript() {
  download(".txt", log.transcript);
}

/** What Enter does on an empty line: it turns the page, or else ends a wait. */
function advance() {
  if (log.hasMore) log.turnPage(1);
  else if (gameConsole.isWaiting) gameConsole.goOn();
}

function setUpCommandLine() {
  const { commands } = gameConsole;
  let recalled = commands.length;
  let draft = "";
  /** @param {1 | -1} direction */
  const recall = (direction) => {
    if (recalled === commands.length) draft = input.value;
    recalled = Math.max(0, Math.min(commands.length, recalled + direction));
    input.value = commands[recalled] ?? draft;
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const line = input.value;
    input.value = "";
    if (line === "") return advance();
    if (line !== commands.at(-1)) commands.push(line);
    recalled = commands.length;
    gameConsole.enter(line);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowUp") recall(-1);
    else if (event.key === "ArrowDown") recall(1);
    else if (event.key === "PageUp") log.turnPage(-1);
    else if (event.key === "PageDown") log.turnPage(1);
    else if (event.key === " " && input.value === "") advance();
    else return;
    event.preventDefault();
  });
  // Any other key ends a wait too, and is kept, since it may be the start of a command.
  input.addEventListener("input", () => gameConsole.isWaiting && !log.hasMore && gameConsole.goOn());
  logElement.addEventListener("click", () => {
    if (!getSelection()?.isCollapsed) return;
    if (gameConsole.isWaiting) advance();
    if (matchMedia("(pointer: fine)").matches) input.focus();
  });
  onClick("recall", () => recall(-1));
  onClick("more", advance);
  onClick("undo", () => gameConsole.enter("#undo"));
  // A button that took the focus would close a phone's keyboard.
  for (const button of document.querySelectorAll("body > :not(dialog) button")) {
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }
}

function setUpMenu() {
  const file = byId("file", HTMLInputElement);
  onClick("open-menu", () => {
    byId("export-save", HTMLButtonElement).disabled = !session.findSave("");
    menu.showModal();
  });
  menu.addEventListener("click", ({ target }) => {
    if (target !== menu && !(target instanceof HTMLButtonElement)) return;
    menu.close();
    if (target instanceof HTMLButtonElement && target.value) gameConsole.enter(target.value);
  });
  menu.addEventListener("close", () => matchMedia("(pointer: fine)").matches && input.focus());
  onClick("transcript", downloadTranscript);
  onClick("export", () => download(".sav.tap", Uint8Array.from(toTap(session.position))));
  onClick("export-save", () => download(".sav.tap", Uint8Array.from(session.findSave("") ?? [])));
  onClick("import", () => file.click());
  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    const bytes = chosen.size > LARGEST_IMPORT ? [] : new Uint8Array(await chosen.arrayBuffer());
    file.value = "";
    gameConsole.import([...bytes]);
  });
}

function setUpLook() {
  byId("title", HTMLElement).textContent = document.title;
  document.body.style.setProperty("--columns", String(game.columns));
  document.body.classList.toggle("keeps-rows", game.options.keepsRows);
  game.fonts.forEach((address, index) => {
    const font = new FontFace(`game${index}`, `url(${address})`);
    document.fonts.add(font);
    font.load().then(() => log.reveal());
  });

  const plain = byId("plain", HTMLButtonElement);
  /** @param {boolean} isPlain */
  const setPlain = (isPlain) => {
    plain.setAttribute("aria-pressed", String(isPlain));
    document.body.classList.toggle("plain", isPlain);
    log.reveal();
  };
  setPlain(readStored("plain") ?? matchMedia("(prefers-contrast: more)").matches);
  onClick("plain", () => {
    const isPlain = !document.body.classList.contains("plain");
    setPlain(isPlain);
    writeStored("plain", isPlain);
  });

  logElement.addEventListener("scroll", () => (byId("more", HTMLElement).hidden = !log.hasMore));
  // Safari lays its keyboard over the page, and only the visual viewport shrinks.
  visualViewport?.addEventListener("resize", () => {
    if (visualViewport?.scale !== 1) return;
    document.body.style.height = `${visualViewport.height}px`;
    scrollTo(0, 0);
    log.reveal();
  });
}

setUpCommandLine();
setUpMenu();
setUpLook();
addEventListener("pagehide", () => gameConsole.store());
document.addEventListener("visibilitychange", () => gameConsole.store());
