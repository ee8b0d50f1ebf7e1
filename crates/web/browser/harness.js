// Chromium, a server, and a person's hands and eyes. Everything waits on conditions, not on time.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = new URL("../../../", import.meta.url);
export const PROGRAM = process.env.GRIDBOX ?? fileURLToPath(new URL("target/debug/gridbox", ROOT));
export const FILE = new URL("target/dist/gridbox.html", ROOT).href;
export const PATIENCE_MS = 60_000;
/** It waits for a letter on Serial, and then greets. */
export const SKETCH = fileURLToPath(new URL("crates/bench/tests/pupil/pupil.hex", ROOT));
/** On a screen that is newer than this, a press may be dropped as meant for the one before. */
export const READING_MS = 600;

export function launch() {
  const found = () => execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** `gridbox --mock web` on a free port, with a home folder and these English phrases of its own. */
export async function serve(phrases = "") {
  const home = mkdtempSync(join(tmpdir(), "gridbox-"));
  const config = join(home, "gridbox.toml");
  writeFileSync(config, "[buzzer]\npin = 18\n");
  mkdirSync(join(home, "locales"));
  writeFileSync(join(home, "locales/en.ftl"), phrases);
  const own = ["--config", config, "--state-dir", home, "--seed", "1", "--lang", "en"];
  const links = {};
  let server;
  const start = async (address, ...flags) => {
    server = spawn(PROGRAM, [...own, "--mock", "web", "--listen", address, ...flags], {
      env: { ...process.env, GRIDBOX_LOG: "warn" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(server.stdout)) {
      if (!line) break;
      const [role, link] = line.split(/ +/);
      links[role] = link;
    }
  };
  const end = async () => server.kill() && once(server, "exit");
  const restart = async (...flags) => {
    await end();
    await start(new URL(links.panel).host, ...flags);
  };
  const stop = async () => {
    await end();
    rmSync(home, { recursive: true, force: true });
  };
  await start("127.0.0.1:0");
  return { links, restart, stop };
}

/** Somebody at one page. */
export class Visitor {
  /** The page's errors, and its requests to anywhere else. */
  faults = [];
  /** All that its WebSockets have received, a line for each message. */
  received = "";

  static async open(context, link) {
    const visitor = new Visitor();
    const page = await context.newPage();
    visitor.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => visitor.faults.push(error));
    page.on("request", (request) => {
      const url = request.url();
      if (url !== link && !url.startsWith("blob:")) visitor.faults.push(url);
    });
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => {
        visitor.received += `${payload}\n`;
      });
    });
    await page.goto(link);
    await visitor.sees(/\w/);
    return visitor;
  }

  key(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Taps what has this name on the sheet, or the first that a locator finds. */
  async touch(...targets) {
    const { page } = this;
    const sheet = page.locator("#sheet");
    const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
    for (const name of targets) {
      const target = (name.first ? name : sheet.getByRole("button", { name })).first();
      const before = await target.waitFor().then(() => sheet.innerHTML());
      const hasChanged = (html) => document.getElementById("sheet").innerHTML !== html;
      // On a busy machine the box's clock falls behind, and a tap may still be too early.
      for (let tries = 0; !(await page.evaluate(hasChanged, before)) || !tries; tries++) {
        if (tries > 20) throw new Error(`a tap on ${name} does nothing`);
        if (!tries) await page.waitForTimeout(READING_MS);
        await (hasTouch ? target.tap() : target.click());
        await page.waitForFunction(hasChanged, before, { timeout: 3000 }).catch(() => {});
      }
    }
  }

  heading() {
    return this.page.locator("#heading").textContent();
  }

  /** Waits for the sheet's heading to match. */
  async reads(pattern) {
    await this.page.locator("#heading").getByText(pattern).waitFor();
  }

  /** Clicks as a screen reader does, so that no key is held however busy the machine is. */
  async press(keys, outcome) {
    const click = (names) => {
      for (const name of names) document.querySelector(`button[aria-label="${name}"]`).click();
    };
    await this.page.evaluate(click, keys.replaceAll(" ", ""));
    await this.sees(outcome);
  }

  lcd() {
    return this.page.getByRole("status").textContent();
  }

  /** Waits for the LCD to match. */
  async sees(pattern) {
    const matching = (source) => {
      return new RegExp(source, "s").test(document.querySelector("[role=status]").textContent);
    };
    const found = this.page.waitForFunction(matching, pattern.source, { polling: 10 });
    await found.catch(async () => {
      throw new Error(`the LCD never showed ${pattern}, but\n${await this.lcd()}`);
    });
  }

  async isTold(words) {
    await this.page.getByRole("alert").getByText(words).waitFor();
  }
}
