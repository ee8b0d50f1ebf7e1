//! Each check of the emulators can fail.
