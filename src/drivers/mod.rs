//! Keypad, matrix and LCD drivers.
