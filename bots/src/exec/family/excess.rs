//! The limits of a confined bot.

/// A limit that a confined bot has passed.
#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Linux confines bots"))]
pub enum Excess {
    /// It used more than this many bytes.
    Memory(u64),
    /// It ran more than this many processes and threads.
    Tasks(u64),
}
