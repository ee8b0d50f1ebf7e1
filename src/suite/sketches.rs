//! Finding and reading the sketches that `--sketch` names.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use gridbox_bench::uno::{LoadError, Program};
use gridbox_panel::printable;
use walkdir::{DirEntry, WalkDir};

use crate::config;
use crate::usage::Usage;

/// Of the files that one export makes, the first of these is taken.
const ENDINGS: [&str; 3] = ["hex", "elf", "ino"];
const ARCHIVES: [&str; 5] = ["zip", "7z", "rar", "gz", "tgz"];
/// What the Arduino IDE puts between a sketch's name and the ending, from the last.
const EXPORT_MARKS: [&str; 4] = [
    ".standard",
    ".eightanaloginputs",
    ".with_bootloader",
    ".ino",
];

pub struct Sketch {
    /// Its path from the folder that was named.
    pub name: String,
    pub path: PathBuf,
}

pub fn is_sketch(path: &Path) -> bool {
    rank(path).is_some()
}

/// The files among `paths`, and one for each sketch beneath the folders among them.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Sketch>, Usage> {
    let mut sketches = Vec::new();
    for root in paths {
        let files = if root.is_dir() {
            beneath(root)
        } else {
            vec![root.clone()]
        };
        if files.is_empty() {
            let root = root.display();
            return Err(Usage(format!("{root} holds no .hex, .elf or .ino file")));
        }
        sketches.extend(files.into_iter().map(|path| {
            let short = path
                .strip_prefix(root)
                .ok()
                .filter(|_| paths.len() == 1 && path != *root);
            let name = printable(&short.unwrap_or(&path).to_string_lossy());
            Sketch { name, path }
        }));
    }
    Ok(sketches)
}

/// An error names the file.
pub fn load(path: &Path) -> Result<Program, String> {
    let mut bytes = Vec::new();
    let read = (config::open(path)?.take(Program::LARGEST_FILE as u64 + 1)).read_to_end(&mut bytes);
    let loaded = match read {
        Err(error) => Err(format!("cannot be read: {error}")),
        Ok(_) if is_source(path) => Err(LoadError::SourceCode.to_string()),
        Ok(_) if is_archive(path) => Err("is an archive. Unpack it first".into()),
        Ok(_) => Program::load(&bytes).map_err(|why| why.to_string()),
    };
    loaded.map_err(|why| printable(&format!("{} {why}", path.display())))
}

fn rank(path: &Path) -> Option<usize> {
    let ending = path.extension()?;
    ENDINGS
        .iter()
        .position(|it| ending.eq_ignore_ascii_case(it))
}

fn is_source(path: &Path) -> bool {
    rank(path) == Some(ENDINGS.len() - 1)
}

fn is_archive(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ARCHIVES.iter().any(|it| ending.eq_ignore_ascii_case(it))
}

/// `lock`, of `lock.ino.with_bootloader.hex`.
fn stem(path: &Path) -> String {
    let whole = path.file_stem().unwrap_or_default().to_string_lossy();
    let bare = (EXPORT_MARKS.iter()).fold(&*whole, |it, mark| it.strip_suffix(mark).unwrap_or(it));
    bare.into()
}

/// A folder that cannot be listed is among them, and so is an archive with no folder of its name,
/// so that no pupil is left out of the marks without a word.
fn beneath(root: &Path) -> Vec<PathBuf> {
    // PlatformIO builds in a hidden folder, beside its libraries' examples.
    let is_shown = |it: &DirEntry| {
        let name = it.file_name().to_string_lossy();
        it.depth() == 0 || name == ".pio" || !(name.starts_with('.') || name == "libdeps")
    };
    let (mut files, mut kept) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(root).into_iter().filter_entry(is_shown) {
        match entry {
            Ok(it) if it.file_type().is_dir() => {}
            Ok(it) if is_sketch(it.path()) => files.push(it.into_path()),
            Ok(it) if is_archive(it.path()) && !it.path().with_extension("").is_dir() => {
                kept.push(it.into_path())
            }
            Ok(_) => {}
            Err(error) => kept.extend(error.path().map(Path::to_owned)),
        }
    }
    files.sort_by_key(|path| (rank(path), path.as_os_str().len()));
    let mut taken = BTreeSet::new();
    for path in files {
        let folder = path.parent().unwrap_or(root);
        // The other tabs of a sketch lie beside the file that is named after their folder.
        let main = folder
            .join(folder.file_name().unwrap_or(OsStr::new("")))
            .with_added_extension("ino");
        let is_a_tab = is_source(&path) && main != path && main.exists();
        if !is_a_tab && taken.insert((folder.to_owned(), stem(&path))) {
            // An export goes to build or build/BOARD, beneath the source.
            let build = folder.ancestors().take(2).find(|it| it.ends_with("build"));
            let source = build.and_then(Path::parent);
            taken.extend(source.map(|it| (it.to_owned(), stem(&path))));
            kept.push(path);
        }
    }
    kept.sort();
    kept
}
