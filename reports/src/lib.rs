//! Showing results. Each command's results become one [`Report`], which every output format draws from.
//! Nothing is computed here.

mod appendix;
mod beliefs;
mod chart;
pub mod comparison;
pub mod csv;
pub mod design;
mod format;
pub mod game;
pub mod html;
mod leaders;
pub mod league;
mod parts;
mod report;
pub mod review;
pub mod series_length;
pub mod terminal;
mod text;
pub mod tournament;
pub mod training;
pub mod words;
mod wrapping;

pub use appendix::Appendix;
pub use chart::{Chart, Figure};
pub use format::Format;
pub use report::{Block, Cell, Column, Report, Table};
pub use text::Text;
