//! People and bots at one table, and the form in which a table is saved.

mod game;
mod logging;
mod open;
mod phones;
mod player;
mod saved;
mod seating;

pub use self::game::{LogState, TableGame};
pub use self::open::{OpenTable, Phase, TurnId};
pub use self::phones::Phones;
pub use self::player::{Occupant, TablePlayer};
pub use self::saved::SavedTable;
pub use self::seating::Member;
