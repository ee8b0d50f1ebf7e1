// The emulated box's files, the page's switches and the workbench's texts, in local storage.

import { settings } from "./dom.js";

const FOLDER = "gridbox/";
/** Outside the folder, so that the box does not take them for its own. */
const WORKBENCH_KEYS = "gridbox-workbench/";
const SWITCH_KEYS = `gridbox-${settings.role}/`;
const SAVE = "state.json";

/** The save as this tab last read or wrote it. */
let known = /** @type {string | undefined} */ (undefined);

/** @type {Record<string, string>} In case storage is blocked. */
const switches = {};

/** Null if the browser blocks storage. */
export function loadFiles() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(FOLDER));
    /** @type {Files} */
    const files = {};
    for (const name of names) files[name.slice(FOLDER.length)] = localStorage[name];
    known = files[SAVE];
    return files;
  } catch {
    return null;
  }
}

/** Whether another tab has written a save that this one has not seen. */
export function isOvertaken() {
  try {
    return (localStorage[FOLDER + SAVE] ?? known) !== known;
  } catch {
    return false;
  }
}

/**
 * False if storage is blocked or full, in which case the last save stays whole.
 * @param {Files} files
 */
export function storeFiles({ [SAVE]: save, ...setAside }) {
  try {
    // A save that was set aside must be safe before anything takes its place.
    for (const [name, text] of Object.entries(setAside)) localStorage.setItem(FOLDER + name, text);
    if (save === undefined) localStorage.removeItem(FOLDER + SAVE);
    else localStorage.setItem(FOLDER + SAVE, save);
    known = save;
    return true;
  } catch {
    return false;
  }
}

/**
 * One of the workbench's texts, or null.
 * @param {string} name
 */
export function kept(name) {
  try {
    return localStorage.getItem(WORKBENCH_KEYS + name);
  } catch {
    return null;
  }
}

/**
 * False if storage is blocked or full.
 * @param {string} name
 * @param {string} text
 */
export function keep(name, text) {
  try {
    localStorage.setItem(WORKBENCH_KEYS + name, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * How a served page's own switch was last set, if ever.
 * @param {"sound" | "language"} name
 */
export function chosen(name) {
  try {
    return switches[name] ?? localStorage.getItem(SWITCH_KEYS + name);
  } catch {
    return null;
  }
}

/**
 * @param {"sound" | "language"} name
 * @param {string} value
 */
export function choose(name, value) {
  switches[name] = value;
  try {
    localStorage.setItem(SWITCH_KEYS + name, value);
  } catch {}
}
