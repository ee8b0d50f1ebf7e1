//! Live boxes in processes of their own, on real sockets and pseudo-terminals.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::panic)]

mod cable;
#[path = "../common/mod.rs"]
mod common;
mod ctl;
mod live_box;
mod serial;
mod socket;
mod two_boxes;
