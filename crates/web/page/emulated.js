// The box of a page that stands alone.

import { byId, settings } from "./dom.js";
import { isOvertaken, loadFiles, storeFiles } from "./storage.js";
import { notify, preferredLanguage } from "./words.js";
import { buildWorkbench, showWorkbench } from "./workbench.js";

async function compile() {
  const text = atob(byId("wasm").textContent);
  const bytes = new Uint8Array(text.length);
  // A plain loop is far quicker than Uint8Array.from, and the page waits for it.
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * @param {(view: View) => void} show
 * @returns {Promise<Box>}
 */
export async function runEmulated(show) {
  const module = await compile();
  const script = URL.createObjectURL(new Blob([settings.worker], { type: "text/javascript" }));
  const startWorker = () => {
    const worker = new Worker(script);
    worker.postMessage(module);
    return worker;
  };
  const worker = startWorker();
  const tell = (/** @type {BoxRequest} */ request) => worker.postMessage({ request });
  /** @type {Link["ask"]} */
  const ask = (request, file) => {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ request, file }, [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  };

  let isSaved = true;
  let isOn = true;
  let hasFollowed = false;
  const load = () => {
    const files = loadFiles();
    isSaved = files !== null;
    return files ?? {};
  };
  // Each tab goes on from what another has saved. `src/emulated/tabs.rs` keeps its own changes.
  const followOtherTab = () => {
    if (!isOvertaken()) return false;
    hasFollowed = true;
    tell({ follow: load() });
    return true;
  };
  addEventListener("storage", followOtherTab);

  worker.addEventListener("error", () => notify("page-broken"));
  worker.addEventListener("message", (/** @type {MessageEvent<Answer>} */ { data }) => {
    if (data.error) throw new Error(data.error);
    if (data.view) show(data.view);
    showWorkbench(data);
    isOn = data.status?.is_on ?? isOn;
    if (data.files && !followOtherTab()) isSaved = storeFiles(data.files);
    if (!isOn) notify("page-power-off");
    else if (!isSaved) notify("page-cannot-save");
    else notify(hasFollowed ? "page-other-tab" : "");
  });
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  tell({ start: { files: load(), language: preferredLanguage(), seed } });
  buildWorkbench({ tell, ask }, startWorker);
  const act = (/** @type {BoxRequest} */ request) => {
    hasFollowed = false;
    tell(request);
  };
  return { finger: (key, isDown) => act({ key: [key, isDown] }), tap: (tap) => act({ tap }) };
}
