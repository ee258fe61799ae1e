//! `league`: a table of ratings that lasts, for bots that come, change, break and go.
//!
//! An *update* is one run of the command, which the JSON names a call. It plays *rounds*, each planned from the ratings
//! so far. A round is a list of *sittings*: one table's games, each dealt anew, in which each entrant begins one game
//! or one series. All that happens is a line of the [`Ledger`], from which the results follow. `docs/leagues.md` gives
//! the reasoning.

mod admission;
mod ledger;
mod limits;
mod line;
mod planning;
mod pool;
mod ratings;
mod results;
mod round;
mod setup;
mod sitting;
mod table;
mod tally;
mod update;
mod writer;

pub use ledger::Ledger;
pub use results::{EntrantResult, LeagueResults, LostGame, Status, UpdateSummary};
pub use setup::{Applicant, LeagueSetup};
pub use update::LeagueUpdate;
pub use writer::LeagueStore;

/// An entrant that faults in this many games running is ejected.
const FAULTS_THAT_EJECT: u32 = 5;
