//! The reports of `compare` and `tune`.
