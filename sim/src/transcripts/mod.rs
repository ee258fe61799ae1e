//! What is written of each game: the log, which has every turn, and the records, which have a row for each seat.

pub mod kind;
pub mod line;
pub mod log;
pub mod records;
pub mod sink;
pub mod transcript;
