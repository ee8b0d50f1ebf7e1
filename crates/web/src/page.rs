//! The page as one document, put together from its files with no tool but Rust.

use std::collections::BTreeMap;

use gridbox_bench::scenario::FORMS;
use gridbox_bench::uno::Program;
use gridbox_drivers::keypad::{REPEAT_AFTER, REPEAT_EVERY};
use gridbox_engine::Catalog;
use gridbox_sdk::Words;
use gridbox_sdk::host::Listing;
use serde_json::json;

const HTML: &str = include_str!("../page/page.html");
const DOM: &str = include_str!("../page/dom.js");
const CHARTS: &str = include_str!("../page/charts.js");
const CHARTS_STYLE: &str = include_str!("../page/charts.css");
const WORKBENCH: &str = include_str!("../page/workbench.html");
const STYLES: &[&str] = &[
    include_str!("../page/page.css"),
    include_str!("../page/kit.css"),
    CHARTS_STYLE,
    include_str!("../page/sheet.css"),
    include_str!("../page/workbench.css"),
    include_str!("../page/tools.css"),
    include_str!("../page/buses.css"),
    include_str!("../page/editor.css"),
    include_str!("../page/lobby.css"),
    include_str!("../page/serial.css"),
];
/// Each module comes after those that it imports.
const PAGE_MODULES: &[&str] = &[
    DOM,
    include_str!("../page/words.js"),
    include_str!("../page/displays.js"),
    CHARTS,
    include_str!("../page/sheet.js"),
    include_str!("../page/keypad.js"),
    include_str!("../page/storage.js"),
    include_str!("../page/sound.js"),
    include_str!("../page/serial.js"),
    include_str!("../page/buses.js"),
    include_str!("../page/faults.js"),
    include_str!("../page/uno.js"),
    include_str!("../page/editor.js"),
    include_str!("../page/runner.js"),
    include_str!("../page/workbench.js"),
    include_str!("../page/emulated.js"),
    include_str!("../page/lobby.js"),
    include_str!("../page/sketch.js"),
    include_str!("../page/live.js"),
    include_str!("../page/main.js"),
];
const WORKER_MODULES: &[&str] = &[
    include_str!("../page/wasm.js"),
    include_str!("../page/worker.js"),
];

/// The page for this role at a live box. With no role it runs a box of its own, once the
/// WebAssembly has been put into its element `#wasm`.
pub fn page(catalog: &Catalog, role: Option<&str>) -> String {
    let phrases = |words| (Words::code(words), catalog.page_phrases(words));
    let example = |words| (Words::code(words), example(catalog, words));
    let steps = FORMS.iter().map(|form| [form.usage(), form.example.into()]);
    let languages: BTreeMap<_, _> = catalog.languages().iter().map(phrases).collect();
    let advice = |(code, phrases): (&&str, &BTreeMap<_, String>)| {
        let text = phrases.get("page-no-scripts").map_or("", String::as_str);
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        format!("<p lang=\"{code}\">{text}</p>")
    };
    let advice = String::from_iter(languages.iter().map(advice));
    let settings = json!({
        "role": role,
        "languages": languages,
        "names": catalog.language_names(),
        "repeat": { "after": REPEAT_AFTER.as_millis(), "every": REPEAT_EVERY.as_millis() },
        // In a strict block, as in a module, a name that is declared twice is a syntax error.
        "worker": format!("'use strict'; {{\n{}}}", joined(WORKER_MODULES)),
        "steps": Vec::from_iter(steps),
        "examples": BTreeMap::from_iter(catalog.languages().iter().map(example)),
        "largestFile": Program::LARGEST_FILE,
    });
    let html = HTML.replace("<!-- workbench -->", role.map_or(WORKBENCH, |_| ""));
    let page = document(&html, STYLES, PAGE_MODULES, &settings.to_string());
    page.replacen("<!-- no scripts -->", &advice, 1)
}

/// A tournament's report, for the JSON that `report.js` describes.
pub fn report(data: &str) -> String {
    let styles = [include_str!("../page/report.css"), CHARTS_STYLE];
    let modules = [DOM, CHARTS, include_str!("../page/report.js")];
    document(include_str!("../page/report.html"), &styles, &modules, data)
}

fn document(html: &str, styles: &[&str], modules: &[&str], settings: &str) -> String {
    html.replace("/* styles */", &styles.concat())
        .replace("/* script */", &joined(modules))
        // A user's text must not be able to close the element that holds it.
        .replace("{ \"settings\": true }", &settings.replace('<', "\\u003c"))
}

/// What the editor holds at first: a walk down the menu of games.
pub fn example(catalog: &Catalog, words: &Words) -> String {
    let step = |game: &Listing| format!("press 8\nexpect lcd \"{}\"\n", game.title(words));
    String::from_iter(catalog.games().iter().skip(1).map(step)) + "show\n"
}

/// Modules as one, in which they share a scope and so need no imports. If two declare the same
/// name, the browser refuses the whole script.
fn joined(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|text| text.split_inclusive('\n'));
    let lines = lines.filter(|line| !line.starts_with("import "));
    lines.map(|it| it.trim_start_matches("export ")).collect()
}
