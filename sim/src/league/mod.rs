//! `league`: a table of ratings that lasts, for bots that come, change, break and go.
//!
//! A *call* is one run of the command. It plays *rounds*, each planned from the ratings so far. A round is a list of
//! *sittings*: one table's games, in which each entrant begins one game or one series, and each game is dealt anew. All that happens is a
//! line of the [`Ledger`], from which the results follow. `docs/leagues.md` gives the reasoning.

mod admission;
mod call;
mod entry;
mod ledger;
mod planning;
mod players;
mod ratings;
mod results;
mod sitting;
mod terms;

pub use admission::Applicant;
pub use call::{LeagueCall, LeagueSetup, LeagueStore};
pub use ledger::Ledger;
pub use results::{CallSeed, EntrantResult, LeagueResults, LostGame, Status};

/// An entrant that faults in this many games running is ejected.
pub const FAULTS_THAT_EJECT: u32 = 5;
