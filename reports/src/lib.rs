//! Showing results. Each command's results become one [`Report`], which every output format draws from.
//! Nothing is computed here.
//!
//! | Folder | Its job |
//! |---|---|
//! | `model` | A report as data: sentences, tables and charts |
//! | `formats` | Writes a report as terminal text, CSV or HTML |
//! | `commands`, `design` | Makes the report of each command, with the [`words`] and the `parts` that several share |

mod commands;
pub mod design;
mod explanation;
mod formats;
mod model;
mod parts;
pub mod words;

pub use commands::{bot_check, comparison, league, review, series_length, tournament, training};
pub use explanation::Explanation;
pub use formats::{csv, game, html, terminal};
pub use model::appendix::Appendix;
pub(crate) use model::appendix::{AppendixEntry, DrawnGame, EntryPart};
pub use model::chart::{Chart, Figure};
pub use model::format::Format;
pub use model::report::{Block, Report};
pub(crate) use model::table::row;
pub use model::table::{Cell, Column, Table};
pub(crate) use model::text::LinkTarget;
pub use model::text::Text;
