// The workbench of gridbox.html, with no network.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { FILE, launch, SKETCH, Visitor } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function visit(t, tab, options = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  const visitor = await Visitor.open(context, FILE);
  t.after(async () => {
    await context.close();
    assert.deepEqual(visitor.faults, []);
  });
  await openTab(visitor.page, tab);
  return visitor;
}

async function openTab(page, name) {
  if (!(await page.getByRole("tablist").isVisible())) await page.click("#workbench > summary");
  await page.getByRole("tab", { name }).click();
}

/** `files` has the text of each, by its name. */
function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, Object.entries(files));
}

async function run(visitor, verdict) {
  await visitor.page.click("#run");
  await visitor.page.locator("#verdict").getByText(verdict).waitFor();
}

test("on a phone the displays stay in view, and each fault shows and is undone", async (t) => {
  const visitor = await visit(t, "Faults", { viewport: { width: 320, height: 568 } });
  const { page } = visitor;
  await visitor.key("Unplug the LCD").click();
  await visitor.sees(/^\s*$/);
  await page.locator(".lcd-module").getByText("Unplugged").waitFor();
  await visitor.key("Plug the LCD back in").click();
  await visitor.sees(/Battleship/);
  await visitor.key("Lose a nibble").click();
  await visitor.sees(/^(?!.*Battleship)/);
  await visitor.sees(/Battleship/);
  await visitor.key("Cut the power").click();
  await visitor.isTold("The box is off");
  await visitor.key("Switch the power on").click();
  await visitor.sees(/Battleship/);
  const bench = await page.locator("#workbench").boundingBox();
  for (const part of ["#lcd", "#matrix", "#keypad"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= bench.y, part);
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("the buses tell what a key caused, and a reader keeps their place", async (t) => {
  const visitor = await visit(t, "Buses", { viewport: { width: 1000, height: 450 } });
  const { page } = visitor;
  // Were these to play, the menu would not be where the next key expects it.
  for (const key of ["8", "ArrowDown", "5"]) await page.keyboard.press(key);
  await visitor.press("8", /Morpion/);
  const group = page.locator(".group", { hasText: "Key 8" }).last();
  await group.getByText("Row 3 and column 2 are both low: key 8").waitFor();
  await group.locator(".lcd summary").click();
  await group.getByText("Get back in step").first().waitFor();
  const line = group.getByText('Write "Morpion').first();
  await line.evaluate((it) => it.scrollIntoView());
  const before = await line.boundingBox();
  await visitor.press("8", /Dominoes/);
  await page.locator(".group").first().getByText('Write "3"').waitFor({ state: "attached" });
  assert.ok(Math.abs((await line.boundingBox()).y - before.y) < 1);
});

test("the editor marks the line that failed, stops a run, and keeps its text", async (t) => {
  const visitor = await visit(t, "Scénario", { locale: "fr-FR" });
  const { page } = visitor;
  await run(visitor, "Réussi");
  const text = 'expect lcd "Bataille"\n\nexpect lcd "Chess"';
  await page.fill("#scenario", text);
  assert.equal(await page.getByText("Réussi").count(), 0);
  await run(visitor, "Échec");
  assert.deepEqual(await page.locator("#numbers .failed").allTextContents(), ["3"]);

  await drop(page, { "long.scenario": "\ufeffrepeat 9999\r\npress 8\r\nwait 50s\r\nend" });
  await visitor.key("Texte précédent").waitFor();
  await run(visitor, "En cours");
  await page.getByText(/ligne \d, \d+ %/).waitFor();
  await run(visitor, "Arrêté");
  await visitor.key("Texte précédent").click();

  await page.reload();
  await openTab(page, "Scénario");
  await page.getByText("Toutes les étapes").click();
  await visitor.key("power cut").click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(readFileSync(await download.path(), "utf8"), `${text}\npower cut`);
});

test("every text that a file replaces comes back, after a reload too", async (t) => {
  const visitor = await visit(t, "Scenario", { viewport: { width: 390, height: 660 } });
  const { page } = visitor;
  await page.fill("#scenario", "press 1");
  for (const text of ["press 2", "press 3"]) {
    await drop(page, { "a.scenario": text });
    await page.waitForFunction((it) => document.getElementById("scenario").value === it, text);
  }
  await page.reload();
  await openTab(page, "Scenario");
  for (const text of ["press 2", "press 1", "press 3"]) {
    await visitor.key("Earlier text").click();
    assert.equal(await page.inputValue("#scenario"), text);
  }
  await page.getByText("Every step").click();
  const isInView = () => document.querySelector("dl").getBoundingClientRect().bottom < 661;
  await page.waitForFunction(isInView);
});

test("a recorded game passes", async (t) => {
  const visitor = await visit(t, "Scenario");
  await visitor.key("Record").click();
  await visitor.key("Stop recording").waitFor();
  await visitor.press("8 5 8885 # 5", /Player 1.*step 3/);
  await visitor.key("Stop recording").click();
  await run(visitor, "Passed");
  assert.match(await visitor.page.inputValue("#scenario"), /computer answers.*step 3/s);
});

test("a sketch is chosen, wired, talked to and recorded, and the games come back", async (t) => {
  const visitor = await visit(t, "Sketch");
  const { page } = visitor;
  await drop(page, { "lock.ino": "void setup() {}\nvoid loop() {}" });
  await visitor.isTold("lock.ino is source code");
  const choosing = page.waitForEvent("filechooser");
  await visitor.key("Choose a sketch").click();
  await (await choosing).setFiles(SKETCH);
  await page.getByRole("heading", { name: "pupil.hex" }).waitFor();
  await drop(page, { "wide.toml": '[lcd]\nsize = "20x4"' });
  await visitor.sees(/^( {20}\n?){4}$/);
  await page.getByText("Wiring", { exact: true }).click();
  await page.getByLabel("Keypad rows").fill("D99");
  await visitor.key("Apply").click();
  await visitor.isTold("D99 is no pin");
  await page.getByLabel("Keypad rows").fill("6, 7, 5, 8");
  await visitor.key("Apply").click();

  await openTab(page, "Scenario");
  await visitor.key("Record").click();
  await openTab(page, "Sketch");
  await page.getByRole("textbox", { name: "Serial" }).fill("z");
  await page.keyboard.press("Enter");
  await page.getByRole("log").getByText("z").waitFor();
  await visitor.press("12", /Hello.*\n45/);
  await openTab(page, "Scenario");
  await page.waitForFunction(() => document.getElementById("scenario").value.includes('"45"'));
  await visitor.key("Stop recording").click();
  await run(visitor, "Passed");

  await openTab(page, "Sketch");
  await visitor.key("Back to the games").click();
  await visitor.sees(/Battleship/);
});
