//! `search`: short trials of many decks, longer finals for the best, and a whole study of the winners on fresh seeds.
//!
//! A deck that was chosen for its figures was partly chosen for its luck, so only the last step's figures are shown.

mod brief;
mod conflicts;
mod costs;
mod deck_size;
mod explorer;
mod goal;
mod model;
mod results;
mod rounds;
mod steps;
mod subject;

pub use self::brief::SearchStudy;
pub use self::conflicts::Conflict;
pub use self::costs::Cost;
pub use self::deck_size::DeckSize;
pub use self::goal::Goal;
pub use self::results::{Attainment, SearchResults, Winner};
