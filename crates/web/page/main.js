// Joins the kit on the page to a box: its own, or a live one.

import { buildDisplays, drawDisplays } from "./displays.js";
import { byId, settings } from "./dom.js";
import { runEmulated } from "./emulated.js";
import { buildKeypad } from "./keypad.js";
import { joinLive } from "./live.js";
import { buildSheet, drawSheet, tapText } from "./sheet.js";
import { buildSound, showSound, sound } from "./sound.js";
import { choose, chosen } from "./storage.js";
import { buildLanguages, label, notify, preferredLanguage, speak } from "./words.js";

const ROLES = {
  panel: "page-role-panel",
  player1: "page-role-player1",
  player2: "page-role-player2",
  watch: "page-role-watch",
};
const isPhone = settings.role?.startsWith("player");

/** @param {View} view */
function showView(view) {
  speak(view.language);
  drawDisplays(view);
  drawSheet(view);
  showSound(view.is_muted);
  sound(view.pitch);
}

/** The box does not store a phone's language, so the phone says it on each arrival. */
function arrive() {
  const language = isPhone && chosen("language");
  if (language) tapText(`:language ${language}`);
}

async function main() {
  const { role } = settings;
  buildLanguages((code) => {
    if (isPhone) choose("language", code);
    tapText(`:language ${code}`);
  });
  speak(preferredLanguage());
  if (role) {
    document.body.dataset.role = role;
    document.title += ` · ${label(byId("role"), ROLES[role]).textContent}`;
  }
  buildDisplays();
  buildSound();
  const box = role ? Promise.resolve(joinLive(showView, arrive)) : runEmulated(showView);
  buildSheet(async (tap) => (await box).tap(tap));
  if (role === "watch") byId("keypad").remove();
  else buildKeypad(async (key, isDown) => (await box).finger(key, isDown));
  await box;
}

main().catch((error) => {
  notify("page-broken");
  throw error;
});
