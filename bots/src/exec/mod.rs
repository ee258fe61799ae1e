//! Bots that are other programs.

/// Ends every bot process at once, for when there is no time to wind up.
pub fn kill_all() {}
