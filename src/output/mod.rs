//! The one way in which a file that a user names is written.
//!
//! [`Output::claim`] comes before the work, and changes nothing. It refuses a path that cannot be
//! written, that the run reads, or that holds some other kind of file. Writing then replaces a
//! report, and keeps whatever cannot be made again as `NAME.bak`.

mod background;
mod file;
pub mod flags;
pub mod spreadsheet;

pub use background::Background;
pub use file::{Kind, Output, STANDINGS, backup_name, check_writable, make_private};
