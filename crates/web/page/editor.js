// The scenario's text: kept, numbered, opened, saved and recorded.

import { byId, make, settings } from "./dom.js";
import { keep, kept } from "./storage.js";
import { label } from "./words.js";

/** Of all the earlier texts but the latest, so that they leave room for the box's save. */
const MOST_EARLIER_LETTERS = 200_000;

/** @type {Link} */
let editorLink;
/** @type {() => void} */
let onEdit;
/** @type {((value: null) => void) | undefined} */
let onRecorded;
/** @type {number[]} */
let failedLines = [];
let lineCount = 1;
let fileName = "gridbox.scenario";
let isRecording = false;
/** @type {string[]} What recordings and files have taken the place of, the latest first. */
let earlierTexts = [];
/** Until somebody changes it, the text is an example in the page's language. */
let isExample = true;

export const scenarioField = () => /** @type {HTMLTextAreaElement} */ (byId("scenario"));

/**
 * @param {Link} link
 * @param {() => void} edited
 */
export function buildEditor(link, edited) {
  const field = scenarioField();
  editorLink = link;
  onEdit = edited;
  const load = () => {
    earlierTexts = kept("earlier")?.split("\0").filter(Boolean) ?? earlierTexts;
    const text = kept("scenario");
    isExample &&= text === null;
    field.value =
      text ?? (isExample ? settings.examples[document.documentElement.lang] : field.value);
    showText();
  };
  load();
  const speaking = new MutationObserver(() => isExample && load());
  speaking.observe(document.documentElement, { attributeFilter: ["lang"] });
  // Two tabs share one text, so that neither writes over the other's.
  addEventListener("storage", () => {
    if (!isRecording && (kept("scenario") ?? field.value) !== field.value) load();
  });

  field.addEventListener("input", takeEdit);
  field.addEventListener("scroll", numberLines);
  new ResizeObserver(numberLines).observe(field);
  byId("bring-back").addEventListener("click", () => {
    // The present text goes last, so that each comes round in turn.
    const [text, ...others] = earlierTexts;
    swapText(text, [...others, ownText()]);
  });
  byId("download").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([field.value]));
    make("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  byId("record").addEventListener("click", () => {
    link.tell({ record: !isRecording });
    // The keyboard is for playing now.
    if (!isRecording) byId("record").blur();
  });
  listSteps();
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export async function openText(name, bytes) {
  if (isRecording) {
    editorLink.tell({ record: false });
    await new Promise((resolve) => {
      onRecorded = resolve;
    });
  }
  const answer = await editorLink.ask({ open_text: name }, bytes);
  if (answer.text !== undefined) {
    replaceText(answer.text);
    fileName = name;
  }
  return answer;
}

/** @param {string} steps */
export function addRecorded(steps) {
  if (!isRecording) {
    replaceText("");
    fileName = "recording.scenario";
    showRecording(true);
  }
  const field = scenarioField();
  field.value += steps;
  field.scrollTop = field.scrollHeight;
  takeEdit();
}

/** @param {boolean} isOn */
export function showRecording(isOn) {
  const hasChanged = isRecording !== isOn;
  isRecording = scenarioField().readOnly = isOn;
  byId("workbench").classList.toggle("recording", isOn);
  byId("run").toggleAttribute("disabled", isOn);
  label(byId("record"), isOn ? "page-stop-recording" : "page-record");
  if (hasChanged) showText();
  if (!isOn) onRecorded?.(null);
}

/** @param {number[]} lines Their numbers. The first is brought into view. */
export function markLines(lines) {
  failedLines = lines;
  const field = scenarioField();
  if (lines.length) field.scrollTop = (lines[0] - 0.5) * lineHeight() - field.clientHeight / 2;
  numberLines();
}

const ownText = () => (isExample ? "" : scenarioField().value);

/** @param {string} text */
function replaceText(text) {
  const texts = [ownText(), ...earlierTexts].filter((it) => it.trim());
  while (texts.slice(1).join("").length > MOST_EARLIER_LETTERS) texts.pop();
  swapText(text, texts);
}

/**
 * @param {string} text
 * @param {string[]} earlier
 */
function swapText(text, earlier) {
  const field = scenarioField();
  earlierTexts = [...new Set(earlier)].filter((it) => it.trim() && it !== text);
  keep("earlier", earlierTexts.join("\0"));
  field.value = text;
  field.scrollTop = 0;
  takeEdit();
}

function takeEdit() {
  isExample = false;
  const isKept = keep("scenario", scenarioField().value);
  label(byId("unkept"), isKept ? "" : "page-cannot-keep");
  showText();
}

function showText() {
  const { value } = scenarioField();
  lineCount = value.split("\n").length;
  byId("editor").style.setProperty("--digits", String(Math.max(2, `${lineCount}`.length)));
  byId("bring-back").hidden = isRecording || !earlierTexts.length;
  onEdit();
  numberLines();
}

function lineHeight() {
  return Number.parseFloat(getComputedStyle(scenarioField()).lineHeight);
}

/** Only those in view, since a scenario may have many thousands of lines. */
function numberLines() {
  if (byId("editing").hidden) return;
  const { scrollTop, clientHeight } = scenarioField();
  const height = lineHeight();
  const first = Math.max(1, Math.floor(scrollTop / height));
  const length = Math.min(lineCount - first + 1, Math.ceil(clientHeight / height) + 2);
  const numbers = Array.from({ length }, (_, place) => first + place);
  const row = (/** @type {number} */ number) =>
    make(
      "div",
      failedLines.includes(number) ? { class: "failed" } : {},
      make("b", {}, `${number}`),
    );
  byId("numbers").replaceChildren(...numbers.map(row));
  byId("numbers").style.translate = `0 ${(first - 1) * height - scrollTop}px`;
}

function listSteps() {
  const field = scenarioField();
  const entry = (/** @type {string[]} */ [usage, example]) => {
    const button = make("button", { type: "button" }, example);
    button.addEventListener("click", () => {
      if (isRecording) return;
      const { value, selectionEnd } = field;
      const end = `${value}\n`.indexOf("\n", selectionEnd);
      const isBlank = !end || value[end - 1] === "\n";
      field.setRangeText(isBlank ? example : `\n${example}`, end, end, "end");
      takeEdit();
    });
    return [make("dt", {}, usage), make("dd", {}, button)];
  };
  byId("steps").lastElementChild?.append(...settings.steps.flatMap(entry));
  // On a phone the list would open out of sight.
  byId("steps").addEventListener("toggle", () => byId("steps").scrollIntoView(false));
}
