//! Checking a path, and writing to it without loss.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gridbox_panel::printable;

/// Enough of a file to tell its kind.
const HEAD_BYTES: u64 = 256;
/// A table of marks names every scenario in its heading.
const MARKS_HEAD_BYTES: u64 = 1 << 20;
/// The heading of a table of standings.
pub const STANDINGS: &str = "rank name won drawn lost forfeits score low high";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    #[strum(to_string = "JUnit report")]
    Junit,
    #[strum(to_string = "table of standings")]
    Csv,
    #[strum(to_string = "table of marks")]
    Marks,
    #[strum(to_string = "tournament report")]
    Html,
    #[strum(to_string = "screenshot")]
    Picture,
    Trace,
    Recording,
    #[strum(to_string = "saved game")]
    Game,
    #[strum(to_string = "copy of a sketch")]
    Sketch,
}

impl Kind {
    /// Whether gridbox wrote a file of this kind that starts with `head`.
    fn begins(self, head: &str) -> bool {
        let words = words_of(head);
        match self {
            Kind::Junit => words.contains("testsuites name gridbox"),
            // With another column, it holds somebody's marks.
            Kind::Csv => {
                let heading = words_of(head.lines().next().unwrap_or_default());
                heading.trim_end_matches(" partial") == STANDINGS
            }
            Kind::Marks => {
                let mut file = csv::Reader::from_reader(head.as_bytes());
                let heading = Vec::from_iter(file.headers().into_iter().flatten().map(words_of));
                let others = heading.iter().filter(|it| !it.starts_with("passes "));
                others.eq(["sketch", "passed", "total", "first failure"])
            }
            Kind::Picture => {
                let marks = ["viewBox 0 0 654 184", "class gridbox"];
                words.starts_with("svg") && marks.iter().any(|it| words.contains(it))
            }
            Kind::Html => words.contains("name generator content gridbox tournament"),
            Kind::Sketch => head.starts_with(":20000000"),
            Kind::Trace => words.starts_with("version gridbox"),
            Kind::Recording => words.starts_with("Recorded by gridbox"),
            Kind::Game => {
                words.starts_with("format") && words.split(' ').nth(2) == Some("finished")
            }
        }
    }

    fn can_be_made_again(self) -> bool {
        matches!(
            self,
            Kind::Junit | Kind::Csv | Kind::Marks | Kind::Html | Kind::Picture
        )
    }
}

fn words_of(text: &str) -> String {
    let words = text.split(|it: char| !it.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// A path that may be written.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: Kind,
}

impl Output {
    /// `reads` are the files that this run reads. An error names the file and the remedy.
    pub fn claim(path: &Path, kind: Kind, reads: &[PathBuf]) -> Result<Output, String> {
        let path = path.to_owned();
        let output = Output { path, kind };
        match output.check(reads) {
            Ok(()) => Ok(output),
            Err(error) => Err(printable(&output.explain(error).to_string())),
        }
    }

    fn check(&self, reads: &[PathBuf]) -> io::Result<()> {
        if is_stream(&self.path) {
            return Ok(());
        }
        let target = resolved(&self.path);
        if reads.iter().any(|read| resolved(read) == target) {
            return Err(io::Error::other("this run reads it; choose another name"));
        }
        check_writable(&target)?;
        self.holds_its_kind().map(drop)
    }

    /// False if there is nothing to lose, and an error if the file is something else.
    fn holds_its_kind(&self) -> io::Result<bool> {
        let mut head = Vec::new();
        if !is_stream(&self.path) && self.path.exists() {
            let most = match self.kind {
                Kind::Marks => MARKS_HEAD_BYTES,
                _ => HEAD_BYTES,
            };
            File::open(&self.path)?.take(most).read_to_end(&mut head)?;
        }
        if head.is_empty() || self.kind.begins(&String::from_utf8_lossy(&head)) {
            return Ok(!head.is_empty());
        }
        Err(io::Error::other(format!(
            "it is not a {} of gridbox's, so it is kept; choose another name",
            self.kind
        )))
    }

    /// Writes the file in one step, so that a failure leaves the old one as it was.
    pub fn write(&self, content: impl AsRef<[u8]>) -> io::Result<()> {
        self.update(content, "")
    }

    /// As [`Output::write`], but a file that holds `draft`, which this run wrote, is not kept.
    pub fn update(&self, content: impl AsRef<[u8]>, draft: &str) -> io::Result<()> {
        let write = || {
            if is_stream(&self.path) {
                return self.open()?.write_all(content.as_ref());
            }
            let mut file = AtomicWriteFile::open(self.prepare()?)?;
            self.restrict(file.as_file());
            file.write_all(content.as_ref())?;
            if draft.is_empty() || !fs::read(&self.path).is_ok_and(|old| old == draft.as_bytes()) {
                self.keep_old()?;
            }
            file.commit()
        };
        write().map_err(|error| self.explain(error))
    }

    /// For a file that is written bit by bit.
    pub fn open(&self) -> io::Result<File> {
        if is_stream(&self.path) {
            return File::options().append(true).open(&self.path);
        }
        let target = self.prepare()?;
        self.keep_old()?;
        let file = File::create(target)?;
        self.restrict(&file);
        Ok(file)
    }

    /// The same error, with the file's name.
    pub fn explain(&self, error: io::Error) -> io::Error {
        io::Error::other(format!("cannot write {}: {error}", self.path.display()))
    }

    fn prepare(&self) -> io::Result<PathBuf> {
        let target = resolved(&self.path);
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(target)
    }

    /// It looks again, since a file may have appeared during the work.
    fn keep_old(&self) -> io::Result<()> {
        if self.holds_its_kind()? && !self.kind.can_be_made_again() {
            let target = resolved(&self.path);
            let backup = backup_name(&target);
            fs::rename(target, &backup)?;
            tell_of_backup(self.kind, &backup);
        }
        Ok(())
    }

    /// These kinds hold both players' hands.
    fn restrict(&self, file: &File) {
        if matches!(self.kind, Kind::Recording | Kind::Game) {
            make_private(file);
        }
    }
}

/// The last run's report, out of the way so that it cannot pass for this one's. It is removed once
/// there is a new one, and else kept.
pub struct OldReport {
    path: PathBuf,
    backup: PathBuf,
}

impl OldReport {
    pub fn set_aside(path: &Path, kind: Kind) -> Option<OldReport> {
        let path = resolved(path);
        let old = Output { path, kind };
        old.holds_its_kind().ok().filter(|&holds| holds)?;
        let backup = backup_name(&old.path);
        // If it cannot be moved it cannot be replaced, and `claim` says so.
        fs::rename(&old.path, &backup).ok()?;
        let path = old.path;
        Some(OldReport { path, backup })
    }
}

impl Drop for OldReport {
    fn drop(&mut self) {
        if self.path.exists() {
            let _ = fs::remove_file(&self.backup);
        } else {
            tell_of_backup("report", &self.backup);
        }
    }
}

fn tell_of_backup(kind: impl Display, backup: &Path) {
    let news = format!("the earlier {kind} is kept as {}", backup.display());
    // Not the log, which some commands turn off.
    let _ = writeln!(io::stderr(), "gridbox: {}", printable(&news));
}

/// A new version is made beside the file, so its folder must take files too.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.is_file() {
        File::options().append(true).open(path)?;
    } else if path.exists() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let path = resolved(path);
    let folder = path.ancestors().skip(1).find(|folder| folder.exists());
    // It is never committed, so nothing stays. Even a full disk takes an empty file.
    AtomicWriteFile::open(folder.unwrap_or(&path).join("gridbox"))?.write_all(b"#")
}

/// `NAME.bak`, or the first free `NAME.bak.N`, so that no older copy is lost.
pub fn backup_name(path: &Path) -> PathBuf {
    let (mut backup, mut number) = (path.with_added_extension("bak"), 1);
    while backup.symlink_metadata().is_ok() {
        number += 1;
        backup = path.with_added_extension(format!("bak.{number}"));
    }
    backup
}

/// Lets its owner alone read the file. On Windows, a user's folders are private already.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn make_private(file: &File) {
    // A FAT stick has no owners, and refuses.
    #[cfg(unix)]
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
}

/// A symbolic link is written through, and not over.
fn resolved(path: &Path) -> PathBuf {
    let found = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
    found.unwrap_or_else(|_| path.into())
}

/// A pipe or a device holds nothing to lose. Nor does `/dev/stdout`, wherever it leads.
fn is_stream(path: &Path) -> bool {
    let is_own = ["/dev/stdout", "/dev/stderr", "/dev/fd"].map(|own| path.starts_with(own));
    is_own.contains(&true) || (path.exists() && !path.is_file() && !path.is_dir())
}
