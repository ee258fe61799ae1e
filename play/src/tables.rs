//! The tables that the server holds, of which there are only so many.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use shell_sprint_sim::locked;

use crate::refusal::Refusal;
use crate::table::OpenTable;

const MAX_TABLES: usize = 32;
/// An unfinished table is evicted for a new one only after it has been idle for this long.
const MAX_IDLE: Duration = Duration::from_secs(3600);

struct TableSlot {
    table: Arc<Mutex<OpenTable>>,
    last_used: Instant,
}

impl TableSlot {
    /// A table whose bot is thinking is locked, and is not waited for.
    fn can_be_evicted(&self) -> bool {
        self.last_used.elapsed() > MAX_IDLE || self.table.try_lock().is_ok_and(|table| table.is_finished())
    }
}

#[derive(Default)]
pub struct OpenTables {
    by_id: Mutex<HashMap<String, TableSlot>>,
    opened: AtomicU64,
}

impl OpenTables {
    /// Adds the table that `make` makes from the number of earlier tables. Its id cannot be guessed, and says nothing of the deal.
    pub fn open(&self, make: impl FnOnce(u64) -> OpenTable) -> Result<String, Refusal> {
        let mut by_id = locked(&self.by_id);
        if by_id.len() >= MAX_TABLES {
            let spare = by_id.iter().filter(|(_, slot)| slot.can_be_evicted());
            let oldest = spare.min_by_key(|(_, slot)| slot.last_used).ok_or(Refusal::Full)?.0.clone();
            by_id.remove(&oldest);
        }
        let id = format!("{:032x}", rand::random::<u128>());
        let table = Arc::new(Mutex::new(make(self.opened.fetch_add(1, Ordering::Relaxed))));
        by_id.insert(id.clone(), TableSlot { table, last_used: Instant::now() });
        Ok(id)
    }

    /// Runs `act` with one table locked. The other tables can be used meanwhile.
    pub fn with<T>(&self, id: &str, act: impl FnOnce(&mut OpenTable) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let mut by_id = locked(&self.by_id);
        let slot = by_id.get_mut(id).ok_or(Refusal::Missing)?;
        slot.last_used = Instant::now();
        let table = slot.table.clone();
        drop(by_id);
        act(&mut locked(&table))
    }

    /// Closing a table that is gone already is no error.
    pub fn close(&self, id: &str) {
        let closed = locked(&self.by_id).remove(id);
        // Its bots' processes end here, after the lock is released.
        drop(closed);
    }
}
