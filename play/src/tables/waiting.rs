//! Looking through the tables in the data folder.

use std::time::Duration;

use super::held::{OpenTables, cannot_go_on, check_fit};
use crate::ServerOptions;
use crate::table::SavedTable;

/// A table that has finished, or never begun, holds nothing that the log lacks. It is kept for this long.
const SPENT_TABLE_LIFE: Duration = Duration::from_secs(24 * 3600);

/// The unfinished tables that this server holds or could resume, each with its id. The latest comes first.
pub fn resumable(options: &ServerOptions, tables: &OpenTables) -> Vec<(String, SavedTable)> {
    let Some(data) = &options.data else { return Vec::new() };
    let unfinished = data.tables().into_iter().filter_map(|(id, _)| {
        let saved = SavedTable::read(&data.table_path(&id)?).ok()?;
        (saved.is_under_way() && check_fit(&saved, options).is_ok()).then_some((id, saved))
    });
    unfinished.filter(|(id, _)| tables.holds(id) || !data.is_claimed(id)).collect()
}

/// Removes old tables that are spent, and logs games that a killed server had no time to. Returns what the terminal
/// should say of the others.
pub fn take_stock(options: &ServerOptions, tables: &OpenTables) -> Vec<String> {
    let Some(data) = &options.data else { return Vec::new() };
    let (mut notices, mut ours, mut unfit) = (Vec::new(), 0, None);
    for (id, changed) in data.tables().into_iter().filter(|(id, _)| !data.is_claimed(id)) {
        let Some(path) = data.table_path(&id) else { continue };
        let saved = match SavedTable::read(&path) {
            Ok(saved) => saved,
            Err(cause) => {
                notices.push(cannot_go_on(&path, &cause));
                continue;
            }
        };
        if !saved.is_under_way() && !saved.awaits_log() {
            if changed.elapsed().is_ok_and(|age| age > SPENT_TABLE_LIFE) {
                drop(tables.close(&id));
            }
        } else if let Err(cause) = check_fit(&saved, options) {
            unfit.get_or_insert(cause);
        } else {
            ours += usize::from(saved.is_under_way());
            if saved.awaits_log() {
                // Resuming a table logs its game. If that fails now, the page says why when the table is asked for.
                drop(tables.with(&id, |_| Ok(())));
            }
        }
    }
    notices.extend(match ours {
        0 => None,
        1 => Some("The menu leads back to 1 unfinished table.".into()),
        _ => Some(format!("The menu leads back to {ours} unfinished tables.")),
    });
    notices.extend(unfit.map(|cause| format!("An unfinished table is saved, but {cause}")));
    notices
}
