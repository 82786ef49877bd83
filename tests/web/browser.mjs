// Builds pages with the program that QUILLSMITH names, and opens them in the Chromium on the path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const project = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

const { chromium } = createRequire(project(".ci/web/package.json"))("playwright-core");
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), "quillsmith-"));
let pagesBuilt = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function quillsmith(args, input = "") {
  const program = process.env.QUILLSMITH ?? project("target/debug/quillsmith");
  return execFileSync(program, args, { input, cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const read = (name) => readFileSync(join(folder, name));

/** Gives the address of a game's page. */
export function build(game, ...options) {
  const name = `${pagesBuilt++}.play.html`;
  quillsmith(["convert", game, "--to", "web", "-o", name, ...options]);
  return pathToFileURL(join(folder, name)).href;
}

/** Opens a tab with empty storage. The test fails if the page reports an error or fetches anything. */
export async function openTab(test, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

export const logOf = (page) => page.getByRole("log").innerText();

/** Submits lines, and gives the log. */
export async function type(page, ...lines) {
  await page.locator("input[name=command]").evaluate((input, lines) => {
    for (const line of lines) {
      input.value = line;
      input.form.requestSubmit();
    }
  }, lines);
  return logOf(page);
}

export const lastState = (text) => text.match(/\[state .*\]/g).at(-1);

export const stateOf = async (page) => lastState(await type(page, "#state"));

export async function choose(page, name) {
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name, exact: true }).click();
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), choose(page, name)]);
  return readFileSync(await file.path());
}

/** Imports a file, and gives what that adds to the log. */
export async function upload(page, buffer) {
  const before = await logOf(page);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Import position")]);
  await chooser.setFiles({ name: "position.tap", mimeType: "application/octet-stream", buffer });
  await page.waitForFunction((before) => document.querySelector("[role=log]").innerText !== before, before);
  return (await logOf(page)).slice(before.length);
}
