// The browsing page and the index, in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { openTab, quillsmith, write } from "./browser.mjs";

const numbers = (count) => Array.from({ length: count }, (_, number) => number);
const SIDE = 8;
const exits = (room) =>
  [["E", 1, room % SIDE < SIDE - 1], ["W", -1, room % SIDE > 0], ["S", SIDE, room < SIDE * (SIDE - 1)]]
    .filter(([, , exists]) => exists)
    .map(([word, step]) => `${word} ${room + step}`);
const source = write(
  "maze.sce",
  `/CTL\ndialect patch\n/VOC\nS 2\nE 3\nW 4\nJUMP 20\n/LTX
${numbers(SIDE * SIDE).map((room) => `/${room}\nA hall, number ${room}.`).join("\n")}\n/CON
${numbers(SIDE * SIDE).map((room) => `/${room} ${exits(room).join(" ")}`).join("\n")}\n/PRO 0
${numbers(30).map((room) => `JUMP _ AT ${room} ZERO 11 GOTO 63 DESC`).join("\n")}
/FNT\n/65\n${"#.#.#.#.\n".repeat(8)}`,
);
write("cell.sce", "/LTX\n/0\nA cell.\n");
quillsmith(["convert", ".", "--to", "html,web", "-o", "site"]);
const address = (name) => pathToFileURL(source.replace(/maze.sce$/, `site/${name}`)).href;

async function open(t, name, width = 1000) {
  const page = await openTab(t, { viewport: { width, height: 700 } });
  await page.goto(address("maze.html") + name);
  return page;
}

/** Whether the element is what shows at its own top left corner. */
const shows = (element) => {
  const { left, top } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + 8, top + 4));
};

test("the map zooms by button and by key, and is dragged without following a link", async (t) => {
  const page = await open(t, "");
  const width = async () => (await page.locator(".sheet > svg").boundingBox()).width;
  await page.getByRole("button", { name: "Whole map" }).click();
  const whole = await width();
  assert.ok(whole <= 1000);
  await page.locator(".sheet").press("+");
  assert.ok((await width()) > whole * 1.2);

  await page.goto(address("maze.html") + "#map-0");
  await page.waitForSelector("#map-1.lit");
  await page.locator("#map-2").hover();
  const before = await page.locator("#map-2").boundingBox();
  await page.mouse.down();
  await page.mouse.move(before.x - 100, before.y + 20, { steps: 4 });
  await page.mouse.up();
  assert.ok((await page.locator("#map-2").boundingBox()).x < before.x - 100);
  assert.match(page.url(), /#map-0$/);
});

test("the target of a link shows, at any width", async (t) => {
  for (const width of [280, 720]) {
    const page = await open(t, "#response-12", width);
    await page.evaluate(() => document.fonts.ready);
    assert.ok(await page.locator("#response-12").evaluate(shows), `on loading at ${width}`);
    for (const id of ["response-3", "room-40", "map-63", "response-29"]) {
      await page.goto(address("maze.html") + `#${id}`);
      await page.waitForFunction(`(${shows})(document.getElementById("${id}"))`, null, { timeout: 10000 });
    }
  }
});

test("texts are in the game's font until plain letters are chosen", async (t) => {
  const page = await open(t, "");
  const font = () => page.locator(".screen").first().evaluate((text) => getComputedStyle(text).fontFamily);
  assert.match(await font(), /^game-1/);
  assert.equal(await page.evaluate(async () => (await document.fonts.load("8px game-1")).length), 1);
  await page.getByLabel("plain letters").check();
  assert.doesNotMatch(await font(), /game/);
});

test("links lead from a page to the index, and from there to the game", async (t) => {
  const page = await open(t, "");
  await page.getByRole("link", { name: "All games" }).click();
  await page.getByRole("link", { name: "Play" }).first().click();
  await page.getByRole("log").getByText("A cell.").waitFor();
});
