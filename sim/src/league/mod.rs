//! `league`: a table of ratings that lasts, for bots that come, change, break and go.
//!
//! A *call* is one run of the command. It plays *rounds*, each planned from the ratings so far. A round is a list of
//! *sittings*: one table's games, with each entrant moving first once, and each game dealt anew. All that happens is a
//! line of the [`Ledger`], from which the results follow. `docs/leagues.md` gives the reasoning.

mod call;
mod entry;
mod ledger;
mod planning;
mod players;
mod ratings;
mod results;
mod sitting;

pub use call::{Applicant, LeagueCall, LeagueStore};
pub use ledger::Ledger;
pub use results::{CallSeed, EntrantResult, LeagueResults, LostGame, Status};

/// An entrant that faults in this many games running is ejected.
pub const FAULTS_THAT_EJECT: u32 = 5;
