// The lobby, two phones and a projector, through a lost connection and a restart.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { after, describe, test } from "node:test";
import { assertKnowsNoMore, layTiles } from "./games.js";
import { launch, serve, Visitor } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

const browser = await launch();
after(() => browser.close());

/** Stands between a page and its link, as a network that can be cut, or a proxy with a folder. */
async function network(t, link, folder = "") {
  const target = new URL(link);
  const sockets = new Set();
  let isUp = true;
  const relay = createServer((near) => {
    if (!isUp) return near.destroy();
    const far = connect(Number(target.port), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on("error", () => near.destroy()));
    near.once("data", (request) => {
      far.write(String(request).replace(` ${folder}/`, " /"));
      near.pipe(far).pipe(near);
    });
  });
  await once(relay.listen(0, target.hostname), "listening");
  t.after(() => relay.close());
  const cut = () => {
    isUp = false;
    for (const socket of sockets) socket.destroy();
  };
  const mend = () => {
    isUp = true;
  };
  const front = `127.0.0.1:${relay.address().port}${folder}`;
  return { link: link.replace(target.host, front), cut, mend };
}

/** The others get their links from the lobby, and no page but that is ever sent a link. */
async function gather(t, folder) {
  const server = await serve();
  const all = [];
  const visit = async (link, device) => {
    all.push(await Visitor.open(await browser.newContext(device), link));
    return all.at(-1);
  };
  t.after(async () => {
    for (const { page } of all) await page.context().close();
    await server.stop();
    for (const visitor of all) assert.deepEqual(visitor.faults, []);
    for (const { received } of all.slice(1)) assert.doesNotMatch(received, /[\da-f]{32}/);
  });
  const front = folder ? (await network(t, server.links.panel, folder)).link : server.links.panel;
  const panel = await visit(front);
  const card = (name) => panel.page.locator("#lobby li").filter({ hasText: name });
  const linkOf = (name) => card(name).getByRole("link").getAttribute("href");
  const wifi = await network(t, await linkOf("Player 1"));
  await card("Player 1").getByText("Not joined").waitFor();
  const one = await visit(wifi.link, PHONE);
  const two = await visit(await linkOf("Player 2"), PHONE);
  const watch = await visit(await linkOf("Watching"));
  for (const name of ["Player 1", "Player 2", "Watching"]) {
    await card(name).getByText("Joined", { exact: true }).waitFor();
  }
  return { server, wifi, panel, one, two, watch };
}

const board = ({ page }) => page.locator("#charts").innerHTML();

/** Whoever holds a phone that has come back must ask for its secrets. */
async function uncover(player) {
  await player.page.getByRole("button", { name: "Look in secret" }).waitFor();
  assert.equal(await player.page.locator("#charts :is(.bar, .hand .tile)").count(), 0);
  await player.touch("Look in secret");
}

describe("on phones", { concurrency: 2 }, () => {
  test("a game outlasts a lost connection and a restart, and no hand goes astray", async (t) => {
    const { server, wifi, panel, one, two, watch } = await gather(t);
    await one.touch("Dominoes", "Two people", /^Player 1/);
    await two.touch(/^Player 2/, /^Play$/);
    await layTiles([one, two], watch, 2);
    assert.equal(await panel.page.locator("#lobby[open]").count(), 0);

    wifi.cut();
    await one.isTold("The link is lost");
    for (const { page } of [two, watch]) await page.getByText("Player 1 is away").first().waitFor();
    wifi.mend();
    await uncover(one);
    await layTiles([one, two], watch, 4);

    const before = await board(watch);
    await server.restart();
    for (const player of [one, two]) await uncover(player);
    await watch.page.getByRole("alert").getByText("lost").waitFor({ state: "hidden" });
    assert.equal(await board(watch), before);
    await layTiles([one, two], watch);
    for (const visitor of [panel, one, two, watch]) {
      await visitor.reads(await watch.heading());
      assertKnowsNoMore(visitor, visitor === one || visitor === two);
    }

    await two.touch("Play again");
    await watch.reads(/turn/);
  });

  test("a phone resumes its game, one with no seat is told so, and old links lapse", async (t) => {
    const { server, panel, one, two, watch } = await gather(t);
    await two.touch("Battleship", /easy/i, /^Play$/);
    await two.reads("Your turn");
    await one.page.locator("#lines").getByText("You have no seat").waitFor();
    await watch.reads("Player 2's turn");
    const before = await board(two);
    await two.touch("Pause", "Home");
    await panel.page.locator("#lobby[open]").waitFor();
    await two.touch("Battleship", "Resume");
    await uncover(two);
    assert.equal(await board(two), before);

    await server.restart();
    await uncover(two);
    assert.equal(await board(two), before);
    assert.match(two.received, /"bars":\[\[/);
    for (const other of [panel, one, watch]) assert.doesNotMatch(other.received, /"bars":\[\[/);

    await server.restart("--new-links");
    for (const visitor of [panel, one, two, watch]) await visitor.isTold("no longer works");
  });

  test("behind a proxy's folder, a phone keeps a language and a sound of its own", async (t) => {
    const { server, panel, one, two, watch } = await gather(t, "/games/box");
    assert.match(two.page.url(), /\/games\/box\/player2\//);
    const hears = ({ page }, name, pressed) =>
      page.getByRole("button", { name, pressed }).waitFor();
    await panel.touch("Settings", "Sound", "Off", "Back");
    await hears(one, "Sound", false);
    await one.key("Sound").tap();
    await one.page.getByLabel("Language").selectOption("fr");
    await one.reads("Accueil");

    await server.restart();
    await one.page.reload();
    await hears(one, "Son", true);
    await one.touch("Bataille", /facile/i, /^Jouer$/);
    await one.touch(one.page.locator("#charts button"));
    await watch.reads(/turn/);
    await hears(two, "Sound", false);
    while (!/"pitch":\d/.test(one.received)) await one.touch(one.page.locator("#charts button"));
  });
});
