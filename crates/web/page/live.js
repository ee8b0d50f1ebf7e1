// A live box, behind `gridbox web`. `src/web/browser.rs` is the other side.

import { settings } from "./dom.js";
import { buildLobby, foldLobby, showArrivals } from "./lobby.js";
import { buildLiveSketch } from "./sketch.js";
import { sound } from "./sound.js";
import { notify } from "./words.js";

/** The server speaks twice a second, so this much silence is a lost link. */
const SILENCE_MS = 5000;
const RETRY_MS = 500;

/**
 * @param {(view: View) => void} show
 * @param {() => void} arrive Is called whenever the box comes within reach.
 * @returns {Box}
 */
export function joinLive(show, arrive) {
  /** @type {WebSocket} */
  let socket;
  /** How far the server's clock is ahead. Each press is dated by it, so that a late one shows. */
  let offset = 0;
  let silence = 0;
  let repeat = 0;
  /** @type {string | undefined} Of the program that made this page. */
  let ownVersion;
  /** @type {((news: SketchNews) => void) | undefined} */
  let showSketch;

  // Nothing waits for a link to come back: a press is sent now or never.
  const send = (/** @type {object} */ press) => {
    const at = Math.round(performance.now() + offset);
    if (socket.readyState === WebSocket.OPEN && at >= 0)
      socket.send(JSON.stringify({ at, ...press }));
  };
  const expectNews = () => {
    clearTimeout(silence);
    silence = setTimeout(reconnect, SILENCE_MS);
  };
  const showLink = (/** @type {string} */ notice) => {
    document.body.classList.toggle("cut-off", notice !== "");
    notify(notice);
    if (notice) sound(null);
  };

  function connect() {
    const { origin, pathname } = location;
    socket = new WebSocket(`${origin.replace("http", "ws")}${pathname}?${pathname}`);
    offset = -Infinity;
    let hasBox = false;
    socket.onclose = reconnect;
    socket.onmessage = ({ data }) => {
      /** @type {News} */
      const { now, view, version, lobby, pages, sketch } = JSON.parse(data);
      ownVersion ??= version;
      if (version && version !== ownVersion) return location.reload();
      // The quickest message gives the best measure, which fades in case the clocks drift.
      offset = Math.max(offset - 1, now - performance.now());
      expectNews();
      if (sketch) {
        showSketch ??= buildLiveSketch((touch) => send({ touch }));
        showSketch(sketch);
      }
      if (lobby) buildLobby(lobby);
      if (pages) showArrivals(pages);
      if (view) foldLobby(view.is_in_game);
      if (view) show(view);
      if (view === undefined) return send({});
      if (view && !hasBox) arrive();
      hasBox = view !== null;
      showLink(view ? "" : "page-no-box");
    };
    expectNews();
  }

  async function reconnect() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    clearTimeout(silence);
    clearTimeout(repeat);
    if (!document.body.classList.contains("cut-off")) showLink("page-reconnecting");
    // A WebSocket does not say why it was refused.
    const signal = AbortSignal.timeout(SILENCE_MS);
    const answer = await fetch(location.pathname, { method: "HEAD", signal }).catch(() => null);
    if (answer?.status === 403) showLink("page-old-link");
    else setTimeout(connect, RETRY_MS);
  }

  connect();
  /** @type {Finger} */
  const finger = (key, isDown) => {
    if (showSketch) return send({ touch: { hold: isDown ? key : null } });
    const again = () => {
      send({ key, repeat: true });
      repeat = setTimeout(again, settings.repeat.every);
    };
    clearTimeout(repeat);
    if (!isDown || socket.readyState !== WebSocket.OPEN) return;
    send({ key });
    repeat = setTimeout(again, settings.repeat.after);
  };
  return { finger, tap: (tap) => send({ tap }) };
}
