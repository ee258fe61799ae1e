//! Who may reach the server, and how much of it they may use.

mod connections;
mod guard;
mod invitation;
mod limits;
mod listening;

pub use self::connections::{Connection, accept_all};
pub use self::guard::{admit, require_host, require_secret};
pub use self::invitation::Invitation;
pub use self::listening::Listening;
