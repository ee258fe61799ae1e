//! A report as data, which knows no command and no output format.

pub mod appendix;
pub mod chart;
pub mod format;
pub mod report;
pub mod table;
pub mod text;
