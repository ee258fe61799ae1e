//! The output formats, each of which can write the report of any command.

pub mod csv;
pub mod game;
pub mod html;
mod shown;
pub mod terminal;
mod wrapping;
