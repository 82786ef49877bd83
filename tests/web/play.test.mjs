// The play page, in Chromium, as a player uses it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import * as web from "./browser.mjs";

const { build, choose, logOf, openTab, project, quillsmith, stateOf, type } = web;
const SKERRY = project("corpus/skerry-light.sce");
const skerryPage = build(SKERRY);
const HOSTILE = "</script><!--<script>alert(1)</script><img src=x onerror=alert(1)> &amp;";
const smallPage = build(
  web.write(
    "<b>&.sce",
    `/CTL\ndialect c\n/VOC\nREAD 20\nWAIT 21\nDIE 22\n/MTX\n/1\n${HOSTILE}\n/0\nAfterwards.\n` +
      "/LTX\n/0\nA cell.\n/OTX\n/0\na lamp\n/OBJ\n/0 0\n/PRO response\n" +
      "READ _ MESSAGE 1 DONE\nWAIT _ ANYKEY MESSAGE 0 DONE\nDIE _ END\n",
  ),
);

async function open(t, address, options) {
  const page = await openTab(t, options);
  await page.goto(address);
  return page;
}

test("every game of the corpus plays as it does in the terminal", async (t) => {
  const page = await openTab(t);
  const names = readdirSync(project("corpus"), { recursive: true }).filter((name) => name.endsWith(".sce"));
  assert.ok(names.length >= 12);
  const words = (text) => text.match(/[A-Za-z0-9]+/g);
  for (const game of names.map((name) => project(`corpus/${name}`))) {
    const script = readFileSync(game.replace(/sce$/, "commands"), "utf8").split("\n");
    const lines = script.filter((line) => /^(\w|#roll)/.test(line)).flatMap((line) => [line, "#state"]);
    lines.splice(4, 0, "#undo", "#save", "? gét  lämp", "#restore", "#roll 0", "#what", "#state");
    await page.goto(build(game, "--scripted", "50"));
    const played = quillsmith(["play", game, "--scripted", "50"], lines.join("\n"));
    assert.deepEqual(words(await type(page, ...lines)), words(played), game);
  }
});

test("a reload goes on with the log, the moves to undo and the earlier commands", async (t) => {
  const page = await open(t, skerryPage);
  await type(page, "", "get rope");
  const earlier = await stateOf(page);
  await type(page, "w");
  const [later, log] = [await stateOf(page), await logOf(page)];
  assert.notEqual(earlier, later);

  await page.reload();
  assert.equal(await logOf(page), log);
  await page.getByRole("textbox", { name: "Command" }).press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.getByRole("textbox").inputValue(), "w");
  assert.equal(await stateOf(page), later);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await stateOf(page), earlier);
  const transcript = String(await web.download(page, "Download transcript"));
  assert.match(transcript, /\n> w\n\nThe boathouse\n/);
});

test("SAVE outlasts a restart and a reload, and named saves are kept apart", async (t) => {
  const page = await open(t, skerryPage);
  assert.match(await type(page, "load"), /no saved position was found/);
  assert.match(await type(page, "w", "get lantern", "save"), /Saved in this browser/);
  await type(page, "e", "#save beach");
  const named = await stateOf(page);
  await choose(page, "Restart");
  await page.reload();
  assert.match(await type(page, "load", "i"), /\ni\s+.*\s+a storm lantern/);
  await type(page, "#restore beach");
  assert.equal(await stateOf(page), named);
});

test("positions pass to and from the terminal player, and bad files change nothing", async (t) => {
  const page = await open(t, skerryPage);
  const played = web.lastState(quillsmith(["play", SKERRY], "w\nget oilskin\n#state\n#save in.tap\n"));
  const good = web.read("in.tap");
  const start = await stateOf(page);
  for (const [bytes, cause] of [
    [good.subarray(0, 100), /cut off/],
    [good.map((byte, at) => (at === 9 ? byte ^ 1 : byte)), /check byte/],
    [Buffer.from("hello"), /not a saved position/],
  ]) {
    assert.match(await web.upload(page, bytes), cause);
  }
  assert.equal(await stateOf(page), start);
  assert.match(await type(page, "#undo"), /no move to undo/);

  assert.match(await web.upload(page, good), /The boathouse/);
  assert.equal(await stateOf(page), played);
  assert.deepEqual(await web.download(page, "Export position"), good);
  await page.goto(smallPage);
  assert.match(await web.upload(page, good), /from another game/);
});

test("a game's text, its title and typed lines stay text", async (t) => {
  const page = await open(t, smallPage);
  const log = await type(page, "read", "<img src=y>");
  assert.ok(log.replace(/\s/g, "").includes(HOSTILE.replace(/\s/g, "")), log);
  assert.ok(log.includes("<img src=y>"));
  assert.match(await page.getByRole("heading", { level: 1 }).innerText(), /<b>&/i);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("the keyboard alone gets past a wait, through the menu and back from the end", async (t) => {
  const page = await open(t, smallPage);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole("textbox").focus();
  await page.keyboard.type("wait\n");
  assert.doesNotMatch(await logOf(page), /Afterwards/);
  await press("Space");
  assert.match(await logOf(page), /Afterwards/);
  await press("Shift+Tab", "Shift+Tab", "Enter", "Enter");
  assert.match(await logOf(page), /\[Saved\.\]/);
  await page.waitForFunction(() => document.activeElement.name === "command");

  await page.keyboard.type("die\nn\n");
  await page.reload();
  assert.match(await type(page, "wait"), /wait\n\[The game has ended/);
  assert.match(await type(page, "#undo", "y"), /undone[^]*A cell/);
});

test("a phone shows the picture, the font and the command line, and remembers plain text", async (t) => {
  const phone = { viewport: { width: 360, height: 320 }, isMobile: true, hasTouch: true };
  const page = await open(t, build(project("corpus/interpreters/patch.sce")), phone);
  await type(page, "font", "look", "i");
  const look = () =>
    page.evaluate(async () => {
      const log = document.querySelector("[role=log]");
      const style = getComputedStyle([...log.querySelectorAll("span")].at(-1));
      return {
        font: style.fontFamily.split(",")[0],
        paper: getComputedStyle(log).backgroundColor,
        fonts: (await Promise.all([...document.fonts].map((font) => font.loaded))).length,
        picture: log.querySelector("img").naturalWidth,
        fits: document.documentElement.scrollWidth <= 360 && log.scrollWidth <= log.clientWidth,
      };
    });
  const own = { font: "game1", paper: "rgb(215, 215, 215)", fonts: 2, picture: 256, fits: true };
  assert.deepEqual(await look(), own);
  const box = await page.getByRole("textbox").boundingBox();
  assert.ok(box.y + box.height <= 320);

  await page.getByRole("button", { name: "Plain text" }).tap();
  await page.reload();
  assert.deepEqual(await look(), { ...own, font: "system-ui", paper: "rgb(255, 253, 248)" });
});

test("a browser that stores nothing still plays and saves, and says so", async (t) => {
  const page = await openTab(t);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await page.goto(skerryPage);
  assert.match(await type(page, "w", "#save"), /only until this page is closed/);
  const saved = await stateOf(page);
  await type(page, "e", "#restore");
  assert.equal(await stateOf(page), saved);
  await page.getByText("will not store the game").waitFor();
});
