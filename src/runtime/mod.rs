//! Threads, files and signals.
