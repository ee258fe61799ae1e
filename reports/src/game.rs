//! One game, drawn in the terminal.
