//! The report of each command, in a module that is named as its experiment is in `sim`.

pub mod bot_check;
pub mod comparison;
pub mod league;
pub mod review;
pub mod series_length;
pub mod tournament;
pub mod training;
