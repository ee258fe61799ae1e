//! The reports of `compare` and `tune`, and the league of `run`.

pub(crate) mod league;
