//! A module for each job, and for what several of them share.

mod balance;
mod check_bot;
mod compare;
mod export;
mod field;
mod judging;
mod league;
mod merge;
mod playtest;
mod review;
mod run;
mod search;
mod series;
mod study;
mod sweep;
mod train;
mod tune;
mod verify;

pub use self::balance::Balance;
pub use self::check_bot::CheckBot;
pub use self::compare::Compare;
pub use self::export::{Export, Exported};
pub use self::field::FieldOptions;
pub use self::league::League;
pub use self::merge::{Merge, Merged};
pub use self::playtest::Playtest;
pub use self::review::Review;
pub use self::run::Run;
pub use self::search::Search;
pub use self::series::SeriesLength;
pub use self::study::StudyOptions;
pub use self::sweep::Sweep;
pub use self::train::{Start, Train};
pub use self::tune::Tune;
pub use self::verify::{Verified, verify};
