//! The tables that the server holds, of which there are only so many.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::lock;
use crate::refusal::Refusal;
use crate::table::OpenTable;

const MAX_TABLES: usize = 32;
/// An unfinished table gives way to a new one only after it has been left alone for this long.
const ABANDONED: Duration = Duration::from_secs(3600);

struct HeldTable {
    table: Arc<Mutex<OpenTable>>,
    last_used: Instant,
}

impl HeldTable {
    /// A table whose bot is thinking is locked, and is not waited for.
    fn can_give_way(&self) -> bool {
        self.last_used.elapsed() > ABANDONED || self.table.try_lock().is_ok_and(|table| table.is_finished())
    }
}

#[derive(Default)]
pub struct OpenTables(Mutex<TablesById>);

#[derive(Default)]
struct TablesById {
    by_id: HashMap<String, HeldTable>,
    opened: u64,
}

impl OpenTables {
    /// Makes room for a table, which `lay` makes from its number. The id cannot be guessed, and says nothing of the deal.
    pub fn open(&self, lay: impl FnOnce(u64) -> OpenTable) -> Result<String, Refusal> {
        let mut tables = lock(&self.0);
        if tables.by_id.len() >= MAX_TABLES {
            let spare = tables.by_id.iter().filter(|(_, held)| held.can_give_way());
            let oldest = spare.min_by_key(|(_, held)| held.last_used).ok_or(Refusal::Full)?.0.clone();
            tables.by_id.remove(&oldest);
        }
        let id = format!("{:032x}", rand::random::<u128>());
        let table = Arc::new(Mutex::new(lay(tables.opened)));
        tables.by_id.insert(id.clone(), HeldTable { table, last_used: Instant::now() });
        tables.opened += 1;
        Ok(id)
    }

    pub fn table(&self, id: &str) -> Result<Arc<Mutex<OpenTable>>, Refusal> {
        let mut tables = lock(&self.0);
        let held = tables.by_id.get_mut(id).ok_or(Refusal::Missing)?;
        held.last_used = Instant::now();
        Ok(held.table.clone())
    }

    /// Closing a table that is gone already is no fault.
    pub fn close(&self, id: &str) {
        let closed = lock(&self.0).by_id.remove(id);
        // Its bots' processes end here, after the lock is given back.
        drop(closed);
    }
}
