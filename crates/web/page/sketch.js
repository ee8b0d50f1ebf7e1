// A sketch behind `gridbox --mock --sketch FILE web`. `src/web/sketch.rs` is the other side.

import { byId, make } from "./dom.js";
import { buildSerial } from "./serial.js";
import { label } from "./words.js";

/** The server takes only short messages. */
const SERIAL_PIECES = /.{1,32}/gsu;

/** @param {(touch: SketchTouch) => void} touch */
export function buildLiveSketch(touch) {
  const serial = buildSerial((line) => {
    for (const send of line.match(SERIAL_PIECES) ?? []) touch({ send });
  });
  const reset = label(make("button", { type: "button" }), "page-serial-reset");
  reset.addEventListener("click", () => {
    reset.blur();
    touch("reset");
  });
  const remarks = make("p", { id: "remarks", lang: "en", "aria-live": "polite" });
  serial.element.querySelector("form")?.append(reset);
  document.body.classList.add("with-sketch");
  byId("sheet").after(make("div", { id: "live-sketch" }, serial.element, remarks));

  return (/** @type {SketchNews} */ news) => {
    if (news.is_first) serial.clear();
    serial.print(news.serial);
    const told = news.remarks.join("\n");
    if (remarks.textContent !== told) remarks.textContent = told;
    for (const key of document.querySelectorAll("#keypad button")) {
      key.toggleAttribute("disabled", !news.keys.includes(key.ariaLabel ?? ""));
    }
  };
}
