// gridbox.html, opened from the disk with no network.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FILE, launch, Visitor } from "./harness.js";

const START_MORPION = "8 5 5 55 55 #";

const browser = await launch();
after(() => browser.close());

/** `prepare` runs in the page before its script. */
async function visit(t, options = {}, prepare = () => {}) {
  const viewport = { width: 320, height: 568 };
  const context = await browser.newContext({ offline: true, viewport, ...options });
  await context.addInitScript(prepare);
  const visitor = await Visitor.open(context, FILE);
  t.after(async () => {
    await context.close();
    assert.deepEqual(visitor.faults, []);
  });
  return visitor;
}

test("a game of Morpion and its score outlast reloads", async (t) => {
  const visitor = await visit(t);
  await visitor.press(`${START_MORPION} 5 85`, /step 3/);
  await visitor.page.reload();
  await visitor.sees(/Resume/);
  await visitor.press("5 C125 C225 C135", /Player 1 won/);
  await visitor.page.reload();
  await visitor.sees(/Battleship/);
  await visitor.press("888 5", /Won 1 of 1/);
});

test("a name is typed with its accents, and the keyboard then plays, on AZERTY too", async (t) => {
  const visitor = await visit(t);
  const { keyboard } = visitor.page;
  await visitor.touch("Morpion", "Two people", "New name");
  await visitor.page.waitForTimeout(600);
  await keyboard.type("Anaïs 5");
  await keyboard.press("Enter");
  await visitor.press("5 55 #", /Anaïs 5.*R1C1/);
  await keyboard.press("Tab");
  await visitor.page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) {
      dispatchEvent(new KeyboardEvent(type, { key: "_", code: "Digit8" }));
    }
  });
  await visitor.sees(/R2C1/);
  await keyboard.press("Enter");
  await visitor.page.getByRole("img", { name: "2-1 X" }).waitFor();
  await keyboard.press("a");
  await visitor.page.locator("#text").getByText("A full grid is a draw.").waitFor();
});

test("the language and the sound are switched on the page, and remembered", async (t) => {
  const visitor = await visit(t);
  const { page } = visitor;
  await visitor.key("Sound").click();
  await page.getByLabel("Language").selectOption("ro");
  await visitor.reads("Acasă");
  await page.waitForFunction(() => /"ro"/.test(localStorage["gridbox/state.json"]));
  await page.reload();
  await page.getByRole("button", { name: "Sunet", pressed: false }).waitFor();
});

test("with scripts off, the page says what to do", async (t) => {
  const context = await browser.newContext({ javaScriptEnabled: false });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(FILE);
  assert.ok(await page.getByText("Open it in a browser").isVisible());
  assert.ok(await page.locator("main").isHidden());
});

test("in calm mode a miss is a still ring", async (t) => {
  const visitor = await visit(t);
  await visitor.touch("Settings", "Calm mode", "On", "Back", "Battleship", "Robot: Easy", /^Play$/);
  const rings = visitor.page.locator('#matrix [data-led="o"]');
  const free = visitor.page.locator("#charts button:not(.cursor)");
  while (!(await rings.count())) await visitor.touch(free);
});

test("the hard computer wins, with sound", async (t) => {
  const visitor = await visit(t, {}, () => {
    const set = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (pitch, time) {
      window.pitch = pitch;
      return set.call(this, pitch, time);
    };
  });
  await visitor.page.keyboard.press("Shift");
  await visitor.press("8 5 8885 # 5", /Player 1.*step 3/);
  await visitor.press("C125", /Player 1.*step 5/);
  await visitor.press("C335", /Robot won/);
  await visitor.page.waitForFunction(() => window.pitch > 0);
});

test("touch, the mouse and the keyboard work in French, and a held key repeats", async (t) => {
  const visitor = await visit(t, { locale: "fr-FR", hasTouch: true });
  const { page } = visitor;
  assert.equal(await page.locator("html").getAttribute("lang"), "fr");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await visitor.key("5").tap();
  await visitor.sees(/5:OK/);
  await visitor.key("*").click();
  await visitor.sees(/5:jouer/);
  await page.keyboard.down("ArrowDown");
  await visitor.sees(/Scores/);
});

test("with reduced motion the cursor is a steady shape, and the matrix has words", async (t) => {
  const visitor = await visit(t, { reducedMotion: "reduce" });
  await visitor.press(START_MORPION, /R1C1/);
  await visitor.page.getByRole("img", { name: /Row \d: cursor \d/ }).waitFor();
  await visitor.page.locator('#matrix [data-led="@"]').first().waitFor();
});

for (const [state, prepare] of Object.entries({
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => null.blocked }),
  full: () => {
    for (let size = 1 << 22; size; size >>= 1) {
      try {
        for (;;) localStorage.setItem(localStorage.length, "x".repeat(size));
      } catch {}
    }
  },
})) {
  test(`with storage ${state}, play goes on and the page says so`, async (t) => {
    const visitor = await visit(t, {}, prepare);
    await visitor.press(`${START_MORPION} 5`, /step 2/);
    await visitor.isTold("cannot save");
  });
}

test("a second tab leaves the first in its game, and neither loses a move", async (t) => {
  const first = await visit(t);
  await first.press(`${START_MORPION} 5`, /step 2/);
  const second = await Visitor.open(first.page.context(), FILE);
  await second.touch("Home", "Dominoes", "Robot: Easy", /^Play$/);
  await first.isTold("another tab");
  await first.press("C335", /step 3/);
  await second.isTold("another tab");
  await second.reads("Your turn");
  await second.touch("Pause", "Home", "Morpion", "Resume");
  await second.touch(second.key("1-2"));
  await first.sees(/step 4/);
});

test("two tabs that save at one instant keep both changes", async (t) => {
  const first = await visit(t);
  await first.press(`${START_MORPION} 5`, /step 2/);
  const second = await Visitor.open(first.page.context(), FILE);
  await second.touch("Home", "Scores");
  // Each page is held until the same moment, so that neither hears of the other's save in time.
  const clickAndHold = async ([selectors, until]) => {
    for (const selector of selectors) document.querySelector(selector).click();
    await null;
    while (Date.now() < until);
  };
  const keys = [..."C335"].map((key) => `button[aria-label="${key}"]`);
  const until = Date.now() + 2000;
  await Promise.all([
    first.page.evaluate(clickAndHold, [keys, until]),
    second.page.evaluate(clickAndHold, [["#sound"], until]),
  ]);
  const hasBoth = () => {
    const { settings, games } = JSON.parse(localStorage["gridbox/state.json"]);
    return settings.muted && games[0].moves.length === 2;
  };
  for (const { page } of [first, second]) {
    await page.waitForFunction(hasBoth);
    await page.getByRole("button", { name: "Sound", pressed: false }).waitFor();
  }
  await first.sees(/step 3/);
  await second.reads("Scores");
});
