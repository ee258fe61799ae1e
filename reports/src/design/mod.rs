//! The reports of `balance`, `sweep` and `search`.
