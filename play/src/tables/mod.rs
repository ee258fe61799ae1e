//! All of a server's tables: those that it holds, and those that wait in the data folder.

mod held;
mod slot;
mod waiting;

pub use self::held::OpenTables;
pub use self::waiting::{resumable, take_stock};
