//! One table that the server holds, and its file, which follows every change.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use shell_sprint_jobs::store::PrivateFile;
use shell_sprint_sim::locked;
use tokio::sync::watch;

use crate::ServerOptions;
use crate::refusal::Refusal;
use crate::table::{OpenTable, SavedTable};

pub struct TableSlot {
    table: Mutex<OpenTable>,
    /// This has a lock of its own, so that a table can be given up while its bot thinks.
    file: Mutex<Option<PrivateFile>>,
    last_save_failed: AtomicBool,
    /// This rises with each change. It starts at random, so that no screen takes an earlier server's for this one's.
    version: watch::Sender<u64>,
}

impl TableSlot {
    pub fn new(table: OpenTable, file: Option<PrivateFile>) -> Self {
        let version = watch::Sender::new(rand::random::<u32>().into());
        Self { table: Mutex::new(table), file: Mutex::new(file), last_save_failed: AtomicBool::new(false), version }
    }

    pub fn version(&self) -> watch::Receiver<u64> {
        self.version.subscribe()
    }

    pub fn read<T>(&self, read: impl FnOnce(&OpenTable) -> T) -> T {
        read(&locked(&self.table))
    }

    /// A table whose bot is thinking is locked. This does not wait for it, and answers false.
    pub fn is_now(&self, holds: impl FnOnce(&OpenTable) -> bool) -> bool {
        self.table.try_lock().is_ok_and(|table| holds(&table))
    }

    /// Changes the table, saves it, and hands it to `read`.
    pub fn change<T>(
        &self,
        options: &ServerOptions,
        change: impl FnOnce(&mut OpenTable) -> Result<(), Refusal>,
        read: impl FnOnce(&OpenTable) -> T,
    ) -> Result<T, Refusal> {
        let mut table = locked(&self.table);
        change(&mut table)?;
        // A game's end is saved before it is logged, so that no kill can make it be played to a second end.
        self.save(options, &table);
        if table.log_finished_game(options) {
            self.save(options, &table);
        }
        self.version.send_modify(|version| *version += 1);
        Ok(read(&table))
    }

    /// Lets a bot move, if one is still due to.
    pub fn move_bot(&self, options: &ServerOptions) {
        let play = |table: &mut OpenTable| match table.bot_is_due() {
            true => table.bot_plays(options, table.turn_id()),
            false => Err(Refusal::Stale),
        };
        // It is refused only if it has moved already, or if the server is stopping.
        drop(self.change(options, play, |_| ()));
    }

    pub fn remove_file(&self) {
        if let Some(file) = locked(&self.file).take() {
            file.remove();
        }
    }

    /// Play goes on if the disk is full, and the terminal says so once.
    fn save(&self, options: &ServerOptions, table: &OpenTable) {
        let Some(file) = &*locked(&self.file) else { return };
        let saved = serde_json::to_vec(&SavedTable::of(table)).map_err(Into::into).and_then(|bytes| file.save(&bytes));
        if let (false, Err(error)) = (self.last_save_failed.swap(saved.is_err(), Ordering::Relaxed), saved) {
            let path = file.path().display();
            (options.notify)(&format!("warning: cannot save {path}: {error}. A restart would lose the latest turns."));
        }
    }
}
