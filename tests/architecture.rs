//! The rules of `docs/architecture.md` that a test can hold.

use std::fs;
use std::path::{Path, PathBuf};

/// A module imports only from those before it.
const LAYERS: [&str; 12] = [
    "panel", "ui", "games", "console", "station", "config", "drivers", "mock", "boards", "runtime",
    "scenario", "cli",
];
/// So many of them, from the first, are free of effects.
const PURE_LAYERS: usize = 5;
const EFFECTS: [&str; 7] = [
    "std::fs",
    "std::thread",
    "std::net",
    "std::env",
    "std::process",
    "Instant",
    "SystemTime",
];

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let below = |path: PathBuf| {
        if path.is_dir() {
            rust_files(&path)
        } else {
            vec![path]
        }
    };
    paths
        .flat_map(below)
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

/// Each file of a layer, without its tests.
fn sources(layer: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = rust_files(&root.join(layer));
    assert!(!files.is_empty(), "there is no {layer}");
    let is_test = |path: &Path| {
        path.strip_prefix(&root)
            .is_ok_and(|inner| inner.to_string_lossy().contains("tests"))
    };
    let code = |path: PathBuf| {
        let text = fs::read_to_string(&path)
            .unwrap_or_default()
            .replace("\r\n", "\n");
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap_or_default()
            .to_owned();
        (path, code)
    };
    files
        .into_iter()
        .filter(|path| !is_test(path))
        .map(code)
        .collect()
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        for (path, code) in sources(layer) {
            assert!(
                !code.contains("crate::{"),
                "{} hides its imports in braces",
                path.display()
            );
            for later in &LAYERS[place + 1..] {
                assert!(
                    !code.contains(&format!("crate::{later}")),
                    "{} uses {later}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn the_first_layers_have_no_clock_thread_or_file() {
    for (path, code) in LAYERS[..PURE_LAYERS]
        .iter()
        .flat_map(|layer| sources(layer))
    {
        for effect in EFFECTS {
            assert!(!code.contains(effect), "{} uses {effect}", path.display());
        }
    }
}

/// The one exception puts a name to a custom glyph's dots, which no chip can do.
#[test]
fn the_emulators_borrow_nothing_from_the_drivers() {
    for (path, code) in sources("mock") {
        let code = code.replace("crate::drivers::glyph_letter", "");
        assert!(
            !code.contains("crate::drivers"),
            "{} uses the drivers",
            path.display()
        );
    }
}

#[test]
fn every_module_opens_by_saying_what_it_is_for() {
    for (path, code) in LAYERS.iter().flat_map(|layer| sources(layer)) {
        assert!(
            code.starts_with("//! "),
            "{} has no opening comment",
            path.display()
        );
    }
}
