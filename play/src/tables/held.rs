//! The tables that the server holds, of which there are only so many.
//!
//! A saved table is taken up when it is first asked for, so a server never takes one that is another server's to resume.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use shell_sprint_bots::CancelToken;
use shell_sprint_jobs::store::{DataFolder, PrivateFile};
use shell_sprint_sim::locked;

use super::slot::TableSlot;
use crate::ServerOptions;
use crate::opponents::Opponents;
use crate::refusal::Refusal;
use crate::table::{OpenTable, Phones, SavedTable, TablePlayer};

const MAX_TABLES: usize = 32;
/// An unfinished table is evicted for a new one only after it has been idle for this long. Its file stays.
const MAX_IDLE: Duration = Duration::from_secs(3600);

pub struct OpenTables {
    options: Arc<ServerOptions>,
    opponents: Arc<Opponents>,
    cancel: CancelToken,
    /// Each table, and when it was last used.
    by_id: Mutex<HashMap<String, (Arc<TableSlot>, Instant)>>,
    /// This is held while a saved table is claimed, so that two requests do not compete for it.
    claiming: Mutex<()>,
    opened: AtomicU64,
}

impl OpenTables {
    pub fn new(options: Arc<ServerOptions>, opponents: Arc<Opponents>, cancel: CancelToken) -> Self {
        Self { options, opponents, cancel, by_id: Mutex::default(), claiming: Mutex::default(), opened: 0.into() }
    }

    /// Opens a table. Its id cannot be guessed, and says nothing of the deal.
    pub fn open(&self, players: Vec<TablePlayer>, games: usize, phones: Option<Phones>) -> Result<String, Refusal> {
        let ServerOptions { rules, seed, data, notify, .. } = &*self.options;
        let id = format!("{:032x}", rand::random::<u128>());
        let slot = self.hold(&id, || {
            let number = self.opened.fetch_add(1, Ordering::Relaxed);
            let file = data.as_ref().and_then(|data| {
                let warn = |error: &_| notify(&format!("warning: a new table cannot be saved: {error}."));
                data.claim_table(&id).inspect_err(warn).ok()?
            });
            TableSlot::new(OpenTable::new(rules, (*seed, number), players, games, phones, self.cancel.clone()), file)
        })?;
        slot.change(&self.options, |_| Ok(()), |_| id)
    }

    /// Runs `read` with one table locked. The other tables can be used meanwhile.
    pub fn with<T>(&self, id: &str, read: impl FnOnce(&OpenTable) -> Result<T, Refusal>) -> Result<T, Refusal> {
        self.slot(id)?.read(read)
    }

    /// Changes a table, saves it, and hands it to `read`.
    pub fn change<T>(
        &self,
        id: &str,
        change: impl FnOnce(&mut OpenTable) -> Result<(), Refusal>,
        read: impl FnOnce(&OpenTable) -> T,
    ) -> Result<T, Refusal> {
        self.slot(id)?.change(&self.options, change, read)
    }

    /// Gives a table up for good. Closing a table that is gone already is no error.
    pub fn close(&self, id: &str) -> Result<(), Refusal> {
        let _claiming = locked(&self.claiming);
        let closed = locked(&self.by_id).remove(id);
        // Its bots' processes end here, after the lock is released.
        match closed {
            Some((slot, _)) => slot.remove_file(),
            None => match self.claim_saved(id) {
                Err(Refusal::Missing) => {}
                file => file?.remove(),
            },
        }
        Ok(())
    }

    pub fn holds(&self, id: &str) -> bool {
        locked(&self.by_id).contains_key(id)
    }

    /// The tables at which the server should let a bot move now.
    pub fn with_bots_due(&self) -> Vec<Arc<TableSlot>> {
        // Another thread may hold this lock while it waits for the disk, and the thread that listens must not.
        let Ok(by_id) = self.by_id.try_lock() else { return Vec::new() };
        by_id.values().map(|(slot, _)| slot).filter(|slot| slot.is_now(OpenTable::bot_is_due)).cloned().collect()
    }

    fn held(&self, id: &str) -> Option<Arc<TableSlot>> {
        let mut by_id = locked(&self.by_id);
        let (slot, last_used) = by_id.get_mut(id)?;
        *last_used = Instant::now();
        Some(slot.clone())
    }

    /// The table with this id, which is resumed if it is only saved.
    pub fn slot(&self, id: &str) -> Result<Arc<TableSlot>, Refusal> {
        if let Some(slot) = self.held(id) {
            return Ok(slot);
        }
        let _claiming = locked(&self.claiming);
        self.held(id).map_or_else(|| self.resume(id), Ok)
    }

    fn resume(&self, id: &str) -> Result<Arc<TableSlot>, Refusal> {
        let (file, options) = (self.claim_saved(id)?, &self.options);
        let restore = |saved: SavedTable| {
            check_fit(&saved, options)?;
            saved.restore(&self.opponents, self.cancel.clone())
        };
        let mut table = SavedTable::read(file.path()).and_then(restore).map_err(|cause| {
            (options.notify)(&cannot_go_on(file.path(), &cause));
            Refusal::Unresumable(cause)
        })?;
        table.note_if_logged(options);
        let slot = self.hold(id, || TableSlot::new(table, Some(file)))?;
        slot.change(options, |_| Ok(()), |_| slot.clone())
    }

    fn claim_saved(&self, id: &str) -> Result<PrivateFile, Refusal> {
        let is_saved = |data: &&DataFolder| data.table_path(id).is_some_and(|path| path.is_file());
        let data = self.options.data.as_ref().filter(is_saved).ok_or(Refusal::Missing)?;
        let unlockable = |error| Refusal::Unresumable(format!("it cannot be locked: {error}. Check the data folder."));
        data.claim_table(id).map_err(unlockable)?.ok_or(Refusal::Elsewhere)
    }

    /// Adds the table that `make` makes, if there is room for it.
    fn hold(&self, id: &str, make: impl FnOnce() -> TableSlot) -> Result<Arc<TableSlot>, Refusal> {
        let mut by_id = locked(&self.by_id);
        if by_id.len() >= MAX_TABLES {
            let is_finished = |slot: &TableSlot| slot.is_now(OpenTable::is_finished);
            let spare = by_id.iter().filter(|(_, (slot, used))| used.elapsed() > MAX_IDLE || is_finished(slot));
            let oldest = spare.min_by_key(|(_, (_, used))| *used).ok_or(Refusal::Full)?.0.clone();
            by_id.remove(&oldest).filter(|(slot, _)| is_finished(slot)).inspect(|(slot, _)| slot.remove_file());
        }
        let slot = Arc::new(make());
        by_id.insert(id.to_owned(), (slot.clone(), Instant::now()));
        Ok(slot)
    }
}

/// The warning for the terminal, which unlike the page is told the file.
pub(super) fn cannot_go_on(file: &Path, cause: &str) -> String {
    format!("warning: the table {} cannot go on: {cause}", file.display())
}

/// A server draws and judges by one set of rules, so it resumes only tables that have them.
pub(super) fn check_fit(saved: &SavedTable, options: &ServerOptions) -> Result<(), String> {
    if saved.rules != options.rules {
        let changes = saved.rules.changes_from(&options.rules);
        let flags = Vec::from_iter(changes.iter().map(|(key, value)| format!("--set {key}={value}")));
        return Err(format!("its rules are not today's. Start the server with its rules, or add: {}", flags.join(" ")));
    }
    if saved.phones.is_some() && options.listen.is_none() {
        return Err("it is played on phones. Start the server with `--listen`, as before.".into());
    }
    Ok(())
}
